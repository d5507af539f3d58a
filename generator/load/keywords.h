/* The keywords of JSON Schema: how each is read, and where it goes. */
#ifndef GENERATOR_KEYWORDS_H
#define GENERATOR_KEYWORDS_H

#include "load/loader.h"

enum {
    KEYWORD_CONSTRAINS = 1 << 0,
    KEYWORD_HOLDS_SCHEMAS = 1 << 1,       /* its value is a schema, or an array of them */
    KEYWORD_HOLDS_NAMED_SCHEMAS = 1 << 2, /* its value is an object of schemas */
    KEYWORD_OF_PLACE = 1 << 3, /* an override puts it at the place itself, not in a schema behind it */
    KEYWORD_FOREIGN = 1 << 4   /* an annotation that other tools read */
};

/* Bytes of struct schema. */
struct field {
    size_t offset, size;
};

/* Each stands for the function of that name in readers.h. */
enum keyword_reader {
    READ_NOTHING, /* it says nothing alone */
    READ_TYPE,
    READ_PROSE,
    READ_PROPERTIES,
    READ_REQUIRED,
    READ_REFERENCE,
    READ_OTHER_PROPERTIES,
    READ_ITEMS,
    READ_ENUM,
    READ_CONST,
    READ_DEFAULT,
    READ_FORMAT,
    READ_PATTERN,
    READ_BOUND,
    READ_POSITIVE,
    READ_MIN_COUNT,
    READ_MAX_COUNT,
    READ_CONTAINS_COUNT,
    READ_FLAG,
    READ_COMBINATION,
    READ_CHECK,
    READ_CONSEQUENCE,
    READ_PATTERN_PROPERTIES,
    READ_DEPENDENTS,
    READ_PREFIX_ITEMS,
    READ_ADDITIONAL_ITEMS,
    READ_OTHER_ITEMS,
    READ_RECURSIVE_REFERENCE,
    READ_DYNAMIC_REFERENCE,
    READ_EXAMPLES,
    READ_DEPRECATED,
    READ_DISCRIMINATOR,
    READ_DRAFT,
    READ_IDENTIFIER,
    READ_VALUE_NAMES,
    READ_NAMED_VALUES,
    READER_COUNT
};

struct keyword {
    const char *name;
    unsigned flags;
    enum keyword_reader reader;
    struct field fields[2]; /* what it sets; the reader is given the first */
};

/* NULL if there is no such keyword. */
const struct keyword *find_keyword(struct tenon_string name);

/* A name that starts with "x-" or "_" is deliberately no keyword. */
bool is_extension(struct tenon_string name);

/* Suggests nothing for a real keyword. */
struct suggestion suggest_keyword(struct tenon_string name);

/* What took the place of a keyword that ended with draft 03, or NULL. */
const char *successor_of(struct tenon_string name);

/* Of a schema as written: the string that its discriminator names, and its oneOf or anyOf. NULL if none. */
const struct node *discriminating_property(const struct node *schema);
const struct node *branches_of(const struct node *schema);

/* The TENON_JSON_... bits of a type's name, or 0. */
unsigned json_types_named(struct tenon_string name);
void consider_type_names(struct suggestion *suggestion);

/* DRAFT_UNSTATED unless the node is a string that names a draft. */
enum draft draft_named(const struct node *uri);

#endif
