/* Decides which types the fast lane reads itself. The engine reads the rest for it. */
#ifndef GENERATOR_LANE_PLAN_H
#define GENERATOR_LANE_PLAN_H

#include "model/model.h"

/* A hash table of keys, tags or an enum's values, as struct tenon_words reads it. */
struct word_table {
    const struct tenon_string *words;
    size_t word_count;
    const uint32_t *slots;
    size_t slot_count;
    uint32_t multiplier, shift;
};

struct lane_step {
    bool is_covered;      /* the lane reaches it and reads it itself; a type with contents has a function */
    bool makes_calls;     /* its function calls for its scalars, and does not hold their readers inline */
    bool takes_no_memory; /* beyond its own place, so that a list of it can grow in place */
    struct word_table table; /* of an enum, a tagged union or a large record; else it has no words */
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
