#include "tenon/gen/constraint.h"

const char tenon_schema_mismatch[] = "schema_mismatch";
static const char out_of_range[] = "out_of_range", too_few_matches[] = "too_few_matches";

/* In the order of enum tenon_constraint. */
const struct tenon_constraint_row tenon_constraints[TENON_CONSTRAINT_COUNT] = {
    {"multipleOf", "not_multiple", TENON_JSON_NUMBER, "a multiple of "},

    {"enum", tenon_schema_mismatch, TENON_JSON_ANY, NULL},
    {"const", tenon_schema_mismatch, TENON_JSON_ANY, NULL},

    {"minimum", out_of_range, TENON_JSON_NUMBER, "at least "},
    {"exclusiveMinimum", out_of_range, TENON_JSON_NUMBER, "more than "},
    {"maximum", out_of_range, TENON_JSON_NUMBER, "at most "},
    {"exclusiveMaximum", out_of_range, TENON_JSON_NUMBER, "less than "},
    {"each", out_of_range, TENON_JSON_NUMBER, "a number with no more digits than a double keeps"},

    {"minLength", "too_short", TENON_JSON_STRING, "a length of at least "},
    {"maxLength", "too_long", TENON_JSON_STRING, "a length of at most "},
    {"pattern", "pattern_mismatch", TENON_JSON_STRING, "a match for "},
    {"format", "invalid_format", TENON_JSON_STRING, "the format "},

    {"minItems", "too_few_items", TENON_JSON_ARRAY, "an item count of at least "},
    {"maxItems", "too_many_items", TENON_JSON_ARRAY, "an item count of at most "},
    {"uniqueItems", "duplicate_items", TENON_JSON_ARRAY, "no two items to be equal"},
    {"contains", too_few_matches, TENON_JSON_ARRAY, "an item that fits \"contains\""},
    {"minContains", too_few_matches, TENON_JSON_ARRAY, "the items that fit \"contains\" to number at least "},
    {"maxContains", "too_many_matches", TENON_JSON_ARRAY,
     "the items that fit \"contains\" to number at most "},
    {"unevaluatedItems", tenon_schema_mismatch, TENON_JSON_ARRAY, NULL},

    {"minProperties", "too_few_properties", TENON_JSON_OBJECT, "a member count of at least "},
    {"maxProperties", "too_many_properties", TENON_JSON_OBJECT, "a member count of at most "},
    {"propertyNames", tenon_schema_mismatch, TENON_JSON_OBJECT, NULL},
    {"patternProperties", tenon_schema_mismatch, TENON_JSON_OBJECT, NULL},
    {"dependentSchemas", tenon_schema_mismatch, TENON_JSON_OBJECT, NULL},
    {"unevaluatedProperties", tenon_schema_mismatch, TENON_JSON_OBJECT, NULL},

    {"allOf", tenon_schema_mismatch, TENON_JSON_ANY, NULL},
    {"anyOf", tenon_schema_mismatch, TENON_JSON_ANY, NULL},
    {"oneOf", tenon_schema_mismatch, TENON_JSON_ANY, NULL},
    {"not", tenon_schema_mismatch, TENON_JSON_ANY, NULL},
    {"if", tenon_schema_mismatch, TENON_JSON_ANY, NULL},

    {"max_text_bytes", "text_too_large", TENON_JSON_STRING, "a size in bytes of at most "},
    {"control_characters", "control_character", TENON_JSON_STRING,
     "no control characters but tabs and line ends"},
};
