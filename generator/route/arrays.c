/* Lists and tuples. */
#include "route/lowering.h"

static const struct node *lower_items(const struct draft *draft)
{
    return lower_type(draft->lowering, draft->type->array.items, step_into(draft, string_of("*")));
}

static struct node *lower_prefix(const struct draft *draft)
{
    const member_list *prefix = &draft->type->array.prefix;
    struct node *schemas = node_array(draft->arena);

    for (size_t i = 0; i < prefix->count; i++) {
        struct use use = step_into(draft, string_of(arena_printf(draft->arena, "%zu", i)));

        use.annotations = &prefix->items[i].annotations;
        node_push(draft->arena, schemas, lower_type(draft->lowering, prefix->items[i].type, use));
    }
    return schemas;
}

static void put_literal_items(struct draft *draft)
{
    const struct array_facet *facet = &draft->type->array;

    if (facet->prefix.count > 0)
        put(draft, "prefixItems", lower_prefix(draft));
    if (!facet->implicit_items)
        put(draft, "items", facet->items ? lower_items(draft) : node_boolean(draft->arena, false));
}

static const char *describe_order(const struct draft *draft, const struct node *schemas)
{
    struct text words = text_new(draft->arena);

    for (size_t i = 0; i < schemas->children.count; i++) {
        const struct node *schema = schemas->children.items[i].value;
        const struct node *type = node_get(schema, "type"), *title = node_get(schema, "title");
        const struct node *name = title ? title : type;

        text_add(&words, i > 0 ? ", " : "");
        if (name && name->kind == NODE_STRING)
            text_add(&words, name->text.data);
        else
            text_printf(&words, "item %zu", i + 1);
    }
    return words.data;
}

/* Any of the tuple's items may then stand anywhere. */
static void widen_tuple(struct draft *draft)
{
    struct draft item = open_draft(draft->lowering, draft->type, step_into(draft, string_of("*")));
    struct node *schemas = lower_prefix(draft);

    restate(draft, "prefixItems", draft->type->array.prefix.items[0].at, "In this order: %s.",
            describe_order(draft, schemas));
    if (draft->type->array.items)
        node_push(draft->arena, schemas, lower_items(draft));
    put_alternatives(&item, schemas);
    put(draft, "items", close_draft(&item));
}

static void put_dialect_items(struct draft *draft, struct count_range count)
{
    const struct array_facet *facet = &draft->type->array;
    bool is_fixed = count.min == facet->prefix.count && count.max == count.min;

    if (facet->prefix.count == 0 && facet->items)
        put(draft, "items", lower_items(draft));
    else if (facet->prefix.count == 0)
        put(draft, "items", plain_schema(draft, TENON_JSON_STRING));
    else if (is_fixed && can(draft, CAN_FIXED_TUPLE))
        put(draft, "prefixItems", lower_prefix(draft));
    else
        widen_tuple(draft);
}

void put_array_facet(struct draft *draft)
{
    const struct array_facet *facet = &draft->type->array;
    struct count_range count = facet->count;

    if (can(draft, CAN_ALL_KEYWORDS)) {
        put_literal_items(draft);
    } else {
        if (!facet->items && count.max > facet->prefix.count)
            count.max = facet->prefix.count;
        put_dialect_items(draft, count);
    }
    if (count.min > 0 && !can(draft, CAN_BOUND_ITEMS) && can(draft, CAN_REQUIRE_ITEM)) {
        put(draft, "minItems", node_count(draft->arena, 1));
        count.min = count.min == 1 ? 0 : count.min;
    }
    put_counts(draft, count, can(draft, CAN_BOUND_ITEMS), "Items", "item");
    if (facet->unique && can(draft, CAN_ALL_KEYWORDS))
        put(draft, "uniqueItems", node_boolean(draft->arena, true));
    else if (facet->unique)
        restate(draft, "uniqueItems", draft->type->origin->at, "Items must be unique.");
}
