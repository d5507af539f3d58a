/*
 * The types of a model: the schema after merging and closing. A type accepts a value just if the value has
 * one of its json_types, is one of its values, and meets its facets and assertions. The descriptors and the
 * canonical schema both say exactly that, which is what keeps them equal.
 */
#ifndef GENERATOR_TYPE_H
#define GENERATOR_TYPE_H

#include "load/schema.h"
#include "tenon/gen/descriptor.h"

enum type_kind {
    TYPE_NEVER,
    TYPE_NULL,
    TYPE_BOOLEAN,
    TYPE_INTEGER, /* has both bounds, inclusive and spelt as plain integers */
    TYPE_NUMBER,
    TYPE_STRING,
    TYPE_ENUM,   /* values, all strings; numbers and booleans with values keep their own kinds */
    TYPE_RAW,    /* JSON text; only json_types, values and assertions apply */
    TYPE_OBJECT, /* a record, a map (classes and no members), or both */
    TYPE_ARRAY,  /* items is never NULL */
    TYPE_TUPLE,
    TYPE_NULLABLE, /* null, or inner, which is never null */
    TYPE_UNION,    /* the first branch that accepts; none is ever null, but for a union of key classes */
    TYPE_CHECK     /* stores nothing: a source schema as written, open, with facets of several kinds */
};

struct type;
typedef LIST(struct type *) type_list;

/* An object's member, a tuple's item or a union's branch. */
struct member {
    struct tenon_string key; /* an object's member only */
    struct span at;
    struct type *type; /* NULL, in a check only: required but not declared */
    bool required;
    bool undeclared;                /* only required, or a dependency, names it */
    struct annotations annotations; /* of this place, falling back to those of a schema that it refers to */

    const char *c_name;
    const char *c_flag, *c_null_flag; /* has_NAME and NAME_is_null, or NULL where the struct has none */
    const char *c_tag;                /* a branch's enum constant */
    bool by_pointer;                  /* a nullable member points at the inner value */
    const void *fallback; /* the default, if it is valid and not null: a value of the type, or of its inner */
    uint32_t offset, has_offset, null_offset;
};

typedef LIST(struct member) member_list;

struct string_facet {
    struct count_range length;
    LIST(const struct pattern *) patterns;
    LIST(const struct tenon_format *) formats;
};

struct number_facet {
    struct bound minimum, maximum;               /* at is nowhere if the bound is only the C type's */
    struct bound stated_minimum, stated_maximum; /* an integer's, before rounding: for messages */
    LIST(struct tenon_predicate) predicates;
    unsigned bits; /* of an integer's C type */
    bool is_unsigned;
};

/* patternProperties, or without a pattern, additionalProperties. */
struct key_class {
    const struct pattern *pattern;
    struct type *type;
    bool implicit; /* nobody wrote it: the object is a check, or --open left it open */
};

/* As in JSON Schema, every pattern that matches a key applies, to members too. No class means closed. */
struct object_facet {
    member_list members;
    LIST(struct key_class) classes; /* one without a pattern comes last */
    struct type *names;             /* a check, or NULL */
    struct count_range count;

    /* The one class's type, or a union with a branch for each; NULL with no class. */
    struct type *entry_value;
    const char *c_entry;   /* the tag of an entry's struct */
    const char *c_entries; /* the name of the list of entries */
    uint32_t entries_offset, entry_size, entry_value_offset;
};

struct array_facet {
    member_list prefix;
    struct type *items; /* what follows the prefix; NULL if nothing may */
    bool implicit_items;
    struct count_range count;
    bool unique;
    uint32_t items_offset;
};

struct tag {
    struct tenon_string value;
    size_t branch;
};

struct union_facet {
    member_list branches;
    const char *keyword;               /* "anyOf", "oneOf", "type" or "enum" */
    bool by_key;                       /* an entry's value: the key's class picks the branch */
    struct tenon_string discriminator; /* data is NULL if there is none */
    LIST(struct tag) tags;
    const struct type *restated; /* the named union that gave it all its branches, or NULL */
};

struct assertion {
    enum tenon_assertion_kind kind;
    struct span at;
    type_list operands; /* checks */
    struct tenon_string key;
    struct count_range count;
    bool is_distributed; /* its type is a union of these alternatives */
};

/* A number that the header defines: a member's bound, or a named value of an integer. */
struct macro {
    const char *c_name;
    const char *number;      /* as JSON */
    const struct type *type; /* that it is a bound or a value of */
    const char *meaning;     /* such as "the maximum of total" */
};

struct type {
    size_t index; /* in the model's types */
    enum type_kind kind;
    const struct schema *origin; /* the schema that names and places it; never NULL */
    const struct schema
        *named_origin; /* the origin that it has as a named schema, which it only restates; or NULL */
    struct annotations annotations; /* the origin's, then those of the schemas merged with it */
    bool is_typeless; /* the source names no type, so this holds the values that nothing describes */

    unsigned json_types;
    const struct node *values; /* an array without repeats, or NULL */
    bool is_const;
    struct string_facet string;
    struct number_facet number;
    struct object_facet object;
    struct array_facet array;
    struct union_facet choice;
    struct type *inner;
    LIST(struct assertion) assertions;
    tenon_constraint_set constraints; /* all that the fields above hold */

    size_t use_count;  /* places in the model that refer to it, the root counting as one */
    bool is_recursive; /* it can reach itself */
    bool is_folded;    /* a nullable that needs no struct: only members use it, and keep its flags */
    bool is_empty;     /* known to accept nothing, such as an object that requires a TYPE_NEVER */

    bool is_unsettled; /* under another root of a joint model, it might have come out differently */

    struct type *delegate; /* an equal type, whose descriptor and code serve this one too; or NULL */

    const char *c_name;       /* the tag of its struct or enum, if it has one */
    const char *c_stem;       /* ends the names of its tables, and is unique in the model */
    const char **c_constants; /* an enum's, one for each value */
    LIST(struct macro *) macros;
    LIST(const struct node *) chosen_names; /* the c_name_parts of the places that hold it */
    uint32_t size, alignment;               /* as on a 64-bit target, whatever the host */
};

/* The type whose descriptor and code serve this one. */
static inline struct type *served_by(const struct type *type)
{
    return type->delegate ? type->delegate : (struct type *)type;
}

/* What a member stores: a nullable member keeps its flags in the enclosing struct. */
static inline struct type *member_value_type(const struct member *member)
{
    return member->type->kind == TYPE_NULLABLE ? member->type->inner : member->type;
}

static inline bool pattern_matches(const struct pattern *pattern, struct tenon_string text)
{
    return tenon_pattern_matches(&pattern->automaton, text.data, text.size);
}

static inline bool meets_predicate(const char *number, const struct tenon_predicate *predicate)
{
    return predicate->test(number, strlen(number), predicate->argument);
}

/* Appends the types that this one refers to: those that it stores, then its checks. */
void list_children(struct arena *arena, const struct type *type, type_list *children);

#endif
