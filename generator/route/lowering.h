/*
 * The one pass that prints types as JSON Schema, as far as a row of capabilities allows. Each type becomes a
 * draft: keywords that the route takes go into its body, and the rest into words for its description.
 * Each file calls only those that are listed before it, but for the walk.
 */
#ifndef GENERATOR_LOWERING_H
#define GENERATOR_LOWERING_H

#include "route/capabilities.h"
#include "route/dialect.h"
#include "support/table.h"

/* Types within types on the stack. Past this, the rest is a definition that is printed later. */
#define MAX_LOWERING_DEPTH 48

/* Where a type is used. */
struct use {
    const char *path;
    const struct schema *owner;            /* the origin of the type that holds this one */
    const struct annotations *annotations; /* the place's own, or NULL */
    const struct annotations *said;        /* by a schema around the same value, or NULL */
    size_t level;                          /* how many objects hold it */
    bool is_avoidable; /* something optional stands between the enclosing definition and here */
    bool null_is_absence;
    struct site *site; /* the memo's record of the type in this use, if that is at hand */
};

/* A type's entry in $defs, and how far it has been printed. */
struct def {
    const struct type *type;
    struct use use; /* of its first use */
    struct tenon_string key;
    const char *reference; /* NULL until it is referred to */
    const struct node *schema;
    size_t levels; /* of objects within it */
    bool is_open;
};

struct lowering {
    const struct entry *entry;
    struct arena *arena;
    const struct capabilities *capabilities;
    unsigned shapes;
    struct dialect *dialect;

    struct table defs_by_type, keys;
    LIST(struct def *) definitions;
    size_t depth, deepest, deepest_level, size; /* deepest: the greatest depth so far */
    bool is_blocked;                            /* a finding is over a limit */

    /* Some limits count nothing behind a $ref. Past one, lowering starts again with every record there. */
    bool passes_inline_limits, refers_to_records;

    struct memo *memo; /* or NULL */
    struct take *take; /* set while the memo answers for the schemas within a type */
};

struct draft {
    struct lowering *lowering;
    struct arena *arena;
    const struct type *type;
    struct use use;
    struct annotations annotations;
    struct node *body;
    struct node *all_of; /* repeats of keywords that the body has; NULL if there are none */
    struct text words;
};

/* The members of one object in a schema. */
struct record {
    struct node *properties, *required, *ordering;
};

static inline bool can(const struct draft *draft, enum capability capability)
{
    return (draft->lowering->capabilities->can & (unsigned)capability) != 0;
}

/* A draft that is only asked about its place: it has no body. */
static inline struct draft glance_at(struct lowering *lowering, const struct type *type, struct use use)
{
    return (struct draft){.lowering = lowering, .arena = lowering->arena, .type = type, .use = use};
}

static inline bool keeps_findings(const struct lowering *lowering)
{
    return lowering->dialect->route != TENON_ROUTE_NONE && !lowering->dialect->omits_findings;
}

/* findings.c */
void add_finding(const struct draft *draft, enum finding_kind kind, const char *name, const char *keyword,
                 struct span at, const char *format, ...) PRINTF_LIKE(6, 7);

/* plain_value.c */
const struct node *plain_value(struct arena *arena, const struct node *value);

/* offer.c */
/* The root as the model is offered it: without the kinds of value that a missing type lets in. */
const struct type *offered_root(const struct draft *root);
bool omits_typeless(const struct draft *draft, const struct type *type);
bool is_paired(const struct draft *draft, const struct type *type);
bool spills(const struct draft *draft, const struct type *type);
bool has_entries(const struct object_facet *facet);

/* draft.c */

/* Stands for a schema that will not be printed. */
extern const struct node blank_schema;

