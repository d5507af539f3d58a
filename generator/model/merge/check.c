/* Checks: source schemas as written, for the keywords that get no C type of their own. */
#include "model/merge/builder.h"

#include "model/merge/facets.h"
#include "model/values.h"

static void leave_open(struct builder *builder, struct type *check)
{
    LIST_PUSH(builder->arena, check->object.classes,
              (struct key_class){.type = builder->anything, .implicit = true});
}

static struct type *anything(struct builder *builder, const struct schema *origin)
{
    if (!builder->anything) {
        struct type *check = builder->anything = new_type(builder, TYPE_CHECK, TENON_JSON_ANY, origin);

        leave_open(builder, check);
        check->array.items = check;
        check->array.implicit_items = true;
    }
    return builder->anything;
}

static bool only_refers(const struct schema *schema)
{
    return schema->all_of.count == 1 && schema->json_types == TENON_JSON_ANY && !schema->condition &&
           !part_constrains(&(struct part){.schema = schema}, TENON_JSON_ANY);
}

struct type *check_for(struct builder *builder, const struct schema *schema)
{
    while (only_refers(schema))
        schema = schema->all_of.items[0];

    struct type **check = &builder->checks[schema->index];

    if (!*check) {
        *check = new_type(builder, TYPE_CHECK, schema->json_types, schema);
        LIST_PUSH(builder->arena, builder->pending, (struct pending_type){.type = *check});
    }
    return *check;
}

static struct assertion *add_assertion(struct builder *builder, struct type *type,
                                       enum tenon_assertion_kind kind, const struct schema *operand)
{
    struct assertion assertion = {.kind = kind, .at = operand->at, .count.max = UNBOUNDED};
    struct type *check = check_for(builder, operand);

    LIST_PUSH(builder->arena, assertion.operands, check);
    LIST_PUSH(builder->arena, type->assertions, assertion);
    return &type->assertions.items[type->assertions.count - 1];
}

static void add_operand(struct builder *builder, struct assertion *assertion, const struct schema *operand)
{
    struct type *check =
        operand ? check_for(builder, operand) : anything(builder, assertion->operands.items[0]->origin);

    LIST_PUSH(builder->arena, assertion->operands, check);
}

void assert_schema(struct builder *builder, struct type *type, const struct schema *schema)
{
    const struct assertion *last =
        type->assertions.count ? &type->assertions.items[type->assertions.count - 1] : NULL;

    if (!last || last->kind != TENON_ASSERT_ALL_OF || last->operands.items[0] != check_for(builder, schema))
        add_assertion(builder, type, TENON_ASSERT_ALL_OF, schema);
}

void assert_branches(struct builder *builder, struct type *type, enum tenon_assertion_kind kind,
                     const schema_list *branches)
{
    if (branches->count == 0)
        return;

    struct assertion *assertion = add_assertion(builder, type, kind, branches->items[0]);

    for (size_t i = 1; i < branches->count; i++)
        add_operand(builder, assertion, branches->items[i]);
}

void assert_conditions(struct builder *builder, struct type *type, const struct part *part)
{
    const struct schema *schema = part->schema;

    if (!part->any_of_settled)
        assert_branches(builder, type, TENON_ASSERT_ANY_OF, &schema->any_of);
    if (!part->one_of_settled)
        assert_branches(builder, type, TENON_ASSERT_ONE_OF, &schema->one_of);
    if (schema->negated)
        add_assertion(builder, type, TENON_ASSERT_NOT, schema->negated);
    /* An if by itself rejects nothing, but in a check it still evaluates keys and items. */
    if (schema->condition && (schema->then_schema || schema->else_schema || type->kind == TYPE_CHECK)) {
        struct assertion *assertion = add_assertion(builder, type, TENON_ASSERT_IF, schema->condition);

        add_operand(builder, assertion, schema->then_schema);
        add_operand(builder, assertion, schema->else_schema);
        /* What stands in for a missing one is placed, and so printed, after the first check of all. */
        type->is_unsettled |= !schema->then_schema || !schema->else_schema;
    }
    for (size_t i = 0; (type->json_types & TENON_JSON_OBJECT) && i < schema->dependents.count; i++)
        add_assertion(builder, type, TENON_ASSERT_DEPENDENT, schema->dependents.items[i].schema)->key =
            schema->dependents.items[i].name;
    if ((type->json_types & TENON_JSON_ARRAY) && schema->contains)
        add_assertion(builder, type, TENON_ASSERT_CONTAINS, schema->contains)->count = schema->contains_count;
}

