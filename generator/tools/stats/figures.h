/* Numbers as people read them. */
#ifndef GENERATOR_FIGURES_H
#define GENERATOR_FIGURES_H

#include <stdint.h>

#include "support/arena.h"

/* 0 if the whole is. */
double share_of(uint64_t part, uint64_t whole);

const char *spell_count(struct arena *arena, uint64_t count);

/* Such as "1 ask" or "2 asks". */
const char *spell_amount(struct arena *arena, uint64_t count, const char *noun);

/* Never 0% or 100% unless it is exactly that. */
const char *spell_share(struct arena *arena, uint64_t part, uint64_t whole);
const char *spell_duration(struct arena *arena, uint64_t ns);

#endif
