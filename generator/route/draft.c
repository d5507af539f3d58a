/* One schema object in the making. */
#include <string.h>

#include "load/pointer.h"
#include "route/lowering.h"

/* A deeper place goes by its ancestor's path, which keeps a long chain of references linear. */
#define MAX_PATH_BYTES 256

const struct node blank_schema = {.kind = NODE_OBJECT, .text = {"", 0}};

struct draft open_draft(struct lowering *lowering, const struct type *type, struct use use)
{
    return (struct draft){.lowering = lowering,
                          .arena = lowering->arena,
                          .type = type,
                          .use = use,
                          .body = node_object(lowering->arena),
                          .words = text_new(lowering->arena)};
}

struct use same_value(const struct draft *draft)
{
    return (struct use){.path = draft->use.path,
                        .owner = draft->type->origin,
                        .said = &draft->type->annotations,
                        .level = draft->use.level,
                        .is_avoidable = draft->use.is_avoidable};
}

struct use step_into(const struct draft *draft, struct tenon_string step)
{
    struct use use = same_value(draft);

    use.said = NULL;
    if (keeps_findings(draft->lowering) && strlen(use.path) + step.size < MAX_PATH_BYTES)
        use.path = pointer_to_key(draft->arena, use.path, step);
    return use;
}

const struct node *schema_of(struct arena *arena, const char *keyword, const struct node *value)
{
    struct node *schema = node_object(arena);

    node_add(arena, schema, keyword, value);
    return schema;
}

/* The keywords belong together, and the first is never left out. */
void put_group(struct draft *draft, const struct node *keywords)
{
    if (!node_find(draft->body, keywords->children.items[0].key)) {
        for (size_t i = 0; i < keywords->children.count; i++)
            LIST_PUSH(draft->arena, draft->body->children, keywords->children.items[i]);
        return;
    }
    if (!draft->all_of)
        draft->all_of = node_array(draft->arena);
    node_push(draft->arena, draft->all_of, keywords);
}

void put(struct draft *draft, const char *keyword, const struct node *value)
{
    if (node_get(draft->body, keyword))
        put_group(draft, schema_of(draft->arena, keyword, value));
    else
        node_add(draft->arena, draft->body, keyword, value);
}

/* More than one type is for routes that have type lists. */
void put_types(struct draft *draft, unsigned json_types)
{
    static const struct {
        unsigned types;
        const char *name, *openapi_name;
    } kinds[] = {{TENON_JSON_STRING, "string", "STRING"},    {TENON_JSON_NUMBER, "number", "NUMBER"},
                 {TENON_JSON_INTEGER, "integer", "INTEGER"}, {TENON_JSON_BOOLEAN, "boolean", "BOOLEAN"},
                 {TENON_JSON_ARRAY, "array", "ARRAY"},       {TENON_JSON_OBJECT, "object", "OBJECT"},
                 {TENON_JSON_NULL, "null", "NULL"}};
    struct node *names = node_array(draft->arena);
    bool is_openapi = draft->lowering->capabilities->is_openapi;
    unsigned left = json_types & TENON_JSON_FRACTION ? json_types | TENON_JSON_INTEGER : json_types;

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if ((left & kinds[i].types) != kinds[i].types)
            continue;
        left &= ~kinds[i].types;
        node_push(draft->arena, names,
                  node_text(draft->arena, is_openapi ? kinds[i].openapi_name : kinds[i].name));
    }
    put(draft, "type", names->children.count == 1 ? names->children.items[0].value : names);
}

const struct node *plain_schema(const struct draft *outer, unsigned json_types)
{
    struct draft draft = open_draft(outer->lowering, outer->type, same_value(outer));

    put_types(&draft, json_types);
    return draft.body;
}

static void add_to_description(struct text *description, struct tenon_string text)
{
    if (description->size > 0 && text.size > 0)
        text_add(description, description->data[description->size - 1] == '.' ? " " : "\n");
    text_append(description, text.data, text.size);
}

void add_sentence(struct draft *draft, const char *sentence)
{
    add_to_description(&draft->words, string_of(sentence));
}

