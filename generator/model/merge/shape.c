/* Chooses the type of a place: nullable or not, a union or one kind of value. */
#include "model/merge/builder.h"

/* Unions side by side multiply. Past this many branches, the further ones are only checked. */
enum {
    MAX_COMBINED_BRANCHES = 64
};

static const unsigned not_null = TENON_JSON_ANY & ~(unsigned)TENON_JSON_NULL;

/* What the parts say apart from their unions. */
struct base {
    unsigned json_types;
    bool has_items, has_properties;
    struct table typed_properties;
};

static struct base describe_base(struct builder *builder, const struct conjunction *conjunction)
{
    struct base base = {.json_types = not_null};

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct schema *schema = conjunction->parts.items[i].schema;

        base.json_types &= schema->values ? possible_types(builder->survey, schema) : schema->json_types;
        base.has_items |= schema->items || schema->prefix_items.count;
        base.has_properties |= schema->properties.count > 0;
        for (size_t j = 0; j < schema->properties.count; j++) {
            const struct named_schema *property = &schema->properties.items[j];

            if (possible_types(builder->survey, property->schema) != TENON_JSON_ANY)
                table_put(builder->arena, &base.typed_properties, property->name.data, property->name.size,
                          schema);
        }
    }
    return base;
}

static bool adds_shape(const struct base *base, const struct schema *schema)
{
    for (size_t i = 0; i < schema->properties.count; i++)
        if (!table_get(&base->typed_properties, schema->properties.items[i].name.data,
                       schema->properties.items[i].name.size))
            return true;
    return schema->pattern_properties.count ||
           (schema->additional_properties && schema->additional_properties->json_types) ||
           (!base->has_items && (schema->items || schema->prefix_items.count)) ||
           (schema->values && !base->has_properties);
}

/* A union that only constrains what the base has declared, such as "a or b is required", gets no C union. */
static bool shapes_value(struct builder *builder, const struct conjunction *conjunction,
                         const schema_list *branches)
{
    struct base base = describe_base(builder, conjunction);
    conditional_list schemas = {0};

    if (!base.has_properties && !is_one_kind(base.json_types))
        return true;
    start_walk(builder->survey);
    for (size_t i = 0; i < branches->count; i++)
        gather_conditionals(builder->survey, (struct conditional){branches->items[i], false}, &schemas);
    for (size_t i = 0; i < schemas.count; i++)
        if (adds_shape(&base, schemas.items[i].schema))
            return true;
    return false;
}

static bool should_distribute(struct builder *builder, const struct conjunction *conjunction,
                              const struct part *part, const schema_list *branches)
{
    return branches->count > 0 &&
           (part->copies == 1 || part->copies <= MAX_COMBINED_BRANCHES / branches->count) &&
           shapes_value(builder, conjunction, branches);
}

static struct type *value_type(struct builder *builder, const struct conjunction *conjunction,
                               const struct schema *parent);

static struct type *distribute(struct builder *builder, const struct conjunction *conjunction, size_t part,
                               const schema_list *branches)
{
    const struct schema *owner = conjunction->parts.items[part].schema;
    struct conjunction *taken = NEW_ARRAY(builder->arena, struct conjunction, branches->count);
    bool is_one_of = branches == &owner->one_of;
    member_list members = {0};

    for (size_t i = 0; i < branches->count && !is_exhausted(builder, owner); i++) {
        const struct schema *branch = branches->items[i];
        struct member member = {.at = branch->at, .annotations = *annotations_of(builder->survey, branch)};

        taken[i] = take_branch(builder->survey, conjunction, part, branches, i);
        member.type = value_type(builder, &taken[i], owner);
        LIST_PUSH(builder->arena, members, member);
    }

    bool needs_check = is_one_of && !are_disjoint(builder->survey, taken, members.count, not_null);
    struct type *type = unite(builder, &members, is_one_of ? "oneOf" : "anyOf", owner, needs_check);

    for (size_t i = 0; i < members.count; i++)
        type->is_unsettled |= members.items[i].type->is_unsettled;
    if (needs_check && type->kind != TYPE_NEVER) {
        assert_branches(builder, type, TENON_ASSERT_ONE_OF, branches);
        type->assertions.items[type->assertions.count - 1].is_distributed = type->kind == TYPE_UNION;
    }
    return type;
}

