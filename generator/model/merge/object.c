/* Merges the keys that several schemas declare into one object, and closes it. */
#include "model/merge/builder.h"

/* A member, or a class of keys, while its schemas are collected. */
struct slot {
    struct member member;
    const struct pattern *pattern;
    struct place place;
    const struct schema *declared_by; /* the last schema that listed it among its properties */
    bool is_conditional;              /* no part names it */
};

typedef LIST(struct slot *) slot_list;

struct merger {
    struct builder *builder;
    struct type *type;
    slot_list members, patterns;
    struct table members_by_key, patterns_by_address;
    struct slot others;
};

/* A schema whose keywords are being merged in: a part, or one that applies only sometimes. */
struct contributor {
    const struct schema *schema;
    bool is_conditional, is_test;
};

static struct slot *member_slot(struct merger *merger, const struct named_schema *name,
                                const struct contributor *from)
{
    struct arena *arena = merger->builder->arena;
    struct slot *slot = table_get(&merger->members_by_key, name->name.data, name->name.size);

    if (!slot) {
        slot = NEW(arena, struct slot);
        slot->member = (struct member){.key = name->name, .at = name->at, .undeclared = true};
        slot->is_conditional = true;
        table_put(arena, &merger->members_by_key, name->name.data, name->name.size, slot);
        LIST_PUSH(arena, merger->members, slot);
    }
    slot->is_conditional &= from->is_conditional;
    return slot;
}

static struct slot *pattern_slot(struct merger *merger, const struct pattern *pattern)
{
    struct arena *arena = merger->builder->arena;
    struct slot *slot = table_get(&merger->patterns_by_address, &pattern, sizeof pattern);

    if (!slot) {
        slot = NEW(arena, struct slot);
        slot->pattern = pattern;
        table_put(arena, &merger->patterns_by_address, &pattern, sizeof pattern, slot);
        LIST_PUSH(arena, merger->patterns, slot);
    }
    return slot;
}

static void add_schema(struct merger *merger, struct slot *slot, const struct schema *schema,
                       const struct contributor *from)
{
    merger->builder->work++;
    if (!from->is_conditional)
        LIST_PUSH(merger->builder->arena, slot->place.schemas, schema);
    else if (possible_types(merger->builder->survey, schema))
        LIST_PUSH(merger->builder->arena, slot->place.conditionals,
                  (struct conditional){schema, from->is_test});
}

static void declare_properties(struct merger *merger, const struct contributor *from)
{
    for (size_t i = 0; i < from->schema->properties.count; i++)
        member_slot(merger, &from->schema->properties.items[i], from)->member.undeclared = false;
}

/* A name that is required, or that another depends on, is expected even if nothing gives it a schema. */
static void declare_names(struct merger *merger, const struct contributor *from)
{
    for (size_t i = 0; i < from->schema->required.count; i++)
        member_slot(merger, &from->schema->required.items[i], from)->member.required |= !from->is_conditional;
    for (size_t i = 0; !merger->builder->open && i < from->schema->dependents.count; i++)
        member_slot(merger, &from->schema->dependents.items[i],
                    &(struct contributor){.is_conditional = true});
}

static void describe_member(struct merger *merger, struct slot *slot, const struct contributor *from)
{
    const struct schema *schema = from->schema;
    bool is_described = slot->declared_by == schema;

    for (size_t i = 0; i < schema->pattern_properties.count; i++) {
        if (pattern_matches(schema->pattern_properties.items[i].pattern, slot->member.key)) {
            add_schema(merger, slot, schema->pattern_properties.items[i].schema, from);
            is_described = true;
        }
    }
    merger->builder->work += schema->pattern_properties.count / 8;
    if (!is_described && schema->additional_properties)
        add_schema(merger, slot, schema->additional_properties, from);
}

static void describe_keys(struct merger *merger, const struct contributor *from)
{
    const struct schema *schema = from->schema;
    bool describes_others = schema->pattern_properties.count || schema->additional_properties;

    for (size_t i = 0; i < schema->properties.count; i++) {
        struct slot *slot = member_slot(merger, &schema->properties.items[i], from);

        slot->declared_by = schema;
        add_schema(merger, slot, schema->properties.items[i].schema, from);
    }
    for (size_t i = 0;
         describes_others && i < merger->members.count && !is_exhausted(merger->builder, schema); i++)
        describe_member(merger, merger->members.items[i], from);
    for (size_t i = 0; i < schema->pattern_properties.count; i++)
        add_schema(merger, pattern_slot(merger, schema->pattern_properties.items[i].pattern),
                   schema->pattern_properties.items[i].schema, from);
    if (schema->additional_properties && !from->is_test)
        add_schema(merger, &merger->others, schema->additional_properties, from);
    if (schema->unevaluated_properties && !from->is_test && !merger->builder->open)
        add_schema(merger, &merger->others, schema->unevaluated_properties,
                   &(struct contributor){.is_conditional = true});
}

static void collect(struct merger *merger, const struct conjunction *conjunction)
{
    struct builder *builder = merger->builder;
    conditional_list conditionals = {0};
    LIST(struct contributor) contributors = {0};

    if (!builder->open)
        conditionals = find_conditionals(builder->survey, conjunction, TENON_JSON_OBJECT);
    for (size_t i = 0; i < conjunction->parts.count; i++)
        LIST_PUSH(builder->arena, contributors,
                  (struct contributor){.schema = conjunction->parts.items[i].schema});
    for (size_t i = 0; i < conditionals.count; i++)
        LIST_PUSH(builder->arena, contributors,
                  (struct contributor){conditionals.items[i].schema, true, conditionals.items[i].is_test});
    for (size_t i = 0; i < contributors.count; i++)
        declare_properties(merger, &contributors.items[i]);
    for (size_t i = 0; i < contributors.count; i++)
        declare_names(merger, &contributors.items[i]);
    for (size_t i = 0; i < contributors.count; i++)
        describe_keys(merger, &contributors.items[i]);
}

