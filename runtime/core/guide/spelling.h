/* Readings of strings and keys, a character at a time. */
#ifndef TENON_SPELLING_H
#define TENON_SPELLING_H

#include "guide/level.h"

/* The top bit of each byte that is not plain, exactly up to the first. Plain is printable ASCII but " and \.
 */
TENON_INLINE uint64_t tenon_unplain_bytes(uint64_t word)
{
    uint64_t ones = TENON_EACH_BYTE(1);

    /* Flipping one bit puts the quote just above the control characters. */
    return (((word ^ TENON_EACH_BYTE(2)) - TENON_EACH_BYTE(0x21)) | ((word ^ TENON_EACH_BYTE('\\')) - ones) |
            (word + ones) | word) &
           TENON_EACH_BYTE(0x80);
}

/* The first byte from there on that is not plain, or else any place from the end on. */
TENON_INLINE uint32_t tenon_plain_end(const char *text, uint32_t at, uint32_t end)
{
    uint64_t stops;

    while (!(stops = tenon_unplain_bytes(tenon_word_at(text + at))))
        if ((at += 8) >= end)
            return at;
    return at + (uint32_t)tenon_lowest_bit(stops) / 8;
}

/* Readies the innermost level, a new one, for its first character. */
bool tenon_begin_string(struct tenon_guide *guide);

/* Takes the last byte, which is in a string and does not close it. */
bool tenon_spell(struct tenon_guide *guide);

/* Takes the quote that closes a value. */
bool tenon_end_string(struct tenon_guide *guide);

/* So far, in code points. */
static inline uint32_t tenon_string_length(const struct tenon_guide *guide)
{
    return guide->character - guide->level->start - 1 - guide->surplus_length;
}

#endif