/* The draft, which has no keywords yet, becomes that schema. */
void adopt(struct draft *draft, const struct node *schema)
{
    if (schema->kind == NODE_BOOLEAN)
        put(draft, "not", node_object(draft->arena));
    for (size_t i = 0; i < schema->children.count; i++) {
        const struct node_child *child = &schema->children.items[i];

        if (string_is(child->key, "description"))
            add_to_description(&draft->words, child->value->text);
        else
            LIST_PUSH(draft->arena, draft->body->children, *child);
    }
}

/* Makes the keyword's value a list, if it is not one, that ends with the item. */
static void extend(struct draft *draft, const char *keyword, const struct node *item)
{
    struct node_child *child = (struct node_child *)node_find(draft->body, string_of(keyword));
    struct node *list = node_array(draft->arena);

    if (child->value->kind != NODE_ARRAY)
        node_push(draft->arena, list, child->value);
    for (size_t i = 0; i < child->value->children.count; i++)
        node_push(draft->arena, list, child->value->children.items[i].value);
    node_push(draft->arena, list, item);
    child->value = list;
}

static void settle_repeats(struct draft *draft)
{
    if (!draft->all_of)
        return;
    if (node_get(draft->body, "allOf"))
        extend(draft, "allOf", schema_of(draft->arena, "allOf", draft->all_of));
    else
        node_add(draft->arena, draft->body, "allOf", draft->all_of);
    draft->all_of = NULL;
}

/* Moves the body into an anyOf of one, but for its title. */
static void enclose(struct draft *draft)
{
    struct node *inner = node_object(draft->arena), *branches = node_array(draft->arena);
    const struct node *body = draft->body;

    draft->body = node_object(draft->arena);
    for (size_t i = 0; i < body->children.count; i++) {
        struct node *owner = string_is(body->children.items[i].key, "title") ? draft->body : inner;

        LIST_PUSH(draft->arena, owner->children, body->children.items[i]);
    }
    node_push(draft->arena, branches, inner);
    put(draft, "anyOf", branches);
}

/* How many of the body's keywords could refuse null. */
static size_t count_null_tests(const struct node *body)
{
    static const char *const keywords[] = {"type",  "enum",  "const", "$ref", "anyOf",
                                           "oneOf", "allOf", "not",   "if"};
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        count += node_get(body, keywords[i]) != NULL;
    return count;
}

/* The draft does not accept null yet. */
void allow_null(struct draft *draft)
{
    const struct node *null_type = node_text(draft->arena, "null");

    if (draft->lowering->capabilities->is_openapi) {
        if (!node_get(draft->body, "nullable"))
            put(draft, "nullable", node_boolean(draft->arena, true));
        return;
    }
    settle_repeats(draft);

    const struct node *type = node_get(draft->body, "type");
    size_t tests = count_null_tests(draft->body);
    bool is_scalar = type && !(type->kind == NODE_STRING &&
                               (string_is(type->text, "object") || string_is(type->text, "array")));

    if (is_scalar && tests == 1) {
        extend(draft, "type", null_type);
    } else if (is_scalar && tests == 2 && node_get(draft->body, "enum") && can(draft, CAN_ALL_KEYWORDS)) {
        extend(draft, "type", null_type);
        extend(draft, "enum", node_null(draft->arena));
    } else {
        if (tests > 1 || !node_get(draft->body, "anyOf"))
            enclose(draft);
        extend(draft, "anyOf", schema_of(draft->arena, "type", null_type));
    }
}

static void put_note(struct draft *draft, const char *keyword, const struct node *value)
{
    if (!node_get(draft->body, keyword))
        node_add(draft->arena, draft->body, keyword, plain_value(draft->arena, value));
}

static void put_notes_as_words(struct draft *draft)
{
    const struct annotations *notes = &draft->annotations;
    struct arena *arena = draft->arena;

    if (notes->format && (draft->type->json_types & TENON_JSON_STRING))
        add_sentence(draft, arena_printf(arena, "Format: %s.", notes->format->text.data));
    if (notes->fallback && !can(draft, CAN_DEFAULT))
        add_sentence(draft, arena_printf(arena, "Default: %s.",
                                         node_compact(arena, plain_value(arena, notes->fallback)).data));
}