static void add_members(struct merger *merger)
{
    struct builder *builder = merger->builder;

    for (size_t i = 0; i < merger->members.count && !is_exhausted(builder, merger->type->origin); i++) {
        struct slot *slot = merger->members.items[i];

        slot->member.type = type_for(builder, &slot->place, merger->type->origin);
        slot->member.annotations = place_annotations(builder->survey, &slot->place);
        /* It was declared by a pattern or for all keys, so there is nothing to point out. */
        slot->member.undeclared &= slot->place.schemas.count == 0;
        if (!slot->is_conditional || slot->member.type->kind != TYPE_NEVER)
            LIST_PUSH(builder->arena, merger->type->object.members, slot->member);
    }
}

/* A pattern's type also judges the members that match it, so closing must let their keys through. */
static void admit_members(struct merger *merger, struct slot *class)
{
    for (size_t i = 0; !merger->builder->open && i < merger->members.count; i++) {
        const struct slot *slot = merger->members.items[i];

        if (!pattern_matches(class->pattern, slot->member.key))
            continue;
        for (size_t j = 0; j < slot->place.schemas.count; j++)
            add_schema(merger, class, slot->place.schemas.items[j],
                       &(struct contributor){.is_conditional = true});
    }
}

static void add_class(struct merger *merger, const struct slot *slot)
{
    bool is_written = slot->place.schemas.count || slot->place.conditionals.count;

    if (!is_written && (slot->pattern || !merger->builder->open))
        return;

    struct key_class class = {slot->pattern, type_for(merger->builder, &slot->place, merger->type->origin),
                              !is_written};

    if (class.pattern || class.type->kind != TYPE_NEVER)
        LIST_PUSH(merger->builder->arena, merger->type->object.classes, class);
}

static struct type *entry_value(struct builder *builder, const struct type *type)
{
    if (type->object.classes.count < 2)
        return type->object.classes.count ? type->object.classes.items[0].type : NULL;

    struct type *value = new_type(builder, TYPE_UNION, 0, type->origin);

    value->annotations = (struct annotations){0};
    value->choice.by_key = true;
    value->choice.keyword = "anyOf";
    for (size_t i = 0; i < type->object.classes.count; i++) {
        struct type *branch = type->object.classes.items[i].type;

        value->json_types |= branch->json_types;
        LIST_PUSH(builder->arena, value->choice.branches,
                  (struct member){.at = branch->origin->at, .type = branch, .required = true});
    }
    return value;
}

/* Whether unevaluatedProperties: false on this schema says just that the merged object has no other keys. */
static bool merely_closes(struct merger *merger, const struct schema *schema,
                          const struct conjunction *conjunction)
{
    struct survey *survey = merger->builder->survey;
    schema_list own = {0};

    if (schema->unevaluated_properties->json_types || merger->others.place.schemas.count ||
        find_conditionals(survey, conjunction, TENON_JSON_OBJECT).count)
        return false;
    for (size_t i = 0; i < merger->members.count; i++)
        if (merger->members.items[i]->member.undeclared)
            return false;
    start_walk(survey);
    flatten(survey, schema, &own);
    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct part *part = &conjunction->parts.items[i];

        const struct schema *unevaluated = part->schema->unevaluated_properties;

        if (part->any_of_settled || part->one_of_settled || (unevaluated && unevaluated->json_types) ||
            (part_constrains(part, TENON_JSON_OBJECT) && visit(survey, part->schema)))
            return false;
    }
    return true;
}

/* Checks what the merged object cannot say of a part. True if the part closes the object. */
static bool assert_unmerged(struct merger *merger, const struct schema *schema,
                            const struct conjunction *conjunction)
{
    struct builder *builder = merger->builder;
    const struct schema *others = schema->additional_properties;
    bool closes = schema->unevaluated_properties && merely_closes(merger, schema, conjunction);

    /* Its additionalProperties also covers keys that only another schema's pattern matches. */
    if ((others && !admits_anything(builder->survey, others) &&
         schema->pattern_properties.count < merger->patterns.count) ||
        (schema->unevaluated_properties && !closes &&
         !admits_anything(builder->survey, schema->unevaluated_properties)) ||
        (schema->property_names && merger->type->object.names))
        assert_schema(builder, merger->type, schema);
    else if (schema->property_names)
        merger->type->object.names = check_for(builder, schema->property_names);
    return closes;
}

void fill_object(struct builder *builder, struct type *type, const struct conjunction *conjunction)
{
    struct merger merger = {.builder = builder, .type = type};
    bool is_closed = false;

    collect(&merger, conjunction);
    for (size_t i = 0; i < conjunction->parts.count; i++)
        is_closed |= assert_unmerged(&merger, conjunction->parts.items[i].schema, conjunction);
    add_members(&merger);
    for (size_t i = 0; i < merger.patterns.count && !is_exhausted(builder, type->origin); i++) {
        admit_members(&merger, merger.patterns.items[i]);
        add_class(&merger, merger.patterns.items[i]);
    }
    if (!is_closed)
        add_class(&merger, &merger.others);
    type->object.entry_value = entry_value(builder, type);
}
