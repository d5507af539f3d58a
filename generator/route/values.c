/* enum and const. */
#include <string.h>

#include "route/lowering.h"

static const struct node *outline_of(const struct draft *outer, struct use use, const struct node *value);

static void put_record_like(struct draft *draft, const struct node *object)
{
    struct record record = open_record(draft->arena);
    struct use use = same_value(draft);

    reach_level(draft, ++use.level);
    for (size_t i = 0; i < object->children.count; i++) {
        const struct node_child *child = &object->children.items[i];

        add_member(draft, &record, child->key, outline_of(draft, use, child->value), true);
    }
    put_record(draft, &record);
    close_object(draft);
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

static const struct node *outline_of(const struct draft *outer, struct use use, const struct node *value)
{
    struct draft draft = open_draft(outer->lowering, outer->type, use);

    if (value->kind == NODE_NULL)
        put_null(&draft);
    else
        put_types(&draft, node_json_type(value));
    if (value->kind == NODE_OBJECT)
        put_record_like(&draft, value);
    if (value->kind == NODE_ARRAY) {
        struct draft item = open_draft(outer->lowering, outer->type, use);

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