/* How far further unions may multiply; and the schema around a nullable one, which may name its values. */
static size_t union_circumstances(struct builder *builder, const struct conjunction *conjunction,
                                  const schema_list *branches)
{
    size_t sum = 0;

    if (branches->items[0]->place == PLACE_SAME_VALUE)
        sum = find_origin(builder->survey, conjunction, not_null, branches->items[0])->index;
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        if (part_constrains(part, 0))
            sum = sum * MAX_COMBINED_BRANCHES + part->copies;
    }
    return sum;
}

static struct type *union_type(struct builder *builder, const struct conjunction *conjunction, size_t part,
                               const schema_list *branches)
{
    struct text key = text_new(builder->arena);

    text_printf(&key, "union %u", conjunction->json_types & not_null);
    add_conjunction_key(&key, conjunction, TENON_JSON_ANY);

    struct type **slot = type_slot(builder, &key, union_circumstances(builder, conjunction, branches));

    if (!*slot)
        *slot = distribute(builder, conjunction, part, branches);
    return *slot;
}

/* The type of all its values but null. */
static struct type *value_type(struct builder *builder, const struct conjunction *conjunction,
                               const struct schema *parent)
{
    for (size_t i = 0; (conjunction->json_types & not_null) && i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        if (!part->any_of_settled && should_distribute(builder, conjunction, part, &part->schema->any_of))
            return union_type(builder, conjunction, i, &part->schema->any_of);
        if (!part->one_of_settled && should_distribute(builder, conjunction, part, &part->schema->one_of))
            return union_type(builder, conjunction, i, &part->schema->one_of);
    }
    return split_by_json_type(builder, conjunction, parent);
}

static bool has_typeless_branch(const struct type *type)
{
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->choice.branches.count; i++)
        if (type->choice.branches.items[i].type->is_typeless)
            return true;
    return type->is_typeless;
}

static struct type *new_nullable(struct builder *builder, struct type *inner)
{
    if (inner->kind == TYPE_NEVER)
        return new_type(builder, TYPE_NULL, TENON_JSON_NULL, inner->origin);

    /* Raw JSON that may be anything holds null itself. */
    bool holds_null = inner->kind == TYPE_RAW && inner->is_typeless && inner->assertions.count == 0;
    struct type *type = new_type(builder, holds_null ? TYPE_RAW : TYPE_NULLABLE,
                                 inner->json_types | TENON_JSON_NULL, inner->origin);

    type->is_typeless = has_typeless_branch(inner);
    if (!holds_null) {
        type->inner = inner;
        LIST_PUSH(builder->arena, type->choice.branches,
                  (struct member){.at = inner->origin->at, .type = inner, .required = true});
    }
    return type;
}

struct type *type_for(struct builder *builder, const struct place *place, const struct schema *parent)
{
    struct conjunction conjunction = conjoin(builder->survey, place);
    struct type *inner = value_type(builder, &conjunction, parent);
    const struct node *chosen_names = place_annotations(builder->survey, place).c_name_parts;

    if (chosen_names)
        LIST_PUSH(builder->arena, inner->chosen_names, chosen_names);
    if (!(conjunction.json_types & TENON_JSON_NULL))
        return inner;

    struct text key = text_new(builder->arena);

    text_printf(&key, "nullable %p", (void *)inner);

    struct type **slot = type_slot(builder, &key, 0);

    if (!*slot)
        *slot = new_nullable(builder, inner);
    return *slot;
}
