/* The free part of the caller's memory. Results grow from the low end, scratch from the high end. */
#ifndef TENON_MEMORY_H
#define TENON_MEMORY_H

#include "tenon.h"

#define TENON_ALIGNMENT 8

/* The memo of a second attempt takes this, and a byte for each byte of the payload. */
#define TENON_MEMO_FIXED 8192

/* Both ends are always aligned. Scratch is given back by restoring high. */
struct tenon_memory {
    unsigned char *low, *high;
};

/* What lies between two offsets into a parser's memory, with its ends aligned. */
static inline struct tenon_memory tenon_memory_between(unsigned char *base, size_t low, size_t high)
{
    struct tenon_memory memory = {base, base};

    low += (0 - ((uintptr_t)base + low)) % TENON_ALIGNMENT;
    if (low < high) {
        memory.low += low;
        memory.high = memory.low + (high - low) / TENON_ALIGNMENT * TENON_ALIGNMENT;
    }
    return memory;
}

static inline size_t tenon_aligned(size_t size)
{
    return (size + (TENON_ALIGNMENT - 1)) & ~(size_t)(TENON_ALIGNMENT - 1);
}

/* NULL if it does not fit. */
static inline void *tenon_keep(struct tenon_memory *memory, size_t size)
{
    unsigned char *block = memory->low;

    if (size > (size_t)(memory->high - block))
        return NULL;
    memory->low += tenon_aligned(size);
    return block;
}

/* NULL if it does not fit. */
static inline void *tenon_scratch(struct tenon_memory *memory, size_t size)
{
    if (size > (size_t)(memory->high - memory->low))
        return NULL;
    memory->high -= tenon_aligned(size);
    return memory->high;
}

#endif
