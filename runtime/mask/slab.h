/* The memory of a masker's cursors. A full slab stays as it is, since earlier cursors point into it. */
#ifndef TENON_MASK_SLAB_H
#define TENON_MASK_SLAB_H

#include "cursor.h"

struct slab {
    struct slab *next; /* NULL, or twice as large */
    size_t size;
    max_align_t bytes[];
};

/* NULL without memory. */
struct slab *tenon_new_slab(size_t size);

/* With all that follow it. */
void tenon_free_slabs(struct slab *slab);

/* Gives the cursor the whole of the next slab. NULL, and no change, without memory. */
struct slab *tenon_move_to_next_slab(struct slab *slab, struct cursor *cursor);

#endif
