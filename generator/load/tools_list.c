#include "load/tools_list.h"

#include <ctype.h>

#include "support/spelling.h"

static const char *const list_keys[] = {"tools", "functions", "functionDeclarations", "function_declarations",
                                        NULL};
static const char *const argument_keys[] = {"inputSchema",          "input_schema",           "parameters",
                                            "parametersJsonSchema", "parameters_json_schema", NULL};
static const char *const output_keys[] = {"outputSchema",       "output_schema",        "response",
                                          "responseJsonSchema", "response_json_schema", NULL};

/* The value of the first of the keys that has one other than null. */
static const struct node *first_of(const struct node *object, const char *const *keys)
{
    for (; *keys; keys++) {
        const struct node *value = node_get(object, *keys);

        if (value && value->kind != NODE_NULL)
            return value;
    }
    return NULL;
}

static const char *text_at(const struct node *object, const char *key)
{
    const struct node *value = node_get(object, key);

    return value && value->kind == NODE_STRING ? value->text.data : NULL;
}

/* One item of a list. */
struct item {
    const struct node *listing;
    const struct node *body; /* what has the name and the schemas */
    bool is_function;        /* its form says so, with or without a schema */
};

typedef LIST(struct item) item_list;

static struct item open_item(const struct node *listing, bool is_declaration)
{
    const struct node *inner = first_of(listing, (const char *const[]){"function", "toolSpec", NULL});
    const struct node *body = inner && inner->kind == NODE_OBJECT ? inner : listing;
    const char *type = text_at(listing, "type");

    return (struct item){listing, body,
                         is_declaration || body != listing ||
                             (type && is_respelling(string_of(type), "function")) ||
                             first_of(body, argument_keys)};
}

/* Gemini nests its declarations in the items of a list of tools. */
static void add_items(struct arena *arena, const struct node *holder, item_list *items)
{
    const struct node *list = holder->kind == NODE_ARRAY ? holder : first_of(holder, list_keys);
    bool are_declarations = list && list == first_of(holder, list_keys + 2);

    for (size_t i = 0; list && list->kind == NODE_ARRAY && i < list->children.count; i++) {
        const struct node *listing = list->children.items[i].value;

        if (first_of(listing, list_keys))
            add_items(arena, listing, items);
        else
            LIST_PUSH(arena, *items, open_item(listing, are_declarations));
    }
}

static item_list list_items(struct arena *arena, const struct node *document)
{
    const struct node *wrapped = first_of(document, (const char *const[]){"result", "toolConfig", NULL});
    item_list items = {0};

    add_items(arena, wrapped ? wrapped : document, &items);
    return items;
}

bool is_tools_list(struct arena *arena, const struct node *document)
{
    item_list items = list_items(arena, document);

    for (size_t i = 0; i < items.count; i++)
        if (items.items[i].is_function && node_get(items.items[i].body, "name"))
            return true;
    return false;
}

static struct node *copy_of(struct arena *arena, const struct node *node)
{
    struct node *copy = arena_copy(arena, node, sizeof *node);

    LIST_UNSHARE(arena, copy->children);
    return copy;
}

static const struct node *from_gemini(struct arena *arena, const struct node *schema);

static const struct node *each_from_gemini(struct arena *arena, const struct node *schemas)
{
    struct node *copy = copy_of(arena, schemas);

    for (size_t i = 0; i < copy->children.count; i++)
        copy->children.items[i].value = from_gemini(arena, copy->children.items[i].value);
    return copy;
}

static const struct node *keyword_from_gemini(struct arena *arena, const struct node_child *keyword)
{
    const char *key = keyword->key.data;

    if (string_is(keyword->key, "properties") || string_is(keyword->key, "anyOf"))
        return each_from_gemini(arena, keyword->value);
    if (string_is(keyword->key, "items") || string_is(keyword->key, "additionalProperties"))
        return from_gemini(arena, keyword->value);
    if (keyword->value->kind != NODE_STRING)
        return keyword->value;

    struct node *value = copy_of(arena, keyword->value);
    char *text = arena_copy(arena, value->text.data, value->text.size);
    bool is_count = text[0] && strspn(text, "0123456789") == value->text.size && (text[0] != '0' || !text[1]);

    if (is_count && (strncmp(key, "min", 3) == 0 || strncmp(key, "max", 3) == 0))
        value->kind = NODE_NUMBER;
    for (size_t i = 0; string_is(keyword->key, "type") && text[i]; i++)
        text[i] = (char)tolower((unsigned char)text[i]);
    value->text.data = text;
    return value;
}

