/* What each route can be sent. Its changes of shape are the runtime's to say: see tenon_route_shapes. */
#ifndef GENERATOR_CAPABILITIES_H
#define GENERATOR_CAPABILITIES_H

#include "tenon.h"

enum capability {
    CAN_ALL_KEYWORDS = 1 << 0, /* every keyword that has no flag of its own, such as not and uniqueItems */
    CAN_ANY_VALUE = 1 << 1,    /* objects and arrays whose contents are not described */
    CAN_CLOSE = 1 << 2,        /* additionalProperties: false */
    CAN_DEFAULT = 1 << 3,

    CAN_CONST = 1 << 4,
    CAN_NUMBER_ENUM = 1 << 5,
    CAN_LITERAL_ENUM = 1 << 6,  /* true, false and null */
    CAN_COMPOUND_ENUM = 1 << 7, /* arrays and objects */
    CAN_ESCAPED_ENUM = 1 << 8,  /* strings with a quote or a line end */

    CAN_REF = 1 << 9,
    CAN_REF_SIBLINGS = 1 << 10,
    CAN_REF_ROOT = 1 << 11,         /* "#" */
    CAN_RECURSE = 1 << 12,          /* in any way */
    CAN_RECURSE_OPTIONAL = 1 << 13, /* a few levels, through members that are not required */

    CAN_BOUND_INTEGERS = 1 << 14,
    CAN_BOUND_NUMBERS = 1 << 15,
    CAN_EXCLUDE_BOUNDS = 1 << 16,
    CAN_DIVIDE = 1 << 17,
    CAN_BOUND_LENGTH = 1 << 18, /* of a string with no pattern or format */
    CAN_BOUND_ITEMS = 1 << 19,
    CAN_REQUIRE_ITEM = 1 << 20, /* minItems: 1 */
    CAN_FIXED_TUPLE = 1 << 21,
    CAN_EMPTY_IN_ENUM = 1 << 22 /* the empty string */
};

enum pattern_support {
    PATTERNS_NONE,
    PATTERNS_PLAIN,  /* matched against the whole JSON text of a string, without shorthand classes */
    PATTERNS_SIMPLE, /* no lookaround, word boundaries or Unicode classes */
    PATTERNS_ALL
};

/* Over the whole schema. Zero is no limit. */
struct schema_limits {
    size_t properties;
    size_t optional_properties,
        unions; /* outside $defs; the client decides whether a request is held to them */
    size_t enum_values, characters;
    size_t long_enum_values, long_enum_characters; /* an enum of more values holds at most that much */
    size_t levels;                                 /* of objects within objects */
    size_t inlined_bytes;                          /* roughly */
};

struct capabilities {
    unsigned can;
    enum pattern_support patterns;
    uint64_t largest_repeat; /* in a pattern, a length or a count of items; zero is no limit */
    const char *formats;     /* each between spaces */
    bool is_openapi;         /* one upper-case type, with nullable */
    bool needs_ordering;     /* propertyOrdering */
    struct schema_limits limits;
};

/* TENON_ROUTE_NONE can do everything. */
const struct capabilities *route_capabilities(enum tenon_route route);

/* Canonical, but short and without references, to be quoted in a description. */
extern const struct capabilities quotation_capabilities;

#endif
