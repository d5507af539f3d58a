/* enum and const, and one spelling for equal numbers. */
#include <math.h>
#include <string.h>

#include "route/lowering.h"
#include "tenon/gen/number.h"

/* As its double is written, if that is exact. */
static size_t write_other_number(struct tenon_string number, char *text)
{
    double nearest = tenon_number_to_double(number.data, number.size);
    size_t size = isfinite(nearest) ? tenon_double_to_text(nearest, text) : 0;

    return size && tenon_number_compare(text, size, number.data, number.size) == 0
               ? size
               : tenon_number_normalize(number.data, number.size, text);
}

static const char *plain_number(struct arena *arena, struct tenon_string number)
{
    char *text = NEW_ARRAY(arena, char, TENON_NUMBER_NORMAL_MAX(number.size) + TENON_NUMBER_TEXT_MAX);
    uint64_t magnitude;
    bool negative;
    size_t size = tenon_number_to_integer(number.data, number.size, &magnitude, &negative)
                      ? tenon_integer_to_text(magnitude, negative, text)
                      : write_other_number(number, text);

    text[size] = '\0';
    return text;
}

/* 1e3 in YAML and 1000.0 in JSON must give the same digest. */
const struct node *plain_value(struct arena *arena, const struct node *value)
{
    if (value->kind == NODE_NUMBER)
        return node_number(arena, plain_number(arena, value->text));
    if (value->children.count == 0)
        return value;

    struct node *copy = value->kind == NODE_ARRAY ? node_array(arena) : node_object(arena);

    for (size_t i = 0; i < value->children.count; i++) {
        struct node_child child = value->children.items[i];

        child.value = plain_value(arena, child.value);
        LIST_PUSH(arena, copy->children, child);
    }
    return copy;
}

void put_outlines(struct draft *draft, const struct node *values)
{
    struct node *schemas = node_array(draft->arena);

    for (size_t i = 0; i < values->children.count; i++)
        node_push(draft->arena, schemas,
                  outline_of(draft, same_value(draft), values->children.items[i].value));
    if (values->children.count > 0)
        put_alternatives(draft, schemas);
    else
        put_types(draft, TENON_JSON_STRING);
}

const struct node *outline_of(const struct draft *outer, struct place place, const struct node *value)
{
    struct draft draft = open_draft(outer->lowering, outer->type, place);

    if (value->kind == NODE_NULL)
        put_null(&draft);
    else
        put_types(&draft, node_json_type(value));
    if (value->kind == NODE_OBJECT)
        put_record_like(&draft, value);
    if (value->kind == NODE_ARRAY) {
        struct draft item = open_draft(outer->lowering, outer->type, place);

        put_outlines(&item, value);
        put(&draft, "items", close_draft(&item));
    }
    return close_draft(&draft);
}

static bool can_list(const struct draft *draft, const struct node *value)
{
    switch (value->kind) {
    case NODE_STRING:
        if (value->text.size == 0)
            return can(draft, CAN_EMPTY_IN_ENUM);
        return can(draft, CAN_ESCAPED_ENUM) || !strpbrk(value->text.data, "\"\n");
    case NODE_NUMBER:
        return can(draft, CAN_NUMBER_ENUM);
    case NODE_NULL:
    case NODE_BOOLEAN:
        return can(draft, CAN_LITERAL_ENUM);
    default:
        return can(draft, CAN_COMPOUND_ENUM);
    }
}

void put_values(struct draft *draft)
{
    const struct type *type = draft->type;
    const struct node *values = plain_value(draft->arena, type->values);
    bool is_const = type->is_const && values->children.count == 1;
    const struct node *written = is_const ? values->children.items[0].value : values;
    struct tenon_string text = node_compact(draft->arena, written);
    bool is_listed = can(draft, CAN_ALL_KEYWORDS) || !node_get(draft->body, "anyOf");

    for (size_t i = 0; i < values->children.count; i++)
        is_listed = is_listed && can_list(draft, values->children.items[i].value);
    draft->lowering->size += text.size;
    if (!is_listed)
        restate(draft, is_const ? "const" : "enum", type->values->at, "Must be %s%s.",
                is_const ? "" : "one of ", text.data);
    else if (is_const && can(draft, CAN_CONST))
        put(draft, "const", written);
    else
        put(draft, "enum", values);
}
