/* Types for a conjunction whose unions are dealt with: one for each kind of JSON value that it allows. */
#include "model/merge/builder.h"

#include "model/merge/facets.h"
#include "model/values.h"
#include "tenon/gen/number.h"

enum {
    WORK_PER_VALUE = 5 /* that a type lists */
};

static const unsigned kinds[] = {TENON_JSON_OBJECT, TENON_JSON_ARRAY, TENON_JSON_STRING, TENON_JSON_NUMBER,
                                 TENON_JSON_BOOLEAN};

bool is_one_kind(unsigned json_types)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (!(json_types & ~kinds[i]))
            return true;
    return false;
}

static bool says_something(struct survey *survey, const struct schema *schema)
{
    return schema && !admits_anything(survey, schema);
}

static bool declares_keys(struct survey *survey, const struct schema *schema)
{
    return schema->properties.count || schema->has_no_properties || schema->pattern_properties.count ||
           says_something(survey, schema->additional_properties) ||
           says_something(survey, schema->unevaluated_properties);
}

/* Without this, an object is raw JSON. */
static bool has_declared_keys(struct builder *builder, const struct conjunction *conjunction)
{
    struct conjunction own = *conjunction;

    for (size_t i = 0; i < own.parts.count; i++)
        if (declares_keys(builder->survey, own.parts.items[i].schema))
            return true;
    if (builder->open)
        return false;
    /* What the parent says only sometimes does not close an object that is always left undescribed. */
    if (own.roots.count)
        own.conditionals.count = 0;

    conditional_list conditionals = find_conditionals(builder->survey, &own, TENON_JSON_OBJECT);

    for (size_t i = 0; i < conditionals.count; i++)
        if (!conditionals.items[i].is_test && declares_keys(builder->survey, conditionals.items[i].schema))
            return true;
    return false;
}

static bool has_prefix_items(const struct conjunction *conjunction)
{
    for (size_t i = 0; i < conjunction->parts.count; i++)
        if (conjunction->parts.items[i].schema->prefix_items.count)
            return true;
    return false;
}

static bool says_number(const struct conjunction *conjunction)
{
    unsigned types = TENON_JSON_ANY;

    for (size_t i = 0; i < conjunction->parts.count; i++)
        types &= conjunction->parts.items[i].schema->json_types;
    return types != TENON_JSON_ANY && (types & TENON_JSON_FRACTION);
}

/* Listed values are integers in C if they all fit one 64-bit type. */
static bool fit_integers(const struct node *values)
{
    bool any_negative = false, any_unsigned = false;

    for (size_t i = 0; i < values->children.count; i++) {
        struct tenon_string text = values->children.items[i].value->text;
        uint64_t magnitude;
        bool negative;

        if (!tenon_number_to_integer(text.data, text.size, &magnitude, &negative))
            return false;
        any_negative |= negative;
        any_unsigned |= magnitude - negative > INT64_MAX;
    }
    return !(any_negative && any_unsigned);
}

static enum type_kind choose_kind(struct builder *builder, const struct conjunction *conjunction,
                                  unsigned json_types, const struct node *values)
{
    switch (json_types) {
    case TENON_JSON_BOOLEAN:
        return TYPE_BOOLEAN;
    case TENON_JSON_STRING:
        return values ? TYPE_ENUM : TYPE_STRING;
    case TENON_JSON_ARRAY:
        return values ? TYPE_RAW : has_prefix_items(conjunction) ? TYPE_TUPLE : TYPE_ARRAY;
    case TENON_JSON_OBJECT:
        return !values && has_declared_keys(builder, conjunction) ? TYPE_OBJECT : TYPE_RAW;
    case TENON_JSON_INTEGER:
        return !values || (fit_integers(values) && !says_number(conjunction)) ? TYPE_INTEGER : TYPE_NUMBER;
    default:
        return TYPE_NUMBER;
    }
}

/* Raw JSON has values but no facets, so whatever else the parts say of it is checked. */
static void constrain_raw(struct builder *builder, struct type *type, const struct conjunction *conjunction)
{
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        struct part part = conjunction->parts.items[i];
        struct schema rest = *part.schema;

        rest.values = NULL;
        if (!says_something(builder->survey, rest.additional_properties))
            rest.additional_properties = NULL;
        part.schema = &rest;
        if (part_constrains(&part, type->json_types))
            assert_schema(builder, type, conjunction->parts.items[i].schema);
    }
}

static void constrain_typed(struct builder *builder, struct type *type, const struct conjunction *conjunction)
{
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        merge_facets(builder->arena, type, part->schema, type->json_types);
        assert_conditions(builder, type, part);
        if (!type->annotations.format)
            type->annotations.format = part->schema->annotations.format;
    }
    if (type->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY))
        LIST_PUSH(builder->arena, builder->pending, (struct pending_type){type, *conjunction});
}

/* False if no value is left. */
static bool settle_scalar(struct builder *builder, struct type *type)
{
    type->is_empty = report_empty_range(builder->diagnostics, type);
    if (type->kind == TYPE_INTEGER && !settle_integer(builder->arena, type))
        return false;
    if (!type->values)
        return true;
    filter_values(builder->arena, type);
    /* The values that are left say it all. */
    type->string = (struct string_facet){.length.max = UNBOUNDED};
    return type->values->children.count > 0;
}

