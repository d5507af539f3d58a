/* The table of constraints. Each row is also an object of its own, so that a program carries only those it
 * uses. */
#ifndef TENON_VALUE_CONSTRAINT_ROWS_H
#define TENON_VALUE_CONSTRAINT_ROWS_H

#include "tenon/gen/constraint.h"

/* In the order of enum tenon_constraint: name, keyword, code, JSON types and expectation. */
#define TENON_CONSTRAINT_ROWS(ROW)                                                                  \
    ROW(MULTIPLE_OF, "multipleOf", not_multiple, NUMBER, "a multiple of ")                          \
    ROW(ENUM, "enum", schema_mismatch, ANY, "")                                                     \
    ROW(CONST, "const", schema_mismatch, ANY, "")                                                   \
    ROW(MINIMUM, "minimum", out_of_range, NUMBER, "at least ")                                      \
    ROW(EXCLUSIVE_MINIMUM, "exclusiveMinimum", out_of_range, NUMBER, "more than ")                  \
    ROW(MAXIMUM, "maximum", out_of_range, NUMBER, "at most ")                                       \
    ROW(EXCLUSIVE_MAXIMUM, "exclusiveMaximum", out_of_range, NUMBER, "less than ")                  \
    ROW(EACH, "each", out_of_range, NUMBER, "a number with no more digits than a double keeps")     \
    ROW(MIN_LENGTH, "minLength", too_short, STRING, "a length of at least ")                        \
    ROW(MAX_LENGTH, "maxLength", too_long, STRING, "a length of at most ")                          \
    ROW(PATTERN, "pattern", pattern_mismatch, STRING, "a match for ")                               \
    ROW(FORMAT, "format", invalid_format, STRING, "the format ")                                    \
    ROW(MIN_ITEMS, "minItems", too_few_items, ARRAY, "an item count of at least ")                  \
    ROW(MAX_ITEMS, "maxItems", too_many_items, ARRAY, "an item count of at most ")                  \
    ROW(UNIQUE_ITEMS, "uniqueItems", duplicate_items, ARRAY, "no two items to be equal")            \
    ROW(CONTAINS, "contains", too_few_matches, ARRAY, "an item that fits \"contains\"")             \
    ROW(MIN_CONTAINS, "minContains", too_few_matches, ARRAY,                                        \
        "the items that fit \"contains\" to number at least ")                                      \
    ROW(MAX_CONTAINS, "maxContains", too_many_matches, ARRAY,                                       \
        "the items that fit \"contains\" to number at most ")                                       \
    ROW(UNEVALUATED_ITEMS, "unevaluatedItems", schema_mismatch, ARRAY, "")                          \
    ROW(MIN_PROPERTIES, "minProperties", too_few_properties, OBJECT, "a member count of at least ") \
    ROW(MAX_PROPERTIES, "maxProperties", too_many_properties, OBJECT, "a member count of at most ") \
    ROW(PROPERTY_NAMES, "propertyNames", schema_mismatch, OBJECT, "")                               \
    ROW(PATTERN_PROPERTIES, "patternProperties", schema_mismatch, OBJECT, "")                       \
    ROW(DEPENDENT_SCHEMAS, "dependentSchemas", schema_mismatch, OBJECT, "")                         \
    ROW(UNEVALUATED_PROPERTIES, "unevaluatedProperties", schema_mismatch, OBJECT, "")               \
    ROW(ALL_OF, "allOf", schema_mismatch, ANY, "")                                                  \
    ROW(ANY_OF, "anyOf", schema_mismatch, ANY, "")                                                  \
    ROW(ONE_OF, "oneOf", schema_mismatch, ANY, "")                                                  \
    ROW(NOT, "not", schema_mismatch, ANY, "")                                                       \
    ROW(IF, "if", schema_mismatch, ANY, "")                                                         \
    ROW(MAX_TEXT_BYTES, "max_text_bytes", text_too_large, STRING, "a size in bytes of at most ")    \
    ROW(CONTROL_CHARACTERS, "control_characters", control_character, STRING,                        \
        "no control characters but tabs and line ends")

#define TENON_ROW_OF(NAME) (&tenon_row_of_##NAME)
#define TENON_DECLARE_ROW(NAME, ...) extern const struct tenon_constraint_row tenon_row_of_##NAME;

TENON_CONSTRAINT_ROWS(TENON_DECLARE_ROW)

#endif