struct draft open_draft(struct lowering *lowering, const struct type *type, struct use use);
const struct node *close_draft(struct draft *draft);
void put(struct draft *draft, const char *keyword, const struct node *value);
void put_group(struct draft *draft, const struct node *keywords);
void put_types(struct draft *draft, unsigned json_types);
void put_null(struct draft *draft);
void put_alternatives(struct draft *draft, const struct node *schemas);
const struct node *plain_schema(const struct draft *outer, unsigned json_types);
void add_sentence(struct draft *draft, const char *sentence);
/* Says in a sentence what the route cannot be given as a keyword. */
void restate(struct draft *draft, const char *keyword, struct span at, const char *format, ...)
    PRINTF_LIKE(4, 5);
void adopt(struct draft *draft, const struct node *schema);
void allow_null(struct draft *draft);
const struct node *schema_of(struct arena *arena, const char *keyword, const struct node *value);
struct use same_value(const struct draft *draft);
struct use step_into(const struct draft *draft, struct tenon_string step);

/* limits.c */
void reach_level(const struct draft *draft, size_t level);
void check_inlined_size(const struct draft *draft);
void check_totals(const struct draft *root, const struct node *schema);

/* look_alikes.c */
void check_look_alikes(const struct draft *draft);

/* scalars.c */
void put_number_facet(struct draft *draft);
void put_string_facet(struct draft *draft);
/* The keywords are "min" and "max" before the noun, such as "Items"; the unit is for the sentence. */
void put_counts(struct draft *draft, struct count_range range, bool is_supported, const char *noun,
                const char *unit);

/* records.c */
struct record open_record(struct arena *arena);
void add_member(struct draft *draft, struct record *record, struct tenon_string key,
                const struct node *schema, bool required);
void put_record(struct draft *draft, struct record *record);
void close_object(struct draft *draft);
/* {"key": ..., "value": ...}, or without a key, {"value": ...}. */
void put_holder(struct draft *draft, const struct node *key, const struct node *value);

/* values.c */
/* Schemas of the same structure as an array's values, for routes that cannot list them. */
void put_outlines(struct draft *draft, const struct node *values);
void put_values(struct draft *draft);

/* The walk itself, which alone calls in a circle: a type's keywords hold the schemas of further types. */

/* references.c */
const struct node *lower_type(struct lowering *lowering, const struct type *type, struct use use);
const struct node *lower_root(struct lowering *lowering, const struct type *type, struct use use);
/* NULL if nothing was referred to. */
const struct node *lower_definitions(struct lowering *lowering);

/*
 * For a scalar, or a list of them, that is printed in place whatever the entry, unless it lies too deep: how
 * many types within types it is. Else 0.
 */
size_t fixed_height(const struct type *type);

/* The type's keywords; or a $ref with the annotations of its place. */
const struct node *write_in_place(struct lowering *lowering, const struct type *type, struct use use);
const struct node *write_reference(struct lowering *lowering, const struct type *type, struct use use,
                                   const char *reference);

/* memo.c: the same two, from the memo where it has them. */
const struct node *recall_in_place(struct lowering *lowering, const struct type *type, struct use use);
const struct node *recall_reference(struct lowering *lowering, const struct type *type, struct use use,
                                    const char *reference);
const struct node *answer_from_take(const struct lowering *lowering, const struct type *type, struct use use);

/* Its text, emptied. Before that, it forgets all if it has grown too large. */
struct text *ready_memo(struct memo *memo);

/* kinds.c */
void put_keywords(struct draft *draft);

/* objects.c */
void put_object_facet(struct draft *draft);
void put_pairs(struct draft *draft, const struct node *value);
void put_wrapper(struct draft *draft);
struct use entry_use(const struct draft *draft);

/* arrays.c */
void put_array_facet(struct draft *draft);

/* assertions.c */
const char *keyword_as_written(const struct assertion *assertion);
/* Restates a check as a schema after the sentence's start, if that is short. */
void restate_check(struct draft *draft, const char *keyword, struct span at, const char *start,
                   const struct type *check);
void put_assertions(struct draft *draft);

/* answerable.c */
void check_answerable(const struct draft *root);

#endif
