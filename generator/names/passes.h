/* The passes of name_model, in the order in which they run. */
#ifndef GENERATOR_NAMES_PASSES_H
#define GENERATOR_NAMES_PASSES_H

#include "names/c_types.h"
#include "names/scope.h"

/* The tags that a type has staked. What is named after the type stakes both, whichever it got. */
struct wanted_tags {
    const char *by_source, *by_path;
};

struct namer {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct model *model;
    const struct entry *principal; /* the entry that has the model's own name */
    const struct table *reserved;
    const char *macro_prefix; /* NAME_ in upper case */
    struct table fingerprints;
    struct wanted_tags *wanted; /* by a type's index; name_tags fills it, for integers too */
};

/* The names within an object's or a tuple's struct. */
void name_members(const struct namer *namer, struct type *type);

/* The holder is the object whose entries the union stores, or NULL. */
void name_branches(struct namer *namer, struct type *type, const struct type *holder);

/* The tags of all structs and enums. */
void name_tags(const struct namer *namer);

/* All that is in capitals: the constants of enums and unions, named integers, and bounds. */
void name_constants(const struct namer *namer);

void name_hooks(const struct namer *namer, const struct entry *entry);

#endif
