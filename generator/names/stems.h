/* A stem is a tag without its prefix, as the source gives it: a key in $defs, a title, or a path. */
#ifndef GENERATOR_NAMES_STEMS_H
#define GENERATOR_NAMES_STEMS_H

#include "model/model.h"
#include "support/table.h"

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

#endif
