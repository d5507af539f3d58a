/* Fills a mask with the text tokens that a cursor can take. */
#ifndef TENON_MASK_FILL_H
#define TENON_MASK_FILL_H

#include "insiders.h"
#include "walk.h"

enum {
    SET_UNION,
    SET_READING,
    SET_AUTOMATON,
    SCRATCH_SETS
};

/* What one masker keeps between masks. Starts as zeros. */
struct fill_memory {
    struct insider_cache insiders;
    uint32_t *sets;       /* SCRATCH_SETS of them */
    uint64_t *signatures; /* one for each head */
};

/* Sets the ground's lacks_memory if the mask is not whole. */
void tenon_fill(struct fill_memory *memory, const struct filling *filling, const struct cursor *cursor);

void tenon_free_fill_memory(struct fill_memory *memory);

#endif
