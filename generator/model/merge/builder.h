/*
 * Turning schemas into types. A value's place is described by a conjunction of schemas; unions are
 * distributed over it until each branch is one kind of JSON value, which becomes a type. A type's members and
 * items are filled in later, from a queue, so recursion in a schema never becomes recursion here.
 */
#ifndef GENERATOR_BUILDER_H
#define GENERATOR_BUILDER_H

#include "load/definition.h"
#include "model/merge/conjunction.h"
#include "model/type.h"
#include "support/table.h"

struct pending_type {
    struct type *type;
    struct conjunction conjunction;
};

struct builder {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct survey *survey;
    bool open;
    size_t work; /* spent so far, against a limit */

    struct table types; /* by what they are made from */
    LIST(struct pending_type) pending;
    struct type **checks;  /* by their schema's index */
    struct type *anything; /* the check that all values pass */
};

struct builder *builder_new(struct diagnostics *diagnostics, const struct definition *definition);

struct type *new_type(struct builder *builder, enum type_kind kind, unsigned json_types,
                      const struct schema *origin);

/* Whether merging has taken more work than any sensible schema needs. The error is reported by then. */
bool is_exhausted(struct builder *builder, const struct schema *at);

/*
 * Finds the type that was made from the same things, else reserves the place for it. The first to ask decides
 * what the key leaves open, so a type that is asked for in other circumstances is unsettled.
 */
struct type **type_slot(struct builder *builder, const struct text *key, size_t circumstances);

/* check.c */
struct type *check_for(struct builder *builder, const struct schema *schema);

/* Completes a check from the queue. */
void fill_check(struct builder *builder, struct type *check);

/* The value must fit the whole schema. */
void assert_schema(struct builder *builder, struct type *type, const struct schema *schema);

void assert_branches(struct builder *builder, struct type *type, enum tenon_assertion_kind kind,
                     const schema_list *branches);

/* The part's unsettled unions, and its not, if, dependents and contains. */
void assert_conditions(struct builder *builder, struct type *type, const struct part *part);

/* leaf.c */

/* Integers and fractions are one kind. */
bool is_one_kind(unsigned json_types);

/* Leaves null out. Objects and arrays are queued, to have their contents filled in. */
struct type *split_by_json_type(struct builder *builder, const struct conjunction *conjunction,
                                const struct schema *parent);

/* union.c */

/* With must_be_new, the result is shared with nothing, so that the caller may add assertions to it. */
struct type *unite(struct builder *builder, const member_list *branches, const char *keyword,
                   const struct schema *origin, bool must_be_new);

/* Looks for a member whose value tells the union's object branches apart. Their members must be complete. */
void find_discriminator(struct arena *arena, struct type *type);

/* disjoint.c */

/* Only values of these JSON types count. False means "not proven". */
bool are_disjoint(struct survey *survey, const struct conjunction *branches, size_t count,
                  unsigned json_types);

/* shape.c */

/* Never NULL. The parent names and places the type if no schema does. */
struct type *type_for(struct builder *builder, const struct place *place, const struct schema *parent);

/* Fills in what a queued object or array holds. */
void fill_object(struct builder *builder, struct type *type, const struct conjunction *conjunction);
void fill_array(struct builder *builder, struct type *type, const struct conjunction *conjunction);

#endif
