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
    struct arena *arena, *scratch;
    struct diagnostics *diagnostics;
    struct model *model;
    const struct entry *principal; /* or NULL */
    entry_list by_key;             /* the other entries, in an order that the source's has no say in */
    const struct table *reserved;
    const char *macro_prefix; /* NAME_ in upper case */
    struct table fingerprints;
    struct wanted_tags *wanted; /* by a type's index; name_tags fills it, for integers too */
};

static inline struct scope new_scope(const struct namer *namer)
{
    return (struct scope){.arena = namer->scratch, .lasting = namer->arena, .reserved = namer->reserved};
}

/* The suffix of the second tag that a union or a tuple needs beside its own, or NULL. */
static inline const char *companion_of(const struct type *type)
{
    if (type->kind == TYPE_TUPLE && type->array.items)
        return "_rest";
    return type->kind == TYPE_UNION ? "_tag" : NULL;
}

/* Of struct NAME_call and its enum. */
static inline struct claim call_claim(const struct namer *namer)
{
    return (struct claim){.name = arena_printf(namer->arena, "%s_call", namer->model->name),
                          .companion = "_tag"};
}

/* Sets the namer's principal and by_key, and gives each entry its name. */
void name_entries(struct namer *namer);

/* The names within an object's or a tuple's struct. */
void name_members(const struct namer *namer, struct type *type);

/* The holder is the object whose entries the union stores, or NULL. */
void name_branches(struct namer *namer, struct type *type, const struct type *holder);

/* The tags of all structs and enums. */
void name_tags(const struct namer *namer);

/* All that is in capitals: the constants of enums and unions, named integers, and bounds. */
void name_constants(const struct namer *namer);

void name_hooks(const struct namer *namer);

#endif
