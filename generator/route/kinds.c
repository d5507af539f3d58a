/* The keywords of each kind of type, and those of the kinds that are a choice. */
#include "route/lowering.h"

#include "model/constraints.h"

/* Any other constraint is only named, and reported as dropped. An each rule is no part of a schema. */
#define DIALECTS_HANDLE (TENON_HAS_DRAFT_2020 | TENON_HAS_PREDICATES | TENON_HAS(EACH))

enum {
    SCALAR_TYPES = TENON_JSON_NULL | TENON_JSON_BOOLEAN | TENON_JSON_NUMBER | TENON_JSON_STRING
};

static void put_never(struct draft *draft)
{
    if (can(draft, CAN_ALL_KEYWORDS)) {
        put(draft, "not", node_object(draft->arena));
        return;
    }
    put_types(draft, TENON_JSON_STRING);
    restate(draft, "not", draft->type->origin->at, "No value is valid here.");
}

/* For routes that must be told what is inside: scalars, lists of scalars, and where they are paired, maps. */
static void put_shallow_values(struct draft *draft, unsigned json_types, bool as_pairs);

static const struct node *shallow_values(const struct draft *outer, struct use use, unsigned json_types)
{
    struct draft draft = open_draft(outer->lowering, outer->type, use);

    put_shallow_values(&draft, json_types, false);
    return close_draft(&draft);
}

static const struct node *any_value(const struct draft *draft, struct use use)
{
    return shallow_values(draft, use, SCALAR_TYPES | TENON_JSON_ARRAY);
}

static const struct node *shallow_kind(const struct draft *outer, unsigned kind, bool as_pairs)
{
    struct draft draft = open_draft(outer->lowering, outer->type, same_value(outer));

    if (kind == TENON_JSON_OBJECT && as_pairs) {
        put_pairs(&draft, any_value(&draft, entry_use(&draft)));
        return close_draft(&draft);
    }
    put_types(&draft, kind);
    if (kind == TENON_JSON_ARRAY)
        put(&draft, "items", shallow_values(&draft, same_value(&draft), SCALAR_TYPES));
    return close_draft(&draft);
}

static void put_shallow_values(struct draft *draft, unsigned json_types, bool as_pairs)
{
    static const unsigned kinds[] = {TENON_JSON_STRING, TENON_JSON_NUMBER, TENON_JSON_BOOLEAN,
                                     TENON_JSON_ARRAY, TENON_JSON_OBJECT};
    struct node *schemas = node_array(draft->arena);

    if (!as_pairs)
        json_types &= ~(unsigned)TENON_JSON_OBJECT;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (json_types & kinds[i])
            node_push(draft->arena, schemas, shallow_kind(draft, json_types & kinds[i], as_pairs));
    if (schemas->children.count == 0) {
        put_null(draft);
        return;
    }
    put_alternatives(draft, schemas);
    if (json_types & TENON_JSON_NULL)
        allow_null(draft);
}

static void put_raw(struct draft *draft)
{
    const struct type *type = draft->type;

    if (can(draft, CAN_ANY_VALUE)) {
        put_types(draft, type->json_types);
        if (type->json_types & TENON_JSON_OBJECT)
            put(draft, "additionalProperties", node_boolean(draft->arena, true));
        return;
    }
    if (type->values) {
        put_outlines(draft, type->values);
        return;
    }
    put_shallow_values(draft, type->json_types, is_paired(draft, type));
    if (type->json_types & ~(unsigned)SCALAR_TYPES)
        add_finding(
            draft, FINDING_UNSAYABLE, "unsayable-any", "type", type->origin->at,
            "the route cannot ask for any JSON, so the model can give only scalars and lists of scalars "
            "here; describe the value");
}

static bool has_assertion(const struct type *type, enum tenon_assertion_kind kind)
{
    for (size_t i = 0; i < type->assertions.count; i++)
        if (type->assertions.items[i].kind == kind)
            return true;
    return false;
}

static const struct node *lower_branches(struct draft *draft)
{
    const member_list *branches = &draft->type->choice.branches;
    struct node *schemas = node_array(draft->arena);
    bool omits = omits_typeless(draft, draft->type);

    if (omits)
        add_finding(
            draft, FINDING_UNSAYABLE, "unsayable-untyped", "type", draft->type->origin->at,
            "the model can give only the kinds of value that the schema describes; add a type to say so");
    for (size_t i = 0; i < branches->count; i++) {
        const struct member *branch = &branches->items[i];
        struct use use = same_value(draft);

        use.annotations = &branch->annotations;
        if (!branch->type->is_empty && !(omits && branch->type->is_typeless))
            node_push(draft->arena, schemas, lower_type(draft->lowering, branch->type, use));
    }
    return schemas;
}

static void put_union(struct draft *draft)
{
    const struct type *type = draft->type;
    const struct node *schemas = lower_branches(draft);
    bool is_disjoint =
        string_is(string_of(type->choice.keyword), "oneOf") && !has_assertion(type, TENON_ASSERT_ONE_OF);

    if (schemas->children.count == 0)
        put_never(draft);
    else if (is_disjoint && can(draft, CAN_ALL_KEYWORDS))
        put(draft, "oneOf", schemas);
    else
        put_alternatives(draft, schemas);
    check_look_alikes(draft);
}

static void put_nullable(struct draft *draft)
{
    adopt(draft, lower_type(draft->lowering, draft->type->inner, same_value(draft)));
    allow_null(draft);
}

static void put_facets(struct draft *draft)
{
    const struct type *type = draft->type;
    bool is_check = type->kind == TYPE_CHECK;

    if (type->kind == TYPE_INTEGER || type->kind == TYPE_NUMBER || is_check)
        put_number_facet(draft);
    if (type->kind == TYPE_STRING || is_check)
        put_string_facet(draft);
    if (type->kind == TYPE_OBJECT || (is_check && (type->json_types & TENON_JSON_OBJECT)))
        put_object_facet(draft);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE ||
        (is_check && (type->json_types & TENON_JSON_ARRAY)))
        put_array_facet(draft);
}

static void put_json_types(struct draft *draft)
{
    const struct type *type = draft->type;

    if (type->kind == TYPE_NULL)
        put_null(draft);
    else if (type->kind == TYPE_RAW && !can(draft, CAN_ALL_KEYWORDS))
        put_raw(draft);
    else if (type->json_types != TENON_JSON_ANY && !is_paired(draft, type))
        put_types(draft, type->json_types);
    if ((type->json_types & TENON_JSON_NUMBER) == TENON_JSON_FRACTION && can(draft, CAN_ALL_KEYWORDS))
        put(draft, "not", schema_of(draft->arena, "type", node_text(draft->arena, "integer")));
}

static void restate_unhandled(struct draft *draft)
{
    tenon_constraint_set unhandled = draft->type->constraints & ~DIALECTS_HANDLE;

    for (const char *keyword; (keyword = take_keyword(&unhandled));)
        restate(draft, keyword, draft->type->origin->at, "Must also meet %s.", keyword);
}

void put_keywords(struct draft *draft)
{
    const struct type *type = draft->type;

    if (type->json_types == 0) {
        put_never(draft);
        return;
    }
    if (type->kind == TYPE_NULLABLE)
        put_nullable(draft);
    else if (type->kind == TYPE_UNION)
        put_union(draft);
    else
        put_json_types(draft);
    if (type->values && type->kind != TYPE_NULL)
        put_values(draft);
    put_facets(draft);
    put_assertions(draft);
    restate_unhandled(draft);
}
