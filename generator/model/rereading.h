/* Bounds on what a parse takes. UNBOUNDED is the most, and arithmetic stops there. */
#ifndef GENERATOR_MODEL_REREADING_H
#define GENERATOR_MODEL_REREADING_H

#include "model/model.h"

static inline uint64_t sum(uint64_t a, uint64_t b)
{
    return a > UNBOUNDED - b ? UNBOUNDED : a + b;
}

static inline uint64_t product(uint64_t a, uint64_t b)
{
    return b && a > UNBOUNDED / b ? UNBOUNDED : a * b;
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline void raise_to(uint64_t *value, uint64_t least)
{
    *value = *value > least ? *value : least;
}

/* Of the budget for reading again, for each byte of a payload. */
uint64_t most_work_per_byte(const struct entry *entry);

#endif