static bool lists_one_value(const struct conjunction *conjunction)
{
    for (size_t i = 0; i < conjunction->parts.count; i++)
        if (conjunction->parts.items[i].schema->is_const)
            return true;
    return false;
}

static struct type *new_leaf(struct builder *builder, const struct conjunction *conjunction,
                             unsigned json_types, bool is_typeless, const struct schema *origin)
{
    const struct node *values = common_values(builder->arena, conjunction, json_types);
    enum type_kind kind = !json_types   ? TYPE_NEVER
                          : is_typeless ? TYPE_RAW
                                        : choose_kind(builder, conjunction, json_types, values);
    struct type *type = new_type(builder, kind, kind == TYPE_NUMBER ? TENON_JSON_NUMBER : json_types, origin);

    if (kind == TYPE_NEVER)
        return type;
    builder->work += values ? WORK_PER_VALUE * values->children.count : 0;
    type->is_typeless = is_typeless;
    type->values = values;
    type->is_const = lists_one_value(conjunction);
    if (kind == TYPE_RAW)
        constrain_raw(builder, type, conjunction);
    else
        constrain_typed(builder, type, conjunction);
    return settle_scalar(builder, type) ? type : new_type(builder, TYPE_NEVER, 0, origin);
}

static struct type *note_named_origin(struct builder *builder, struct type *type,
                                      const struct conjunction *conjunction, unsigned json_types)
{
    const struct schema *named = find_named_origin(builder->survey, conjunction, json_types);

    type->named_origin = named == type->origin ? NULL : named;
    return type;
}

/* The parts that constrain nothing still have a say in choose_kind, and in closing an object. */
static size_t leaf_circumstances(const struct conjunction *conjunction, unsigned json_types)
{
    bool has_unevaluated = false, is_branch = false;

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        has_unevaluated |= part->schema->unevaluated_properties != NULL;
        is_branch |= part->any_of_settled || part->one_of_settled;
    }
    return json_types == TENON_JSON_INTEGER ? says_number(conjunction) : has_unevaluated && is_branch;
}

static struct type *leaf_for(struct builder *builder, const struct conjunction *conjunction,
                             unsigned json_types, bool is_typeless, const struct schema *parent)
{
    const struct schema *origin = find_origin(builder->survey, conjunction, json_types, parent);
    struct conjunction relevant = *conjunction;
    struct text key = text_new(builder->arena);

    if (is_typeless || !(json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY)))
        relevant.conditionals.count = 0;
    else
        relevant.conditionals = find_conditionals(builder->survey, conjunction, json_types);
    text_printf(&key, "leaf %u %d %d %zu:", json_types, is_typeless, conjunction->roots.count > 0,
                origin->index);
    add_conjunction_key(&key, &relevant, json_types);

    struct type **slot = type_slot(builder, &key, leaf_circumstances(conjunction, json_types));

    if (!*slot)
        *slot = note_named_origin(builder, new_leaf(builder, conjunction, json_types, is_typeless, origin),
                                  conjunction, json_types);
    return *slot;
}

/* The JSON types that get a C type: all that are named, or else those that some keyword describes. */
static unsigned described_types(struct builder *builder, const struct conjunction *conjunction)
{
    unsigned types = 0;

    if ((conjunction->json_types | TENON_JSON_NULL) != TENON_JSON_ANY)
        return TENON_JSON_ANY;
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        struct schema facets = *conjunction->parts.items[i].schema;

        facets.negated = facets.then_schema = facets.else_schema = NULL;
        types |= locally_constrained_types(&facets);
    }
    if (types != TENON_JSON_ANY)
        types = has_declared_keys(builder, conjunction) ? types | TENON_JSON_OBJECT
                                                        : types & ~(unsigned)TENON_JSON_OBJECT;
    return types;
}

struct type *split_by_json_type(struct builder *builder, const struct conjunction *conjunction,
                                const struct schema *parent)
{
    unsigned allowed = conjunction->json_types & ~(unsigned)TENON_JSON_NULL,
             described = described_types(builder, conjunction);
    member_list branches = {0};
    bool has_values = false;

    if (!(allowed & described) || is_one_kind(allowed))
        return leaf_for(builder, conjunction, allowed, !(allowed & described), parent);
    for (size_t i = 0; i <= COUNT_OF(kinds); i++) {
        bool is_rest = i == COUNT_OF(kinds);
        unsigned json_types = allowed & (is_rest ? ~described : described & kinds[i]);

        if (json_types) {
            struct type *type = leaf_for(builder, conjunction, json_types, is_rest, parent);

            has_values |= type->values != NULL;
            LIST_PUSH(builder->arena, branches, (struct member){.at = type->origin->at, .type = type});
        }
    }

    struct text key = text_new(builder->arena);

    for (size_t i = 0; i < branches.count; i++)
        text_printf(&key, "%p ", (void *)branches.items[i].type);

    const struct schema *origin = find_origin(builder->survey, conjunction, allowed, parent);
    struct type **slot = type_slot(builder, &key, origin->index);

    if (!*slot) {
        *slot = unite(builder, &branches, has_values ? "enum" : "type", origin, false);
        if ((*slot)->kind == TYPE_UNION)
            note_named_origin(builder, *slot, conjunction, allowed);
    }
    return *slot;
}
