/* Decides which types the fast lane reads itself. The engine reads the rest for it. */
#ifndef GENERATOR_LANE_PLAN_H
#define GENERATOR_LANE_PLAN_H

#include "emit/lane/words.h"
#include "model/model.h"

struct lane_step {
    bool is_covered;      /* the lane reaches it and reads it itself; a type with contents has a function */
    bool is_inline;       /* that has a copy for each layout, and no calls for its scalars */
    bool is_merged;       /* into the steps of the one type that holds it */
    bool is_shared;       /* with an equal type, whose struct is another */
    bool takes_no_memory; /* beyond its own place, so that a list of it can grow in place */
    const char *name;     /* ends the names of its functions and tables */
    struct word_table table; /* of an enum, or of many tags or keys; else it has no words */
};

/* A step for each of the model's types. */
const struct lane_step *plan_lane(const struct model *model);

static inline bool has_lane_function(const struct lane_step *steps, const struct type *type)
{
    return steps[type->index].is_covered && type->kind >= TYPE_OBJECT;
}

/* Whether a value's first byte picks the branch, or whether a tag does. */
bool is_picked_by_json_type(const struct type *type, const struct member *branch);
bool is_picked_by_tag(const struct type *type, const struct member *branch);

#endif
