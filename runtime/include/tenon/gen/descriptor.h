/*
 * The constant tables that describe a schema to the engine. The generator builds them in memory and prints
 * them as C. A zero or NULL field constrains nothing unless its comment says otherwise, so that initialisers
 * name only what matters.
 */
#ifndef TENON_DESCRIPTOR_H
#define TENON_DESCRIPTOR_H

#include "tenon.h"
#include "tenon/gen/constraint.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_type;
struct tenon_pattern;
struct tenon_format;
struct tenon_rules;
struct tenon_lane;
struct tenon_shortcut_table;

/* The engine's own. tenon/gen/readers.h lists the code that descriptors point at. */
struct tenon_walk;
struct tenon_path;
struct tenon_judgement;
struct tenon_array_walk;
struct tenon_flag_reader;
struct tenon_entry_reader;
struct tenon_reshaper;
struct tenon_second_attempt;
struct tenon_rule_runner;

/* Reads a value whose first byte suits the type. Returns what follows it, or NULL to stop the walk. */
typedef char *tenon_walker(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                           const struct tenon_type *type, void *place);

/* Returns whether the walk goes on. */
typedef bool tenon_repeat_checker(struct tenon_walk *walk, const struct tenon_array_walk *array,
                                  const char *end);

/* The JSON types that a value with this first byte can have. */
static inline uint32_t tenon_json_types_of(char first)
{
    if (first == '"')
        return TENON_JSON_STRING;
    if (first <= '9')
        return TENON_JSON_NUMBER;
    if (first == '{' || first == '[')
        return first == '{' ? TENON_JSON_OBJECT : TENON_JSON_ARRAY;
    return first == 'n' ? TENON_JSON_NULL : TENON_JSON_BOOLEAN;
}

/* What a value becomes in C. */
enum tenon_storage {
    TENON_STORE_NOTHING,  /* a check, or struct tenon_nothing */
    TENON_STORE_BOOL,     /* bool */
    TENON_STORE_SIGNED,   /* int8_t to int64_t, by size */
    TENON_STORE_UNSIGNED, /* uint8_t to uint64_t, by size */
    TENON_STORE_DOUBLE,   /* double */
    TENON_STORE_STRING,   /* struct tenon_string */
    TENON_STORE_ENUM,     /* 1 + the index in allowed->strings, in an enum of that size */
    TENON_STORE_RAW,      /* struct tenon_json */
    TENON_STORE_OBJECT,   /* a struct of object->members, and a list of entries if any other key is allowed */
    TENON_STORE_ARRAY,    /* struct tenon_list of array->items */
    TENON_STORE_TUPLE,    /* a struct of array->prefix, and a list of array->items if those are allowed */
    TENON_STORE_NULLABLE, /* a struct of one nullable member: choice->branches[0] */
    TENON_STORE_UNION     /* a tag, 1 + the index in choice->branches, and that branch */
};

/* Every generated list has this layout, with a typed pointer. Access it with memcpy. */
struct tenon_list {
    const void *items;
    size_t count;
};

enum {
    TENON_MEMBER_OPTIONAL = 1 << 0, /* may be absent */
    TENON_MEMBER_NULLABLE = 1 << 1, /* may be null, which its type never sees */
    TENON_MEMBER_POINTER = 1 << 2   /* the struct holds a pointer to the value: NULL if absent or null */
};

/*
 * A place in a struct: an object's member, a tuple's item or a union's branch.
 *
 *   optional   has_x says that it was present
 *   nullable   has_x says that it was not null
 *   both       has_x says that it was present, and x_is_null that it was null
 */
struct tenon_member {
    struct tenon_string key;       /* decoded; for a union's branch, nothing */
    const struct tenon_type *type; /* NULL, in a check only: the key is required but not declared */
    const void *fallback;          /* the bytes at offset when it is absent; NULL for a blank value */
    uint32_t offset, has_offset, null_offset;
    uint32_t flags;
};

/* enum and const. */
struct tenon_allowed {
    const struct tenon_string *strings; /* decoded, in the author's order */
    const uint32_t *string_order;       /* indexes of strings, by size and then by bytes */
    uint32_t string_count;
    const struct tenon_string *others; /* the other values in normal form, by size and then by bytes */
    uint32_t other_count;
    const char *keyword;  /* "enum" or "const" */
    const char *expected; /* the message of a mismatch */
};

