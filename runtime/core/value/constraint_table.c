/* Every text is an array of its own, since a linker keeps or drops all the literals in a file's tables
 * together. */
#include "value/constraint_rows.h"

#define CONSTRAINT_CODE(name) static const char code_##name[] = #name
#define code_schema_mismatch tenon_schema_mismatch

const char tenon_schema_mismatch[] = "schema_mismatch";
CONSTRAINT_CODE(not_multiple);
CONSTRAINT_CODE(out_of_range);
CONSTRAINT_CODE(too_short);
CONSTRAINT_CODE(too_long);
CONSTRAINT_CODE(pattern_mismatch);
CONSTRAINT_CODE(invalid_format);
CONSTRAINT_CODE(too_few_items);
CONSTRAINT_CODE(too_many_items);
CONSTRAINT_CODE(duplicate_items);
CONSTRAINT_CODE(too_few_matches);
CONSTRAINT_CODE(too_many_matches);
CONSTRAINT_CODE(too_few_properties);
CONSTRAINT_CODE(too_many_properties);
CONSTRAINT_CODE(text_too_large);
CONSTRAINT_CODE(control_character);

#define CONSTRAINT_ROW(NAME, keyword, code, types, expectation) \
    {keyword_of_##NAME, code_##code, TENON_JSON_##types, expectation_of_##NAME},
#define CONSTRAINT_OBJECTS(NAME, keyword, code, types, expectation)                               \
    static const char keyword_of_##NAME[] = "" keyword, expectation_of_##NAME[] = "" expectation; \
    const struct tenon_constraint_row tenon_row_of_##NAME = {keyword_of_##NAME, code_##code,      \
                                                             TENON_JSON_##types, expectation_of_##NAME};

TENON_CONSTRAINT_ROWS(CONSTRAINT_OBJECTS)

const struct tenon_constraint_row tenon_constraints[TENON_CONSTRAINT_COUNT] = {
    TENON_CONSTRAINT_ROWS(CONSTRAINT_ROW)};
