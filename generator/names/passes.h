/* The passes of name_model, in the order in which they run. */
#ifndef GENERATOR_NAMES_PASSES_H
#define GENERATOR_NAMES_PASSES_H

#include "model/model.h"
#include "model/type.h"
#include "names/c_types.h"
#include "names/scope.h"
#include "support/table.h"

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

/* Once the tags are known, this finds the entries whose names can be second tags. */
void find_second_tags(const struct namer *namer);

/* Whether an entry or a type has a function or an object of that name. */
bool is_function_name(const struct model *model, const char *c_name);

void name_hooks(const struct namer *namer);

/* chosen.c */

/* The word chosen for the type's tag, or NULL. */
const struct node *chosen_tag(const struct type *type);

/* What is chosen for its "values" or its "branches", as one object. */
const struct node *chosen_parts(struct arena *arena, const struct type *type, const char *parts);

/* Seizes the claim's name, or reports an error at the choice. Returns the name. */
const char *take_chosen(struct diagnostics *diagnostics, struct scope *scope, struct claim claim,
                        const struct node *choice);

/* The same for a member or a branch, which must not be spelt like a macro with that prefix. */
const char *take_chosen_member(struct diagnostics *diagnostics, struct scope *scope,
                               const struct node *choice, const char *macro_prefix);

/* stems.c */
struct stems {
    struct arena *arena;
    struct table by_schema;
    struct table branch_names; /* schema of a branch -> the branch's name */
};

/* The model's entries and branches have their names. */
struct stems find_stems(const struct model *model);

/* The principal root's is empty. */
const char *stem_of(struct stems *stems, const struct schema *schema);

/* The schema itself, or if it adds no word of its own, the one whose stem it shares. */
const struct schema *namesake_of(const struct stems *stems, const struct schema *schema);

/* Keeps the last words of a long path, which say the most, and a hash of it all. */
const char *shortened(struct arena *arena, const char *stem);

/* The stems of the tables in the source. */
void name_tables(const struct namer *namer);

#endif
