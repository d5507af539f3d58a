/* The insiders that an automaton takes from a state, worked out by slices and kept for a while. */
#ifndef TENON_MASK_INSIDERS_H
#define TENON_MASK_INSIDERS_H

#include "automaton.h"
#include "vocabulary.h"

#define CACHED_SETS 32

struct cached_insiders {
    const struct automaton *automaton;
    uint32_t state;
    struct room room;
    uint32_t *set; /* NULL until it is first needed */
    uint64_t last_use;
};

/* Starts as zeros. */
struct insider_cache {
    struct cached_insiders entries[CACHED_SETS];
    uint64_t clock;
};

/* Writes a whole set. False without memory. */
bool tenon_find_insiders(struct insider_cache *cache, const struct tenon_vocabulary *vocabulary,
                         const struct automaton *automaton, uint32_t state, struct room room, uint32_t *set);

void tenon_free_insider_cache(struct insider_cache *cache);

#endif
