/* Reads JSON into nodes. jansson keeps neither positions nor the digits of a number, and both matter here. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "load/document/tree.h"
#include "tenon/gen/scan.h"

struct json {
    struct tree *tree;
    const char *cursor, *end;
};

static struct span span_from(const struct json *json, const char *start)
{
    const struct source *source = json->tree->source;

    return (struct span){source, (uint32_t)(start - source->text.data), (uint32_t)(json->cursor - start)};
}

static int peek(const struct json *json)
{
    return json->cursor < json->end ? (unsigned char)*json->cursor : EOF;
}

static bool take(struct json *json, const char *word)
{
    size_t size = strlen(word);

    if ((size_t)(json->end - json->cursor) < size || memcmp(json->cursor, word, size) != 0)
        return false;
    json->cursor += size;
    return true;
}

static void skip_space(struct json *json)
{
    while (peek(json) == ' ' || peek(json) == '\n' || peek(json) == '\t' || peek(json) == '\r')
        json->cursor++;
}

static bool fail(struct json *json, const char *start, const char *message)
{
    report_error(json->tree->diagnostics, span_from(json, start), "json-syntax", "%s", message);
    return false;
}

/* Says what should stand at the cursor, and explains the usual reasons why it does not. */
static bool fail_expecting(struct json *json, const char *expected)
{
    const char *start = json->cursor, *reason = "";

    if (peek(json) == EOF)
        reason = ", but the text ends";
    else if (take(json, "//") || take(json, "/*") || take(json, "#"))
        reason = "; JSON has no comments: remove this one, or write YAML";
    else if (take(json, "'") || take(json, "\xe2\x80\x9c") || take(json, "\xe2\x80\x9d"))
        reason = "; JSON strings take straight double quotes";
    else if (take(json, "True") || take(json, "False") || take(json, "None"))
        reason = "; JSON spells these true, false and null: print the schema with json.dumps";
    else if (take(json, "```"))
        reason = "; remove the Markdown fence";
    else if (take(json, "\xc2\xa0"))
        reason = "; replace this no-break space with a plain one";
    return fail(json, start, arena_printf(json->tree->arena, "expected %s%s", expected, reason));
}

static bool read_code_unit(struct json *json, uint32_t *unit)
{
    char digits[5] = {0};

    for (size_t i = 0; i < 4; i++) {
        if (!isxdigit(peek(json)))
            return false;
        digits[i] = *json->cursor++;
    }
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    return true;
}

/* The cursor is on the backslash. */
static bool read_escape(struct json *json, char **out)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *start = json->cursor++, *letter = memchr(letters, peek(json), sizeof letters - 1);
    uint32_t code_point, low;

    if (letter) {
        *(*out)++ = meanings[letter - letters];
        json->cursor++;
        return true;
    }
    if (!take(json, "u") || !read_code_unit(json, &code_point))
        return fail(json, start, "invalid escape; a backslash itself is written \\\\");
    if (code_point >> 10 == 0x36 && take(json, "\\u") && read_code_unit(json, &low) && low >> 10 == 0x37)
        code_point = 0x10000 + ((code_point & 0x3ff) << 10) + (low & 0x3ff);
    else if (code_point >= 0xd800 && code_point <= 0xdfff)
        return fail(json, start, "half of a surrogate pair is not a character");
    *out += tenon_utf8_encode(code_point, *out);
    return true;
}

/* The cursor is on the opening quote. */
static bool read_string(struct json *json, struct tenon_string *string)
{
    const char *opening = json->cursor++;
    size_t size = 0, left = (size_t)(json->end - json->cursor);

    while (size < left && json->cursor[size] != '"')
        size += json->cursor[size] == '\\' ? 2 : 1;

    char *decoded = arena_alloc(json->tree->arena, size + 1, 1), *out = decoded;

    while (peek(json) != '"') {
        if (peek(json) == EOF || peek(json) == '\n' || peek(json) == '\r')
            return fail(json, opening, "this string is not closed on its line");
        if (peek(json) < ' ')
            return fail(json, json->cursor, "a control character in a string needs an escape, such as \\t");
        if (peek(json) != '\\')
            *out++ = *json->cursor++;
        else if (!read_escape(json, &out))
            return false;
    }
    json->cursor++;
    *string = (struct tenon_string){decoded, (size_t)(out - decoded)};
    return true;
}