static void fill_members(struct builder *builder, struct type *check)
{
    const struct schema *schema = check->origin;
    struct table required = {0}, declared = {0};

    for (size_t i = 0; i < schema->required.count; i++)
        table_put(builder->arena, &required, schema->required.items[i].name.data,
                  schema->required.items[i].name.size, schema);
    for (size_t i = 0; i < schema->properties.count; i++) {
        const struct named_schema *property = &schema->properties.items[i];
        struct member member = {
            .key = property->name, .at = property->at, .type = check_for(builder, property->schema)};

        member.required = table_get(&required, member.key.data, member.key.size) != NULL;
        table_put(builder->arena, &declared, member.key.data, member.key.size, schema);
        LIST_PUSH(builder->arena, check->object.members, member);
    }
    for (size_t i = 0; i < schema->required.count; i++) {
        const struct named_schema *name = &schema->required.items[i];

        if (!table_get(&declared, name->name.data, name->name.size))
            LIST_PUSH(
                builder->arena, check->object.members,
                (struct member){.key = name->name, .at = name->at, .required = true, .undeclared = true});
    }
}

static void fill_classes(struct builder *builder, struct type *check)
{
    const struct schema *schema = check->origin, *others = schema->additional_properties;

    for (size_t i = 0; i < schema->pattern_properties.count; i++) {
        const struct pattern_schema *entry = &schema->pattern_properties.items[i];
        struct key_class class = {.pattern = entry->pattern, .type = check_for(builder, entry->schema)};

        LIST_PUSH(builder->arena, check->object.classes, class);
    }
    if (!others) {
        leave_open(builder, check);
    } else if (others->json_types) {
        struct key_class class = {.type = check_for(builder, others)};

        LIST_PUSH(builder->arena, check->object.classes, class);
    }
    if (schema->property_names)
        check->object.names = check_for(builder, schema->property_names);
}

static void fill_items(struct builder *builder, struct type *check)
{
    const struct schema *schema = check->origin;

    for (size_t i = 0; i < schema->prefix_items.count; i++) {
        const struct schema *item = schema->prefix_items.items[i];
        struct member member = {
            .at = item->at, .type = check_for(builder, item), .required = i < schema->item_count.min};

        LIST_PUSH(builder->arena, check->array.prefix, member);
    }
    check->array.implicit_items = !schema->items;
    if (!schema->items)
        check->array.items = builder->anything;
    else if (schema->items->json_types)
        check->array.items = check_for(builder, schema->items);
}

void fill_check(struct builder *builder, struct type *check)
{
    const struct schema *schema = check->origin;
    struct part part = {.schema = schema};

    anything(builder, schema);
    check->values =
        common_values(builder->arena, &(struct conjunction){.parts = {&part, 1, 1}}, TENON_JSON_ANY);
    check->is_const = schema->is_const;
    merge_facets(builder->arena, check, schema, TENON_JSON_ANY);
    fill_members(builder, check);
    fill_classes(builder, check);
    fill_items(builder, check);
    for (size_t i = 0; i < schema->all_of.count; i++)
        assert_schema(builder, check, schema->all_of.items[i]);
    assert_conditions(builder, check, &part);
    if (schema->unevaluated_properties)
        add_assertion(builder, check, TENON_ASSERT_UNEVALUATED_PROPERTIES, schema->unevaluated_properties);
    if (schema->unevaluated_items)
        add_assertion(builder, check, TENON_ASSERT_UNEVALUATED_ITEMS, schema->unevaluated_items);
}
