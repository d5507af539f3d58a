#include "slab.h"

#include <stdlib.h>

struct slab *tenon_new_slab(size_t size)
{
    struct slab *slab = malloc(sizeof *slab + size);

    if (slab) {
        slab->next = NULL;
        slab->size = size;
    }
    return slab;
}

void tenon_free_slabs(struct slab *slab)
{
    for (struct slab *next; slab; slab = next) {
        next = slab->next;
        free(slab);
    }
}

/* Outermost first, downwards from the top, which moves. Returns the level's copy. */
static struct tenon_level *copy_levels(const struct tenon_level *level, unsigned char **top)
{
    struct tenon_level *outer = level->outer ? copy_levels(level->outer, top) : NULL, *copy;
    size_t size = level->below + sizeof *level;

    *top -= tenon_aligned(size);
    memcpy(*top, (const unsigned char *)level - level->below, size);
    copy = (struct tenon_level *)(void *)(*top + level->below);
    copy->outer = outer;
    return copy;
}

/* A guide tells frozen levels by their addresses, so those go along. Facts and strands stay behind. */
struct slab *tenon_move_to_next_slab(struct slab *slab, struct cursor *cursor)
{
    if (!slab->next && slab->size <= SIZE_MAX / 4)
        slab->next = tenon_new_slab(2 * slab->size);
    if (!slab->next)
        return NULL;
    cursor->guide.frozen = (unsigned char *)slab->next->bytes + slab->next->size;
    cursor->guide.level = copy_levels(cursor->guide.level, &cursor->guide.frozen);
    return slab->next;
}