static bool take_digits(struct json *json)
{
    const char *start = json->cursor;

    while (isdigit(peek(json)))
        json->cursor++;
    return json->cursor > start;
}

static bool read_number(struct json *json, struct tenon_string *text)
{
    const char *start = json->cursor;

    take(json, "-");

    bool valid = take(json, "0") ? !take_digits(json) : take_digits(json);

    if (valid && take(json, "."))
        valid = take_digits(json);
    if (valid && (take(json, "e") || take(json, "E"))) {
        json->cursor += peek(json) == '+' || peek(json) == '-';
        valid = take_digits(json);
    }
    text->size = (size_t)(json->cursor - start);
    text->data = arena_copy(json->tree->arena, start, text->size);
    return valid || fail(json, start, "invalid number; write it as in 12, -0.5 or 1e3");
}

static bool read_key(struct json *json, struct node_child *child)
{
    const char *start = json->cursor;

    if (peek(json) != '"')
        return fail_expecting(json, "a key in double quotes");
    if (!read_string(json, &child->key))
        return false;
    child->key_at = span_from(json, start);
    skip_space(json);
    return take(json, ":") || fail_expecting(json, "':' after the key");
}

static const struct node *read_value(struct json *json, int depth);

/* The cursor is past the opening bracket. */
static bool read_children(struct json *json, struct node *node, int depth)
{
    bool is_object = node->kind == NODE_OBJECT;
    const char *closing = is_object ? "}" : "]";

    for (skip_space(json); !take(json, closing); skip_space(json)) {
        const char *comma = json->cursor;
        struct node_child child = {0};

        if (node->children.count > 0 && !take(json, ","))
            return fail_expecting(json, is_object ? "',' or '}'" : "',' or ']'");
        skip_space(json);
        if (peek(json) == *closing)
            return fail(json, comma, "JSON allows no trailing comma; remove it");
        if (is_object && !read_key(json, &child))
            return false;
        child.value = read_value(json, depth + 1);
        if (!child.value)
            return false;
        LIST_PUSH(json->tree->arena, node->children, child);
    }
    if (is_object)
        check_unique_keys(json->tree, node);
    return true;
}

static bool take_non_finite(struct json *json, struct node *node)
{
    static const char *const words[] = {"Infinity", "-Infinity", "NaN"};

    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (take(json, words[i])) {
            node->kind = NODE_NULL;
            node->text = string_of(words[i]);
            return true;
        }
    }
    return false;
}

static bool read_content(struct json *json, struct node *node, int depth)
{
    if (node->kind == NODE_STRING)
        return read_string(json, &node->text);
    if (take_non_finite(json, node))
        return true;
    if (node->kind == NODE_NUMBER)
        return read_number(json, &node->text);
    if (take(json, "{") || take(json, "["))
        return read_children(json, node, depth);
    node->truth = take(json, "true");
    return node->truth || take(json, "false") || take(json, "null") || fail_expecting(json, "a value");
}

static enum node_kind kind_starting_with(int first)
{
    if (first == '{' || first == '[')
        return first == '{' ? NODE_OBJECT : NODE_ARRAY;
    if (first == '-' || isdigit(first))
        return NODE_NUMBER;
    if (first == 't' || first == 'f')
        return NODE_BOOLEAN;
    return first == '"' ? NODE_STRING : NODE_NULL;
}

static const struct node *read_value(struct json *json, int depth)
{
    skip_space(json);

    const char *start = json->cursor;
    struct node *node =
        new_tree_node(json->tree, kind_starting_with(peek(json)), span_from(json, start), depth);

    if (!node || !read_content(json, node, depth))
        return NULL;
    node->at = span_from(json, start);
    return node;
}

const struct node *read_json_tree(struct tree *tree)
{
    struct json json = {tree, tree->source->text.data, tree->source->text.data + tree->source->text.size};
    const struct node *root = read_value(&json, 0);

    skip_space(&json);
    return root && (peek(&json) == EOF || fail_expecting(&json, "nothing after the value")) ? root : NULL;
}
