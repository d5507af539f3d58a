/* Proves that no value fits two branches of a oneOf, which then needs no check beyond the union itself. */
#include "model/merge/builder.h"

#include "model/values.h"

/* Adds the values that the conjunction allows. False if it does not list them, or one is taken. */
static bool claim_values(struct arena *arena, struct table *taken, const struct conjunction *conjunction,
                         unsigned json_types)
{
    const struct node *values = common_values(arena, conjunction, json_types);

    for (size_t i = 0; values && i < values->children.count; i++)
        if (!add_to_set(arena, taken, values->children.items[i].value))
            return false;
    return values != NULL;
}

static struct conjunction property_of(struct survey *survey, const struct conjunction *object,
                                      struct tenon_string key, bool *required)
{
    struct place place = {0};

    *required = false;
    for (size_t i = 0; i < object->parts.count; i++) {
        const struct schema *schema = object->parts.items[i].schema;

        for (size_t j = 0; j < schema->properties.count; j++)
            if (string_equal(schema->properties.items[j].name, key))
                LIST_PUSH(survey->arena, place.schemas, schema->properties.items[j].schema);
        for (size_t j = 0; j < schema->required.count; j++)
            *required |= string_equal(schema->required.items[j].name, key);
    }
    return conjoin(survey, &place);
}

/* Each object branch has values of its own for this key, and at most one lets it be absent. */
static bool key_tells_apart(struct survey *survey, const struct conjunction *branches, size_t count,
                            struct tenon_string key)
{
    struct table taken = {0};
    size_t optional_count = 0;

    for (size_t i = 0; i < count; i++) {
        if (!(branches[i].json_types & TENON_JSON_OBJECT))
            continue;

        bool required;
        struct conjunction property = property_of(survey, &branches[i], key, &required);

        optional_count += !required;
        if (optional_count > 1 || !claim_values(survey->arena, &taken, &property, TENON_JSON_ANY))
            return false;
    }
    return true;
}

static bool some_key_tells_apart(struct survey *survey, const struct conjunction *branches, size_t count,
                                 const struct conjunction *first)
{
    /* A tag stands among the first members that could be one; trying them all would be quadratic. */
    unsigned tries_left = 16;

    for (size_t i = 0; i < first->parts.count; i++) {
        const struct schema *schema = first->parts.items[i].schema;

        for (size_t j = 0; j < schema->properties.count && tries_left; j++) {
            const struct named_schema *property = &schema->properties.items[j];

            if (constrained_types(survey, property->schema) != TENON_JSON_ANY)
                continue;
            if (key_tells_apart(survey, branches, count, property->name))
                return true;
            tries_left--;
        }
    }
    return false;
}

static bool are_disjoint_in(struct survey *survey, const struct conjunction *branches, size_t count,
                            unsigned json_type)
{
    const struct conjunction *first = NULL;
    struct table taken = {0};
    size_t rivals = 0;
    bool by_values = true;

    for (size_t i = 0; i < count; i++) {
        if (branches[i].json_types & json_type) {
            first = first ? first : &branches[i];
            rivals++;
            by_values = by_values && claim_values(survey->arena, &taken, &branches[i], json_type);
        }
    }
    return rivals < 2 || by_values ||
           (json_type == TENON_JSON_OBJECT && some_key_tells_apart(survey, branches, count, first));
}

bool are_disjoint(struct survey *survey, const struct conjunction *branches, size_t count,
                  unsigned json_types)
{
    for (unsigned json_type = 1; json_type & TENON_JSON_ANY; json_type <<= 1)
        if ((json_type & json_types) && !are_disjoint_in(survey, branches, count, json_type))
            return false;
    return true;
}