struct tenon_string_rules {
    size_t min_length, max_length; /* code points; SIZE_MAX for no maximum */
    const struct tenon_pattern *const *patterns;
    uint32_t pattern_count;
    const struct tenon_format *const *formats;
    uint32_t format_count;
    bool (*matches)(const struct tenon_pattern *, const char *, size_t); /* if it has patterns */
};

struct tenon_bound {
    const char *text; /* an exact JSON number; NULL for no bound */
    bool exclusive;
};

struct tenon_number_rules {
    /* Stored integers: the inclusive range of the bounds and the C type together, as two's complement. */
    uint64_t lowest_integer, highest_integer;
    /* Stored doubles: the nearest doubles to the bounds, or -DBL_MAX and DBL_MAX. */
    double lowest, highest;
    /* A stored integer always has both, so that a message can name the C type's range. */
    struct tenon_bound minimum, maximum;
    const struct tenon_predicate *predicates;
    uint32_t predicate_count;
};

/* Keys that are not members: those that match a pattern, or without one, those that match none. */
struct tenon_key_class {
    const struct tenon_pattern *pattern;
    const struct tenon_type *type;
};

/* What a member is called under TENON_SHAPE_ALIASES. It is never shorter than the key that it stands for. */
struct tenon_key_alias {
    struct tenon_string name;
    struct tenon_string quoted_key; /* the member's own, as JSON */
    uint32_t member;
};

/* A key of this size can be compared anywhere in a padded text. */
#define TENON_LONGEST_PLAIN_KEY 60

/*
 * As in JSON Schema, a key's value must fit its member and every class whose pattern matches. The member
 * stores it; else the first class does, in an entry. A key with neither member nor class is unknown.
 */
struct tenon_object_rules {
    const struct tenon_member *members; /* in the author's order */
    const uint32_t *member_order;       /* indexes of members, by key size and then by bytes */
    uint32_t member_count;
    const struct tenon_key_class *classes; /* one without a pattern comes last */
    uint32_t class_count;
    const struct tenon_type *names; /* propertyNames */
    size_t min_count, max_count;    /* SIZE_MAX for no maximum */

    /* An entry is a struct tenon_string, then the value. With several classes the value is a union that has
     * a branch for each, in their order. */
    const struct tenon_type *entry_value;
    uint32_t entries_offset, entry_size, entry_value_offset;

    uint32_t required_count; /* of the members */
    bool has_plain_keys;     /* no member's key needs an escape, or is longer than TENON_LONGEST_PLAIN_KEY */

    uint32_t alias_count;
    const struct tenon_key_alias *aliases; /* by the name's size and then by its bytes */

    const struct tenon_flag_reader *flag_reader;   /* if a member has flags */
    const struct tenon_entry_reader *entry_reader; /* if it has classes, names or a bound on its count */
};

struct tenon_array_rules {
    const struct tenon_member *prefix; /* prefixItems; those from min_count on are optional */
    uint32_t prefix_count;
    const struct tenon_type *items; /* what follows the prefix; NULL if nothing may */
    uint32_t items_offset;          /* of the list, in a tuple */
    size_t min_count, max_count;    /* SIZE_MAX for no maximum */
    bool unique;
    tenon_repeat_checker *check_repeats; /* if unique */
};

/* The value of a discriminator, and the only object branch that can have it. */
struct tenon_tag {
    struct tenon_string value; /* decoded */
    uint32_t branch;
};

/* The first branch that accepts the value stores it. The tag stands at offset 0. */
struct tenon_choice {
    const struct tenon_member *branches;
    uint32_t branch_count;
    uint32_t tag_size;
    const char *keyword; /* "anyOf", "oneOf", "type" or "enum" */

    /* If every object branch has this member, with strings of its own. It may be optional in some. */
    struct tenon_string discriminator;
    const struct tenon_tag *tags; /* by size and then by bytes */
    uint32_t tag_count;
    const char *expected_tags; /* the message of a mismatch */
};

enum tenon_assertion_kind {
    TENON_ASSERT_ALL_OF,
    TENON_ASSERT_ANY_OF,
    TENON_ASSERT_ONE_OF,
    TENON_ASSERT_NOT,
    TENON_ASSERT_IF,                     /* three operands: if, then, else */
    TENON_ASSERT_DEPENDENT,              /* an object that has key fits the operand */
    TENON_ASSERT_CONTAINS,               /* min_count to max_count items of an array fit the operand */
    TENON_ASSERT_UNEVALUATED_PROPERTIES, /* only in a check */
    TENON_ASSERT_UNEVALUATED_ITEMS       /* only in a check */
};

