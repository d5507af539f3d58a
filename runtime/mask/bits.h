/* Sets of tokens, and of bytes. */
#ifndef TENON_MASK_BITS_H
#define TENON_MASK_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool has_bit(const uint32_t *set, uint32_t index)
{
    return set[index / 32] >> index % 32 & 1;
}

static inline void set_bit(uint32_t *set, uint32_t index)
{
    set[index / 32] |= UINT32_C(1) << index % 32;
}

static inline void put_bit(uint32_t *set, uint32_t index, bool value)
{
    set[index / 32] = (set[index / 32] & ~(UINT32_C(1) << index % 32)) | (uint32_t)value << index % 32;
}

#define BLOCK_WORDS 8

/* For a size that is whole blocks already. A loop that is known to be so becomes vector instructions. */
static inline size_t in_blocks(size_t words)
{
    return words / BLOCK_WORDS * BLOCK_WORDS;
}

static inline void intersect(uint32_t *restrict set, const uint32_t *restrict other, size_t words)
{
    for (size_t i = 0; i < in_blocks(words); i++)
        set[i] &= other[i];
}

static inline void unite(uint32_t *restrict set, const uint32_t *restrict other, size_t words)
{
    for (size_t i = 0; i < in_blocks(words); i++)
        set[i] |= other[i];
}

struct byte_set {
    uint32_t words[8];
};

static inline void add_bytes(struct byte_set *set, const char *bytes)
{
    for (; *bytes; bytes++)
        set_bit(set->words, (unsigned char)*bytes);
}

#endif
