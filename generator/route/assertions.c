/* The keywords that store nothing. No provider takes them, so a dialect quotes them in its description. */
#include "route/lowering.h"

#include "model/constraints.h"

void restate_check(struct draft *draft, const char *keyword, struct span at, const char *start,
                   const struct type *check)
{
    struct dialect unused = {.route = TENON_ROUTE_NONE};
    struct lowering quoting = {.entry = draft->lowering->entry,
                               .arena = draft->arena,
                               .capabilities = &quotation_capabilities,
                               .dialect = &unused};
    const struct node *schema = lower_root(&quoting, check, (struct use){.path = ""});

    if (quoting.is_blocked)
        restate(draft, keyword, at, "A further condition (%s) applies.", keyword);
    else
        restate(draft, keyword, at, "%s the schema %s.", start, node_compact(draft->arena, schema).data);
}

static const struct node *lower_operand(const struct draft *draft, const struct assertion *assertion,
                                        size_t index)
{
    return lower_type(draft->lowering, assertion->operands.items[index], same_value(draft));
}

static const struct node *lower_operands(const struct draft *draft, const struct assertion *assertion)
{
    struct node *schemas = node_array(draft->arena);

    for (size_t i = 0; i < assertion->operands.count; i++)
        node_push(draft->arena, schemas, lower_operand(draft, assertion, i));
    return schemas;
}

static void add_outcome(const struct draft *draft, struct node *group, const char *keyword,
                        const struct node *schema)
{
    if (schema->kind != NODE_OBJECT || schema->children.count > 0)
        node_add(draft->arena, group, keyword, schema);
}

static void add_dependent(const struct draft *draft, struct node *group, const struct assertion *assertion)
{
    const struct node *schema = lower_operand(draft, assertion, 0);
    const struct node *required = schema->children.count == 1 ? node_get(schema, "required") : NULL;
    struct node *by_key = node_object(draft->arena);

    node_add_key(draft->arena, by_key, assertion->key, required ? required : schema);
    node_add(draft->arena, group, required ? "dependentRequired" : "dependentSchemas", by_key);
}

static const struct node *lower_assertion(const struct draft *draft, const struct assertion *assertion)
{
    const char *keyword = assertion_keyword(assertion->kind);
    struct node *group = node_object(draft->arena);

    if (assertion->kind <= TENON_ASSERT_ONE_OF)
        node_add(draft->arena, group, keyword, lower_operands(draft, assertion));
    else if (assertion->kind == TENON_ASSERT_DEPENDENT)
        add_dependent(draft, group, assertion);
    else
        node_add(draft->arena, group, keyword, lower_operand(draft, assertion, 0));

    if (assertion->kind == TENON_ASSERT_IF) {
        add_outcome(draft, group, "then", lower_operand(draft, assertion, 1));
        add_outcome(draft, group, "else", lower_operand(draft, assertion, 2));
    }
    if (assertion->kind == TENON_ASSERT_CONTAINS && assertion->count.min != 1)
        node_add(draft->arena, group, "minContains", node_count(draft->arena, assertion->count.min));
    if (assertion->kind == TENON_ASSERT_CONTAINS && assertion->count.max != UNBOUNDED)
        node_add(draft->arena, group, "maxContains", node_count(draft->arena, assertion->count.max));
    return group;
}

const char *keyword_as_written(const struct assertion *assertion)
{
    bool lists_names =
        assertion->kind == TENON_ASSERT_DEPENDENT && assertion->operands.items[0]->origin->is_name_list;

    return lists_names ? "dependentRequired" : assertion_keyword(assertion->kind);
}

static void restate_assertion(struct draft *draft, struct assertion *assertion)
{
    struct type alone = {.kind = TYPE_RAW,
                         .origin = draft->type->origin,
                         .json_types = TENON_JSON_ANY,
                         .assertions = {assertion, 1, 1}};

    restate_check(draft, keyword_as_written(assertion), assertion->at, "Must also fit", &alone);
}

void put_assertions(struct draft *draft)
{
    for (size_t i = 0; i < draft->type->assertions.count; i++) {
        struct assertion *assertion = &draft->type->assertions.items[i];

        if (can(draft, CAN_ALL_KEYWORDS))
            put_group(draft, lower_assertion(draft, assertion));
        else
            restate_assertion(draft, assertion);
    }
}
