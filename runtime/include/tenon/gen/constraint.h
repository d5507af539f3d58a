/*
 * The one list of constraints. Each type carries the set that it has, and each reader and back end states the
 * set that it handles, so that a constraint which one of them has not heard of fails closed there.
 */
#ifndef TENON_GEN_CONSTRAINT_H
#define TENON_GEN_CONSTRAINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets of JSON values. A number is an integer or a fraction by its value, not its spelling. */
enum {
    TENON_JSON_NULL = 1 << 0,
    TENON_JSON_BOOLEAN = 1 << 1,
    TENON_JSON_INTEGER = 1 << 2,
    TENON_JSON_FRACTION = 1 << 3,
    TENON_JSON_STRING = 1 << 4,
    TENON_JSON_ARRAY = 1 << 5,
    TENON_JSON_OBJECT = 1 << 6,
    TENON_JSON_NUMBER = TENON_JSON_INTEGER | TENON_JSON_FRACTION,
    TENON_JSON_ANY = (1 << 7) - 1
};

/* Each is named after its keyword. JSON types, members and items are a type's structure, and are not here. */
enum tenon_constraint {
    TENON_CONSTRAINT_MULTIPLE_OF,
    TENON_PREDICATE_COUNT, /* those above are predicates */

    TENON_CONSTRAINT_ENUM = TENON_PREDICATE_COUNT,
    TENON_CONSTRAINT_CONST,

    TENON_CONSTRAINT_MINIMUM, /* a stored integer always has both bounds, if only those of its C type */
    TENON_CONSTRAINT_EXCLUSIVE_MINIMUM,
    TENON_CONSTRAINT_MAXIMUM,
    TENON_CONSTRAINT_EXCLUSIVE_MAXIMUM,
    TENON_CONSTRAINT_EACH, /* an each rule compares the double, which must therefore keep every digit */

    TENON_CONSTRAINT_MIN_LENGTH,
    TENON_CONSTRAINT_MAX_LENGTH,
    TENON_CONSTRAINT_PATTERN,
    TENON_CONSTRAINT_FORMAT,

    TENON_CONSTRAINT_MIN_ITEMS,
    TENON_CONSTRAINT_MAX_ITEMS,
    TENON_CONSTRAINT_UNIQUE_ITEMS,
    TENON_CONSTRAINT_CONTAINS,
    TENON_CONSTRAINT_MIN_CONTAINS,
    TENON_CONSTRAINT_MAX_CONTAINS,
    TENON_CONSTRAINT_UNEVALUATED_ITEMS,

    TENON_CONSTRAINT_MIN_PROPERTIES,
    TENON_CONSTRAINT_MAX_PROPERTIES,
    TENON_CONSTRAINT_PROPERTY_NAMES,
    TENON_CONSTRAINT_PATTERN_PROPERTIES,
    TENON_CONSTRAINT_DEPENDENT_SCHEMAS, /* and dependentRequired */
    TENON_CONSTRAINT_UNEVALUATED_PROPERTIES,

    /* As assertions. What the model has merged, or made a union of, is structure. */
    TENON_CONSTRAINT_ALL_OF,
    TENON_CONSTRAINT_ANY_OF,
    TENON_CONSTRAINT_ONE_OF,
    TENON_CONSTRAINT_NOT,
    TENON_CONSTRAINT_IF,

    /* A definition sets these for all its strings, so they are in no type's set. */
    TENON_CONSTRAINT_MAX_TEXT_BYTES,
    TENON_CONSTRAINT_CONTROL_CHARACTERS,

    TENON_CONSTRAINT_COUNT
};

struct tenon_constraint_row {
    const char *keyword;
    const char *code;        /* of its violations */
    uint32_t json_types;     /* other values pass it */
    const char *expectation; /* in a message, between "expected" and the bound; "" for a mismatch */
};

extern const struct tenon_constraint_row tenon_constraints[TENON_CONSTRAINT_COUNT];

/* The code of every violation of structure. */
extern const char tenon_schema_mismatch[];

/* Whether a number meets a keyword that has this argument. Both are exact JSON numbers. */
typedef bool tenon_predicate_test(const char *number, size_t size, const char *argument);

/* A constraint that is one test of a number's text. It is applied and printed without being understood. */
struct tenon_predicate {
    enum tenon_constraint constraint;
    const char *argument;
    tenon_predicate_test *test;
    const struct tenon_constraint_row *row;
};

/* Each is named after its keyword. */
tenon_predicate_test tenon_meets_multiple_of;
extern tenon_predicate_test *const tenon_predicate_tests[TENON_PREDICATE_COUNT];

typedef uint64_t tenon_constraint_set;

#define TENON_SET_OF(constraint) ((tenon_constraint_set)1 << (constraint))
#define TENON_HAS(NAME) TENON_SET_OF(TENON_CONSTRAINT_##NAME)

#define TENON_HAS_PREDICATES (TENON_SET_OF(TENON_PREDICATE_COUNT) - 1)

/* The groups below never grow: whoever names one has said that it handles each member. */
#define TENON_HAS_VALUES (TENON_HAS(ENUM) | TENON_HAS(CONST))
#define TENON_HAS_BOUNDS \
    (TENON_HAS(MINIMUM) | TENON_HAS(EXCLUSIVE_MINIMUM) | TENON_HAS(MAXIMUM) | TENON_HAS(EXCLUSIVE_MAXIMUM))
#define TENON_HAS_LENGTHS (TENON_HAS(MIN_LENGTH) | TENON_HAS(MAX_LENGTH))
#define TENON_HAS_ITEM_COUNTS (TENON_HAS(MIN_ITEMS) | TENON_HAS(MAX_ITEMS))
#define TENON_HAS_PROPERTY_COUNTS (TENON_HAS(MIN_PROPERTIES) | TENON_HAS(MAX_PROPERTIES))
#define TENON_HAS_ASSERTIONS                                                                      \
    (TENON_HAS(ALL_OF) | TENON_HAS(ANY_OF) | TENON_HAS(ONE_OF) | TENON_HAS(NOT) | TENON_HAS(IF) | \
     TENON_HAS(DEPENDENT_SCHEMAS) | TENON_HAS(CONTAINS) | TENON_HAS(MIN_CONTAINS) |               \
     TENON_HAS(MAX_CONTAINS) | TENON_HAS(UNEVALUATED_ITEMS) | TENON_HAS(UNEVALUATED_PROPERTIES))
#define TENON_HAS_DRAFT_2020                                                                                 \
    (TENON_HAS_VALUES | TENON_HAS_BOUNDS | TENON_HAS(MULTIPLE_OF) | TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | \
     TENON_HAS(FORMAT) | TENON_HAS_ITEM_COUNTS | TENON_HAS(UNIQUE_ITEMS) | TENON_HAS_PROPERTY_COUNTS |       \
     TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES) | TENON_HAS_ASSERTIONS)

/* The engine is the judge, so a definition with any other constraint is refused. */
#define TENON_ENGINE_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS_PREDICATES | TENON_HAS(EACH))

#ifdef __cplusplus
}
#endif

#endif
