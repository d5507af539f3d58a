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

/* Finds the type that was made from the same things, else reserves the place for it. */
struct type **type_slot(struct builder *builder, const struct text *key);

#endif