/* Gemini's own schemas have their types in capitals, and may have their counts in quotes. */
static const struct node *from_gemini(struct arena *arena, const struct node *schema)
{
    struct node *copy = copy_of(arena, schema);

    for (size_t i = 0; copy->kind == NODE_OBJECT && i < copy->children.count; i++)
        copy->children.items[i].value = keyword_from_gemini(arena, &copy->children.items[i]);
    return copy;
}

/* NULL if the tool gives none, or an empty one. */
static const struct node *find_schema(struct arena *arena, const struct item *item, const char *const *keys)
{
    const struct node *schema = first_of(item->body, keys);

    if (node_get(item->listing, "toolSpec") && node_get(schema, "json"))
        schema = node_get(schema, "json");
    if (!schema || (schema->kind == NODE_OBJECT && schema->children.count == 0))
        return NULL;

    const char *type = text_at(schema, "type");

    return type && isupper((unsigned char)type[0]) && isupper((unsigned char)type[1])
               ? from_gemini(arena, schema)
               : schema;
}

static const struct node *no_arguments(struct arena *arena, struct span at)
{
    struct node *schema = node_object(arena), *type = node_text(arena, "object"),
                *properties = node_object(arena), *others = node_boolean(arena, false);

    schema->at = type->at = properties->at = others->at = at;
    node_add(arena, schema, "type", type);
    node_add(arena, schema, "properties", properties);
    node_add(arena, schema, "additionalProperties", others);
    return schema;
}

/* To take such a tool for one without arguments would hide the slip until every call is rejected. */
static void refuse_stray_schema(struct diagnostics *diagnostics, const struct node *body)
{
    for (size_t i = 0; i < body->children.count; i++) {
        const struct node_child *child = &body->children.items[i];

        if (node_get(child->value, "properties") && child->value != first_of(body, output_keys))
            report_error(diagnostics, child->key_at, "unknown-key",
                         "a tool's schema does not stand under '%s'; write 'parameters', 'input_schema' or "
                         "'inputSchema'",
                         child->key.data);
    }
}

/* As in {"type": "web_search"}, or Gemini's {"googleSearch": {}}. */
static bool is_built_in(const struct item *item)
{
    return !item->is_function && item->body->kind == NODE_OBJECT &&
           (node_get(item->body, "type") || !node_get(item->body, "name"));
}

/* NULL after an error. */
static const char *read_name(struct diagnostics *diagnostics, const struct item *item, struct table *names)
{
    const struct node *name = node_get(item->body, "name");

    if (!name || name->kind != NODE_STRING || !name->text.size ||
        strlen(name->text.data) != name->text.size) {
        report_error(diagnostics, (name ? name : item->body)->at, "invalid-value",
                     "a tool is an object with a 'name', which is a string of text");
        return NULL;
    }

    const struct node *first = table_get(names, name->text.data, name->text.size);

    if (first) {
        report_error(diagnostics, name->at, "duplicate-key",
                     "two tools are called '%s'; rename or remove one", name->text.data);
        report_note(diagnostics, first->at, "the first is here");
        return NULL;
    }
    table_put(diagnostics->arena, names, name->text.data, name->text.size, name);
    return name->text.data;
}

listed_tools read_tools_list(struct diagnostics *diagnostics, const struct node *document)
{
    struct arena *arena = diagnostics->arena;
    item_list items = list_items(arena, document);
    listed_tools tools = {0};
    struct table names = {0};

    for (size_t i = 0; i < items.count; i++) {
        const struct item *item = &items.items[i];
        const char *name = is_built_in(item) ? NULL : read_name(diagnostics, item, &names);

        if (!name)
            continue;

        const struct node *arguments = find_schema(arena, item, argument_keys);

        if (!arguments)
            refuse_stray_schema(diagnostics, item->body);
        LIST_PUSH(arena, tools,
                  (struct listed_tool){{name, text_at(item->body, "description"), item->listing},
                                       arguments ? arguments : no_arguments(arena, item->body->at),
                                       find_schema(arena, item, output_keys)});
    }
    return tools;
}
