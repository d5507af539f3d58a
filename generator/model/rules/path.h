/* Follows a rule's path through the types, as the runtime will follow it through a value. */
#ifndef GENERATOR_RULES_PATH_H
#define GENERATOR_RULES_PATH_H

#include "model/model.h"

struct selection {
    tenon_steps steps;
    size_t step_count;
    type_list types; /* none is nullable; some may be unions */
    uint64_t most;   /* values, or UNBOUNDED */

    uint64_t most_defaulted; /* values that the defaults of one object can add, or UNBOUNDED */
    size_t widest_default;   /* the most items or members of anything in those defaults */
};

/* These take a node as the author wrote it, and return false after an error. */
bool select_pointer(struct diagnostics *diagnostics, type_list from, const struct node *pointer,
                    struct selection *selection);

/* A member's name, or a pointer. */
bool select_member(struct diagnostics *diagnostics, type_list from, const struct node *name,
                   struct selection *selection);

/* The types, with every union replaced by its branches, and without null. */
type_list flatten_unions(struct arena *arena, type_list types);

/* The types, and all that their values may hold, however deep. */
type_list held_types(struct arena *arena, type_list types);

/* One of those that has no one stored form; NULL if there is none. */
const struct type *find_incomparable(struct arena *arena, type_list types);

/* Such as "an array". */
const char *describe_type(const struct type *type);

#endif
