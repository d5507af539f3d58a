/*
 * A source schema in one form, whatever draft it was written in: JSON Schema 2020-12 with its references
 * resolved. It means just what the source means; nothing is merged or closed yet.
 */
#ifndef GENERATOR_SCHEMA_H
#define GENERATOR_SCHEMA_H

#include <string.h>

#include "pattern/pattern.h"
#include "support/node.h"
#include "tenon/gen/constraint.h"
#include "tenon/gen/format.h"
#include "tenon/gen/number.h"

/* A count with no maximum. Larger counts in a schema are read as this too. */
#define UNBOUNDED UINT64_MAX

struct count_range {
    uint64_t min, max;
    struct span min_at, max_at;
};

static inline bool is_limited(struct count_range range)
{
    return range.min > 0 || range.max != UNBOUNDED;
}

struct bound {
    const char *text; /* an exact JSON number; NULL for no bound */
    bool exclusive;
    struct span at;
};

/* Of two JSON numbers, exactly. */
static inline int compare_numbers(const char *a, const char *b)
{
    return tenon_number_compare(a, strlen(a), b, strlen(b));
}

/* What a schema says that constrains nothing. Each is NULL if it is absent. */
struct annotations {
    const struct node *title, *description; /* strings */
    const struct node *fallback;            /* default, not yet known to be valid */
    const struct node *examples;            /* an array */
    const struct node *format;              /* a string: a format that is not asserted, such as "uint8" */
    const struct node *c_name;              /* a string, from an override: a valid identifier */
    const struct node *c_name_parts;        /* an object, from an override: type, values and branches */
    const struct node *value_names;         /* an object of listed values by their names, which may repeat */
    bool deprecated;
};

/* How a schema hangs from its parent in the source. Names are made from this. */
enum schema_place {
    PLACE_ROOT,
    PLACE_DEFINITION, /* reached by $ref alone: step is its key, or its file's stem; it has no parent */
    PLACE_PROPERTY,   /* step is the property's name */
    PLACE_ITEMS,
    PLACE_PREFIX_ITEM, /* step is its index */
    PLACE_ENTRY,       /* additionalProperties, or patternProperties with the pattern as step */
    PLACE_BRANCH,      /* of anyOf or oneOf: step is its index */
    PLACE_SAME_VALUE,  /* allOf and the like, which describe the parent's own value */
    PLACE_CHECK        /* not, if, contains and the like */
};

struct schema;
typedef LIST(const struct schema *) schema_list;

struct named_schema {
    struct tenon_string name;
    struct span at;
    const struct schema *schema;
};

struct pattern_schema {
    const struct pattern *pattern;
    const struct schema *schema;
};

/* Absent keywords are NULL or empty, and absent counts are 0 to UNBOUNDED. */
struct schema {
    size_t index;            /* in the definition's schemas */
    const struct node *node; /* that it is a reading of; NULL if the loader made it up */
    struct span at;
    const struct schema *parent;
    enum schema_place place;
    struct tenon_string step;
    struct annotations annotations;

    unsigned json_types;       /* TENON_JSON_ANY without a type keyword; 0 for the schema false */
    const struct node *values; /* an array: enum, or const as its one item; with both, all_of has the const */
    bool is_const;

    struct bound minimum, maximum;                        /* the tighter one, if both spellings are there */
    const struct node *predicates[TENON_PREDICATE_COUNT]; /* their arguments, by constraint */

    struct count_range length;
    const struct pattern *pattern; /* equal sources give the same pointer */
    const struct tenon_format *format;

    LIST(struct named_schema) properties;
    LIST(struct named_schema) required; /* names alone, without repeats */
    LIST(struct pattern_schema) pattern_properties;
    const struct schema *additional_properties, *unevaluated_properties, *property_names;
    struct count_range property_count;
    LIST(struct named_schema) dependents; /* dependentRequired becomes a schema that has only required */
    bool is_name_list;                    /* this is such a schema */
    bool has_no_properties;               /* "properties": {} says so, where objects are closed */

    schema_list prefix_items;
    const struct schema *items, *unevaluated_items, *contains;
    struct count_range item_count, contains_count; /* the latter starts at 1 */
    bool unique_items;

    schema_list all_of;      /* with the target of $ref, in the order written */
    size_t properties_after; /* how many of all_of were written before properties */
    schema_list any_of, one_of;
    const struct schema *negated, *condition;
    const struct schema *then_schema, *else_schema; /* only with a condition */

    const struct node
        *discriminator; /* a string: OpenAPI's propertyName; what it asserts is in the branches */
};

#endif
