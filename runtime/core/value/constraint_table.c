#include "tenon/gen/constraint.h"

const char tenon_schema_mismatch[] = "schema_mismatch";
static const char out_of_range[] = "out_of_range", too_few_matches[] = "too_few_matches";

/* In the order of enum tenon_constraint. */
const struct tenon_constraint_row tenon_constraints[TENON_CONSTRAINT_COUNT] = {
    {"enum", tenon_schema_mismatch, TENON_JSON_ANY},
    {"const", tenon_schema_mismatch, TENON_JSON_ANY},

    {"minimum", out_of_range, TENON_JSON_NUMBER},
    {"exclusiveMinimum", out_of_range, TENON_JSON_NUMBER},
    {"maximum", out_of_range, TENON_JSON_NUMBER},
    {"exclusiveMaximum", out_of_range, TENON_JSON_NUMBER},
    {"multipleOf", "not_multiple", TENON_JSON_NUMBER},
    {"each", out_of_range, TENON_JSON_NUMBER},

    {"minLength", "too_short", TENON_JSON_STRING},
    {"maxLength", "too_long", TENON_JSON_STRING},
    {"pattern", "pattern_mismatch", TENON_JSON_STRING},
    {"format", "invalid_format", TENON_JSON_STRING},

    {"minItems", "too_few_items", TENON_JSON_ARRAY},
    {"maxItems", "too_many_items", TENON_JSON_ARRAY},
    {"uniqueItems", "duplicate_items", TENON_JSON_ARRAY},
    {"contains", too_few_matches, TENON_JSON_ARRAY},
    {"minContains", too_few_matches, TENON_JSON_ARRAY},
    {"maxContains", "too_many_matches", TENON_JSON_ARRAY},
    {"unevaluatedItems", tenon_schema_mismatch, TENON_JSON_ARRAY},

    {"minProperties", "too_few_properties", TENON_JSON_OBJECT},
    {"maxProperties", "too_many_properties", TENON_JSON_OBJECT},
    {"propertyNames", tenon_schema_mismatch, TENON_JSON_OBJECT},
    {"patternProperties", tenon_schema_mismatch, TENON_JSON_OBJECT},
    {"dependentSchemas", tenon_schema_mismatch, TENON_JSON_OBJECT},
    {"unevaluatedProperties", tenon_schema_mismatch, TENON_JSON_OBJECT},

    {"allOf", tenon_schema_mismatch, TENON_JSON_ANY},
    {"anyOf", tenon_schema_mismatch, TENON_JSON_ANY},
    {"oneOf", tenon_schema_mismatch, TENON_JSON_ANY},
    {"not", tenon_schema_mismatch, TENON_JSON_ANY},
    {"if", tenon_schema_mismatch, TENON_JSON_ANY},

    {"max_text_bytes", "text_too_large", TENON_JSON_STRING},
    {"control_characters", "control_character", TENON_JSON_STRING},
};
