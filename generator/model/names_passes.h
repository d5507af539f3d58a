/* The passes of name_model, in the order in which they run. */
#ifndef GENERATOR_NAMES_PASSES_H
#define GENERATOR_NAMES_PASSES_H

#include "model/names.h"
#include "model/names_scope.h"

struct namer {
    struct arena *arena;
    struct diagnostics *diagnostics;
    struct model *model;
    const struct table *reserved;
    const char *macro_prefix; /* NAME_ in upper case */
};

/* What each of a union's branches is, in snake case. They need not differ. */
const char **describe_branches(struct arena *arena, const struct type *type);

/* A title that can serve as a name, in snake case, or NULL. */
const char *title_as_name(struct arena *arena, const struct annotations *annotations);

/* "string", "int64" or the like for a type that has no tag of its own, else NULL. */
const char *scalar_name(const struct type *type);

/* The names within one type's struct. */
void name_members(const struct namer *namer, struct type *type);

/* The tags of all structs and enums. Returns the types that have one, each after its first user. */
type_list name_tags(const struct namer *namer);

#endif