/* A keyword that is checked over the value's text and stores nothing. Its operands are checks. */
struct tenon_assertion {
    enum tenon_assertion_kind kind;
    const struct tenon_type *const *operands;
    uint32_t operand_count;
    struct tenon_string key;
    size_t min_count, max_count; /* SIZE_MAX for no maximum */
    bool is_distributed;         /* the type is a union of these alternatives, so a value of it fits one */
};

/*
 * A stored type has one storage and the rules that go with it: number, string, object and array are never
 * NULL for their storage. A check stores nothing, has size 0 and follows JSON Schema to the letter: it may
 * have rules for several kinds of value, and no C type limits its numbers.
 */
struct tenon_type {
    enum tenon_storage storage;
    uint8_t shortcut; /* enum tenon_shortcut */
    /* In a check, the class without a pattern or the items were not written: they leave values unevaluated.
     */
    bool implicit_properties, implicit_items;
    uint32_t json_types; /* TENON_JSON_...; 0 accepts nothing */
    uint32_t size;
    const struct tenon_allowed *allowed;
    const struct tenon_string_rules *string;
    const struct tenon_number_rules *number;
    const struct tenon_object_rules *object;
    const struct tenon_array_rules *array;
    const struct tenon_choice *choice;
    const struct tenon_assertion *assertions;
    uint32_t assertion_count;
    uint32_t serial;                  /* tells a root, a check or a union from the others of its module */
    tenon_constraint_set constraints; /* all that the fields above hold */
    const struct tenon_shortcut_table *table;
    tenon_walker *walk;
};

/* fixed + per_byte * the payload's size */
struct tenon_memory_line {
    uint64_t fixed, per_byte;
};

/* What one parse can need, beyond the copy of the payload and its violations. */
struct tenon_memory_needs {
    struct tenon_memory_line by_text, by_schema; /* each is enough */
    uint64_t work_per_byte; /* at most; where the work can run out, a second attempt needs more */
    uint64_t most; /* beyond the copy alone, for the largest payload; 0 if the schema sets no bound */
};

/*
 * How a definition is read and its payloads are judged. A release that changes a digest or a verdict starts
 * an edition. An earlier one serves only to replay the receipts that were made under it.
 */
enum tenon_edition {
    TENON_EDITION_LATEST,
    TENON_EDITION_1
};

struct tenon_definition {
    const char *name;
    const char *contract_id;
    const char *validator_release; /* names the definition's version */
    const char *schema_sha256;     /* of the canonical schema */
    const char *rules_sha256;      /* of the declared rules, also if there are none */
    const struct tenon_type *root; /* lies at offset 0 of the output */
    size_t size;                   /* of the output; 0 to store nothing, where nothing judges the value */
    size_t max_output_bytes;
    size_t max_text_bytes; /* 0 for no limit */
    uint32_t max_depth;
    bool rejects_control_characters;
    enum tenon_edition edition;
    struct tenon_memory_needs memory;
    const struct tenon_rules *rules; /* NULL if none are declared */
    void (*check)(const void *value,
                  struct tenon_check *check); /* NAME_check; NULL if hooks are not linked */
    char *(*lane)(struct tenon_lane *lane, char *at, size_t depth, void *out); /* NULL with --small */

    /* Each is NULL if the definition cannot need it. */
    const struct tenon_reshaper *reshaper;                   /* for a dialect's shapes beyond nulls */
    const struct tenon_second_attempt *second_attempt;       /* once the work has run out */
    void (*vet_defaults)(struct tenon_judgement *judgement); /* against a parser's limit on text */
    const struct tenon_rule_runner *rule_runner;
};

/* What NAME_parse, NAME_write and NAME_memory_bound forward to. */
TENON_NODISCARD enum tenon_status tenon_parse(const struct tenon_definition *definition,
                                              struct tenon_parser *parser, const char *json, size_t size,
                                              void *out);

/* The same without the lane, which a source that has none calls, so as not to carry the code that runs one.
 */
TENON_NODISCARD enum tenon_status tenon_parse_by_engine(const struct tenon_definition *definition,
                                                        struct tenon_parser *parser, const char *json,
                                                        size_t size, void *out);

/* Writes compact JSON and a NUL. *size is the text's, without the NUL, also when the buffer is too small. */
TENON_NODISCARD enum tenon_write_status tenon_write(const struct tenon_type *type, const void *value,
                                                    char *buffer, size_t capacity, size_t *size);

size_t tenon_memory_bound(const struct tenon_definition *definition, size_t size);

#ifdef __cplusplus
}
#endif

#endif
