/* Words that the schema knows, found in padded text: keys, tags and the values of enums. None has escapes. */
#ifndef TENON_GEN_WORDS_H
#define TENON_GEN_WORDS_H

#include "tenon/gen/read.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TENON_WORD_PADDING "\0\0\0\0\0\0\0"

/* A literal as the two arguments that tenon_stands_at takes for it. */
#define TENON_PADDED(literal) literal TENON_WORD_PADDING, sizeof(literal) - 1

/* The first bytes, up to eight, and nothing of what follows them. */
TENON_INLINE uint64_t tenon_first_bytes(const char *at, size_t size)
{
    return tenon_word_at(at) << (64 - 8 * (size < 8 ? size : 8));
}

TENON_INLINE uint64_t tenon_last_bytes(const char *at, size_t size)
{
    return tenon_first_bytes(at + size - (size < 8 ? size : 8), size);
}

TENON_INLINE bool tenon_same_four(const char *a, const char *b)
{
    return (uint32_t)tenon_word_at(a) == (uint32_t)tenon_word_at(b);
}

/* For a constant, this is a comparison or two. It reads on only while the text matches. */
TENON_INLINE bool tenon_stands_at(const char *at, const char *word, size_t size)
{
    if (size < 4)
        return (uint32_t)(tenon_word_at(at) ^ tenon_word_at(word)) << (32 - 8 * size) == 0;
    if (!TENON_LIKELY(size < 8 ? tenon_same_four(at, word) : tenon_word_at(at) == tenon_word_at(word)))
        return false;
    if (size <= 12)
        return size == 8 || tenon_same_four(at + size - 4, word + size - 4);
    return (size <= 16 || tenon_word_at(at + 8) == tenon_word_at(word + 8)) &&
           (size <= 24 || strncmp(at, word, size - 8) == 0) &&
           tenon_word_at(at + size - 8) == tenon_word_at(word + size - 8);
}

/* Any words: a hash table with linear probing, in which a slot holds 1 + the index of a word. */

/* A word with the quote that closes it. */
struct tenon_word {
    const char *text;
    size_t size;
};

#define TENON_WORD(literal)        \
    {                              \
        TENON_PADDED(literal "\"") \
    }

struct tenon_words {
    const struct tenon_word *words;
    const uint16_t *slots;
    uint32_t multiplier, shift;
};

TENON_INLINE size_t tenon_scatter(uint64_t bits, uint32_t multiplier, uint32_t shift)
{
    return (size_t)(bits * (multiplier * UINT64_C(0x9e3779b97f4a7c15)) >> shift);
}

TENON_INLINE size_t tenon_word_slot(const char *at, size_t size, uint32_t multiplier, uint32_t shift)
{
    uint64_t mixed = tenon_first_bytes(at, size) * 3 + tenon_last_bytes(at, size);

    return tenon_scatter((mixed ^ mixed >> 32) + size, multiplier, shift);
}

/* Whether the word stands there. No branch depends on its size, up to 16 bytes. */
TENON_INLINE bool tenon_is_word(const char *at, const struct tenon_word *word)
{
    size_t part = word->size < 8 ? word->size : 8, last = word->size - part;
    uint64_t others = (tenon_word_at(at) ^ tenon_word_at(word->text)) |
                      (tenon_word_at(at + last) ^ tenon_word_at(word->text + last));

    for (size_t done = 8; !TENON_LIKELY(done >= last); done += 8)
        others |= tenon_word_at(at + done) ^ tenon_word_at(word->text + done);
    return !(others << (0 - 8 * part) % 64);
}

/* 1 + the index of the word that stands there, or 0. The size reaches to the next stop, and counts it. */
TENON_INLINE uint32_t tenon_look_up_word(const char *at, size_t size, const struct tenon_words *table)
{
    const uint16_t *slot = table->slots + tenon_word_slot(at, size, table->multiplier, table->shift);

    for (; *slot; slot++) {
        const struct tenon_word *word = &table->words[*slot - 1], same_size = {word->text, size};

        if (TENON_LIKELY(word->size == size && tenon_is_word(at, &same_size)))
            break;
    }
    return *slot;
}

/*
 * A few short words that differ in their first bytes: a perfect hash of those bytes, so that neither the end
 * of the string nor a branch is needed to tell which one it is.
 */

#define TENON_LONGEST_SHORT_WORD 15

struct tenon_short_word {
    char text[30];       /* with the quote that closes it; the rest makes the row's size a power of two */
    uint8_t size, value; /* 0 in an empty row */
};

#define TENON_SHORT_WORD(literal, value)     \
    {                                        \
        literal "\"", sizeof(literal), value \
    }
#define TENON_NO_WORD \
    {                 \
        "", 0, 0      \
    }

struct tenon_short_words {
    const struct tenon_short_word *rows;
    uint32_t hashed_size, longest, multiplier, shift; /* the two sizes count the closing quote */
};

TENON_INLINE size_t tenon_short_word_row(const char *at, const struct tenon_short_words *table)
{
    return tenon_scatter(tenon_word_at(at) & UINT64_MAX >> (64 - 8 * table->hashed_size) % 64,
                         table->multiplier, table->shift);
}

/* Whether the row's word stands there. */
TENON_INLINE bool tenon_is_short_word(const char *at, const struct tenon_short_word *row, size_t longest)
{
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    const char *mask = (const char *)ones_then_zeros + 16 - row->size;

    return (tenon_word_at(at) & tenon_word_at(mask)) == tenon_word_at(row->text) &&
           (longest <= 8 ||
            (tenon_word_at(at + 8) & tenon_word_at(mask + 8)) == tenon_word_at(row->text + 8));
}

#ifdef __cplusplus
}
#endif

#endif