static void put_notes(struct draft *draft)
{
    const struct annotations *notes = &draft->annotations;

    if (notes->fallback && can(draft, CAN_DEFAULT))
        put_note(draft, "default", notes->fallback);
    if (!can(draft, CAN_ALL_KEYWORDS)) {
        put_notes_as_words(draft);
        return;
    }
    if (notes->format && !tenon_format_named(notes->format->text.data))
        put_note(draft, "format", notes->format);
    if (notes->examples)
        put_note(draft, "examples", notes->examples);
    if (notes->deprecated)
        put_note(draft, "deprecated", node_boolean(draft->arena, true));
}

const struct node *close_draft(struct draft *draft)
{
    struct node *schema = node_object(draft->arena);
    struct text description = text_new(draft->arena);

    if (draft->use.null_is_absence)
        allow_null(draft);
    settle_repeats(draft);
    put_notes(draft);
    if (draft->annotations.description)
        add_to_description(&description, draft->annotations.description->text);
    add_to_description(&description, text_string(&draft->words));

    const struct node *title =
        draft->annotations.title ? draft->annotations.title : node_get(draft->body, "title");

    if (title)
        node_add(draft->arena, schema, "title", title);
    if (description.size > 0)
        node_add(draft->arena, schema, "description", node_string(draft->arena, text_string(&description)));
    if (schema->children.count > 0 && node_get(draft->body, "$ref") && !can(draft, CAN_REF_SIBLINGS))
        enclose(draft);
    for (size_t i = 0; i < draft->body->children.count; i++)
        if (!string_is(draft->body->children.items[i].key, "title"))
            LIST_PUSH(draft->arena, schema->children, draft->body->children.items[i]);
    draft->lowering->size += 16 + description.size + (title ? title->text.size : 0);
    return schema;
}

void restate(struct draft *draft, const char *keyword, struct span at, const char *format, ...)
{
    struct text sentence = text_new(draft->arena);
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&sentence, format, arguments);
    va_end(arguments);
    add_sentence(draft, sentence.data);
    add_finding(draft, FINDING_DROPPED, "dropped-keyword", keyword, at,
                "%s is sent only as words in the description; the parser still enforces it", keyword);
}

/* The types, if that is all that each of the schemas says; else NULL. */
static const struct node *type_list_of(struct arena *arena, const struct node *schemas)
{
    struct node *names = node_array(arena);

    for (size_t i = 0; i < schemas->children.count; i++) {
        const struct node *schema = schemas->children.items[i].value, *name = node_get(schema, "type");

        if (!name || name->kind != NODE_STRING || schema->children.count > 1)
            return NULL;
        node_push(arena, names, name);
    }
    return names;
}

/* There is at least one schema, and the draft has no keywords yet. */
void put_alternatives(struct draft *draft, const struct node *schemas)
{
    struct node *distinct = node_array(draft->arena);
    struct table seen = {0};

    for (size_t i = 0; i < schemas->children.count; i++) {
        const struct node *schema = schemas->children.items[i].value;
        struct tenon_string text = node_compact(draft->arena, schema);

        if (table_add(draft->arena, &seen, text.data, text.size))
            node_push(draft->arena, distinct, schema);
    }

    const struct node *names = type_list_of(draft->arena, distinct);

    if (distinct->children.count == 1)
        adopt(draft, distinct->children.items[0].value);
    else if (names && can(draft, CAN_ALL_KEYWORDS))
        put(draft, "type", names);
    else
        put(draft, "anyOf", distinct);
}

void put_null(struct draft *draft)
{
    if (!draft->lowering->capabilities->is_openapi) {
        put_types(draft, TENON_JSON_NULL);
        return;
    }
    put_types(draft, TENON_JSON_STRING);
    allow_null(draft);
    restate(draft, "type", draft->type->origin->at, "Must be null.");
}
