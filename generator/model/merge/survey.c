#include "model/merge/survey.h"

struct summary {
    bool known;
    unsigned constrained, possible;
    struct annotations annotations;
    size_t last_walk;
};

struct survey *survey_new(struct arena *arena, size_t schema_count)
{
    struct survey *survey = NEW(arena, struct survey);

    survey->arena = arena;
    survey->summaries = NEW_ARRAY(arena, struct summary, schema_count);
    return survey;
}

unsigned locally_constrained_types(const struct schema *schema)
{
    unsigned types = 0;

    if (schema->values || schema->negated || schema->then_schema || schema->else_schema)
        return TENON_JSON_ANY;
    if (schema->minimum.text || schema->maximum.text)
        types |= TENON_JSON_NUMBER;
    for (size_t i = 0; i < TENON_PREDICATE_COUNT; i++)
        types |= schema->predicates[i] ? TENON_JSON_NUMBER : 0;
    if (is_limited(schema->length) || schema->pattern || schema->format)
        types |= TENON_JSON_STRING;
    if (schema->properties.count || schema->has_no_properties || schema->required.count ||
        schema->pattern_properties.count || schema->additional_properties || schema->unevaluated_properties ||
        schema->property_names || is_limited(schema->property_count) || schema->dependents.count)
        types |= TENON_JSON_OBJECT;
    if (schema->prefix_items.count || schema->items || schema->unevaluated_items || schema->contains ||
        is_limited(schema->item_count) || schema->unique_items)
        types |= TENON_JSON_ARRAY;
    return types;
}

void fill_annotations(struct annotations *annotations, const struct annotations *from)
{
    annotations->title = annotations->title ? annotations->title : from->title;
    annotations->description = annotations->description ? annotations->description : from->description;
    annotations->fallback = annotations->fallback ? annotations->fallback : from->fallback;
    annotations->examples = annotations->examples ? annotations->examples : from->examples;
    annotations->format = annotations->format ? annotations->format : from->format;
    annotations->c_name = annotations->c_name ? annotations->c_name : from->c_name;
    annotations->c_name_parts = annotations->c_name_parts ? annotations->c_name_parts : from->c_name_parts;
    annotations->value_names = annotations->value_names ? annotations->value_names : from->value_names;
    annotations->deprecated |= from->deprecated;
}

static const struct summary *summarize(struct survey *survey, const struct schema *schema);

static void add_values(struct summary *summary, const struct node *values)
{
    unsigned types = 0;

    for (size_t i = 0; i < values->children.count; i++)
        types |= node_json_type(values->children.items[i].value);
    summary->possible &= types;
}

static void add_union(struct survey *survey, struct summary *summary, const schema_list *branches,
                      bool exclusive)
{
    const struct summary *valued = NULL;
    size_t null_count = 0, valued_count = 0;
    unsigned types = 0;

    if (branches->count == 0)
        return;
    for (size_t i = 0; i < branches->count; i++) {
        const struct summary *branch = summarize(survey, branches->items[i]);

        types |= branch->possible;
        null_count += (branch->possible & TENON_JSON_NULL) != 0;
        if (branch->possible & ~(unsigned)TENON_JSON_NULL) {
            valued = branch;
            valued_count++;
        }
    }
    if (exclusive && null_count > 1)
        types &= ~(unsigned)TENON_JSON_NULL;
    summary->possible &= types;
    summary->constrained = TENON_JSON_ANY;
    if (valued_count == 1)
        fill_annotations(&summary->annotations, &valued->annotations);
}

/* Null is one value, so for it alone the possible types are exact. */
static bool admits_null(struct survey *survey, const struct schema *schema)
{
    return possible_types(survey, schema) & TENON_JSON_NULL;
}

static bool conditions_admit_null(struct survey *survey, const struct schema *schema)
{
    if (schema->negated && admits_null(survey, schema->negated))
        return false;
    if (!schema->condition)
        return true;

    const struct schema *outcome =
        admits_null(survey, schema->condition) ? schema->then_schema : schema->else_schema;

    return !outcome || admits_null(survey, outcome);
}

static const struct summary *summarize(struct survey *survey, const struct schema *schema)
{
    struct summary *summary = &survey->summaries[schema->index];

    if (summary->known)
        return summary;
    summary->known = true;
    summary->possible = schema->json_types;
    summary->constrained = locally_constrained_types(schema);
    summary->annotations = schema->annotations;
    if (schema->values)
        add_values(summary, schema->values);
    for (size_t i = 0; i < schema->all_of.count; i++) {
        const struct summary *part = summarize(survey, schema->all_of.items[i]);

        summary->possible &= part->possible;
        summary->constrained |= part->constrained;
        fill_annotations(&summary->annotations, &part->annotations);
    }
    add_union(survey, summary, &schema->any_of, false);
    add_union(survey, summary, &schema->one_of, true);
    if (!conditions_admit_null(survey, schema))
        summary->possible &= ~(unsigned)TENON_JSON_NULL;
    return summary;
}

unsigned constrained_types(struct survey *survey, const struct schema *schema)
{
    return summarize(survey, schema)->constrained;
}

unsigned possible_types(struct survey *survey, const struct schema *schema)
{
    return summarize(survey, schema)->possible;
}

bool admits_anything(struct survey *survey, const struct schema *schema)
{
    return possible_types(survey, schema) == TENON_JSON_ANY && constrained_types(survey, schema) == 0;
}

const struct annotations *annotations_of(struct survey *survey, const struct schema *schema)
{
    return &summarize(survey, schema)->annotations;
}

void start_walk(struct survey *survey)
{
    survey->walk++;
}

bool visit(struct survey *survey, const struct schema *schema)
{
    size_t *last_walk = &survey->summaries[schema->index].last_walk;
    bool is_first = *last_walk != survey->walk;

    *last_walk = survey->walk;
    survey->visits++;
    return is_first;
}

void flatten(struct survey *survey, const struct schema *schema, schema_list *flat)
{
    if (!visit(survey, schema))
        return;
    for (size_t i = 0; i < schema->properties_after; i++)
        flatten(survey, schema->all_of.items[i], flat);
    LIST_PUSH(survey->arena, *flat, schema);
    for (size_t i = schema->properties_after; i < schema->all_of.count; i++)
        flatten(survey, schema->all_of.items[i], flat);
}
