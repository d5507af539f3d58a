#include "support/node.h"

#include <string.h>

#include "tenon/gen/descriptor.h"
#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"

const struct node_child *node_find(const struct node *object, struct tenon_string key)
{
    if (object && object->kind == NODE_OBJECT)
        for (size_t i = 0; i < object->children.count; i++)
            if (string_equal(object->children.items[i].key, key))
                return &object->children.items[i];
    return NULL;
}

const struct node *node_get(const struct node *object, const char *key)
{
    const struct node_child *child = node_find(object, string_of(key));

    return child ? child->value : NULL;
}

unsigned node_json_type(const struct node *node)
{
    static const unsigned types[] = {[NODE_NULL] = TENON_JSON_NULL,       [NODE_BOOLEAN] = TENON_JSON_BOOLEAN,
                                     [NODE_NUMBER] = TENON_JSON_FRACTION, [NODE_STRING] = TENON_JSON_STRING,
                                     [NODE_ARRAY] = TENON_JSON_ARRAY,     [NODE_OBJECT] = TENON_JSON_OBJECT};

    if (node->kind == NODE_NUMBER && tenon_number_is_integer(node->text.data, node->text.size))
        return TENON_JSON_INTEGER;
    return types[node->kind];
}

const char *node_kind_name(enum node_kind kind)
{
    static const char *const names[] = {"null", "a boolean", "a number", "a string", "an array", "an object"};

    return names[kind];
}

static struct node *new_node(struct arena *arena, enum node_kind kind, struct tenon_string text)
{
    struct node *node = NEW(arena, struct node);

    node->kind = kind;
    node->text = text;
    return node;
}

struct node *node_null(struct arena *arena)
{
    return new_node(arena, NODE_NULL, string_of(""));
}

struct node *node_boolean(struct arena *arena, bool truth)
{
    struct node *node = new_node(arena, NODE_BOOLEAN, string_of(""));

    node->truth = truth;
    return node;
}

struct node *node_number(struct arena *arena, const char *text)
{
    return new_node(arena, NODE_NUMBER, string_of(text));
}

struct node *node_count(struct arena *arena, uint64_t count)
{
    return node_number(arena, arena_printf(arena, "%" PRIu64, count));
}

struct node *node_string(struct arena *arena, struct tenon_string text)
{
    return new_node(arena, NODE_STRING, text);
}

struct node *node_text(struct arena *arena, const char *text)
{
    return node_string(arena, string_of(text));
}

struct node *node_array(struct arena *arena)
{
    return new_node(arena, NODE_ARRAY, string_of(""));
}

struct node *node_object(struct arena *arena)
{
    return new_node(arena, NODE_OBJECT, string_of(""));
}

void node_push(struct arena *arena, struct node *array, const struct node *value)
{
    LIST_PUSH(arena, array->children, (struct node_child){.value = value});
}

void node_add(struct arena *arena, struct node *object, const char *key, const struct node *value)
{
    node_add_key(arena, object, string_of(key), value);
}

void node_add_key(struct arena *arena, struct node *object, struct tenon_string key, const struct node *value)
{
    LIST_PUSH(arena, object->children, (struct node_child){.key = key, .value = value});
}

static void add_escaped(struct text *text, struct tenon_string string)
{
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    size_t run = 0;

    for (size_t i = 0; i < string.size; i++) {
        unsigned char byte = (unsigned char)string.data[i];

        if (byte >= 0x20 && byte != '"' && byte != '\\')
            continue;

        const char *named = memchr(escaped, byte, sizeof escaped - 1);

        text_append(text, string.data + run, i - run);
        run = i + 1;
        if (named)
            text_append(text, (char[]){'\\', letters[named - escaped]}, 2);
        else
            text_printf(text, "\\u%04x", byte);
    }
    if (run < string.size)
        text_append(text, string.data + run, string.size - run);
}

void text_add_json_string(struct text *text, struct tenon_string string)
{
    static const struct tenon_type type = {.storage = TENON_STORE_STRING};
    size_t written;

    /* The core is quicker, but takes no NUL and no invalid UTF-8, and makes no room. */
    if (tenon_write(&type, &string, text->data + text->size, text->capacity - text->size, &written) ==
        TENON_WRITTEN) {
        text->size += written;
        return;
    }
    text_add_char(text, '"');
    while (string.size > 0) {
        size_t size = tenon_utf8_valid_size(string.data, string.size);

        add_escaped(text, (struct tenon_string){string.data, size});
        if (size++ == string.size)
            break;
        text_add(text, "\\ufffd");
        string = (struct tenon_string){string.data + size, string.size - size};
    }
    text_add_char(text, '"');
}

static void add_node(struct text *text, const struct node *node, bool indented, int depth);

static void start_line(struct text *text, int depth)
{
    text_add_char(text, '\n');
    while (depth-- > 0)
        text_append(text, "  ", 2);
}

static void add_children(struct text *text, const struct node *node, bool indented, int depth)
{
    bool is_object = node->kind == NODE_OBJECT;

    text_add_char(text, is_object ? '{' : '[');
    for (size_t i = 0; i < node->children.count; i++) {
        if (i > 0)
            text_add_char(text, ',');
        if (indented)
            start_line(text, depth + 1);
        if (is_object) {
            text_add_json_string(text, node->children.items[i].key);
            text_add(text, indented ? ": " : ":");
        }
        add_node(text, node->children.items[i].value, indented, depth + 1);
    }
    if (indented && node->children.count > 0)
        start_line(text, depth);
    text_add_char(text, is_object ? '}' : ']');
}

static void add_node(struct text *text, const struct node *node, bool indented, int depth)
{
    if (node->compact && !indented) {
        text_append(text, node->compact->data, node->compact->size);
        return;
    }
    switch (node->kind) {
    case NODE_NULL:
        text_add(text, "null");
        break;
    case NODE_BOOLEAN:
        text_add(text, node->truth ? "true" : "false");
        break;
    case NODE_NUMBER:
        text_append(text, node->text.data, node->text.size);
        break;
    case NODE_STRING:
        text_add_json_string(text, node->text);
        break;
    case NODE_ARRAY:
    case NODE_OBJECT:
        add_children(text, node, indented, depth);
        break;
    }
}

void text_add_compact(struct text *text, const struct node *node)
{
    add_node(text, node, false, 0);
}

struct tenon_string node_compact(struct arena *arena, const struct node *node)
{
    struct text text = text_new(arena);

    add_node(&text, node, false, 0);
    return text_string(&text);
}

struct tenon_string node_indented(struct arena *arena, const struct node *node)
{
    struct text text = text_new(arena);

    add_node(&text, node, true, 0);
    return text_string(&text);
}
