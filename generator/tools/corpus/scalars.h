/* Strings and numbers near a type's constraints. They are candidates: the caller audits them. */
#ifndef GENERATOR_SCALARS_H
#define GENERATOR_SCALARS_H

#include "model/type.h"
#include "tools/corpus/trail.h"

struct text_wish {
    struct count_range length;
    const struct pattern *failing; /* one of the facet's, or NULL */
    size_t draws;                  /* how many to draw from the patterns, of growing lengths */
};

node_list string_candidates(struct arena *arena, const struct string_facet *string, struct text_wish wish,
                            uint64_t *random);

/* Plain values first, then those at and around the bounds. */
node_list number_candidates(struct arena *arena, const struct type *type);
const struct node *random_number(struct arena *arena, const struct type *type, uint64_t *random);

/* Ever further from the bound, on the side that the direction gives, and then the other side's nearest. */
node_list numbers_near(struct arena *arena, const struct type *type, const struct bound *bound,
                       int direction);

/* Values like this string, number or boolean, but not equal to it. */
node_list near_misses(struct arena *arena, const struct node *value);

#endif
