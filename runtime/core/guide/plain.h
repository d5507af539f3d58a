/* Runs of plain characters: printable ASCII but for the quote and the backslash. */
#ifndef TENON_GUIDE_PLAIN_H
#define TENON_GUIDE_PLAIN_H

#include "tenon/gen/read.h"

#ifdef __SSE2__
#include <emmintrin.h>

#define TENON_PLAIN_BLOCK 16
#define TENON_PLAIN_BITS_PER_BYTE 1

TENON_INLINE uint64_t tenon_unplain_bytes(const char *block)
{
    __m128i bytes = _mm_loadu_si128((const __m128i *)(const void *)block);
    /* Adding one leaves just the printable characters above the space, as signed bytes. */
    __m128i unprintable = _mm_cmpgt_epi8(_mm_set1_epi8(' ' + 1), _mm_add_epi8(bytes, _mm_set1_epi8(1)));
    __m128i special =
        _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));

    return (unsigned)_mm_movemask_epi8(_mm_or_si128(unprintable, special));
}
#else
#define TENON_PLAIN_BLOCK 8
#define TENON_PLAIN_BITS_PER_BYTE 8

/* It is exact up to the first. */
TENON_INLINE uint64_t tenon_unplain_bytes(const char *block)
{
    uint64_t word = tenon_word_at(block), ones = TENON_EACH_BYTE(1);

    /* Flipping one bit puts the quote just above the control characters. */
    return (((word ^ TENON_EACH_BYTE(2)) - TENON_EACH_BYTE(0x21)) | ((word ^ TENON_EACH_BYTE('\\')) - ones) |
            (word + ones) | word) &
           TENON_EACH_BYTE(0x80);
}
#endif

/* The first byte from there on that is not plain, or else some place past the end. */
TENON_INLINE const char *tenon_plain_end(const char *at, const char *end)
{
    uint64_t stops;

    while (!(stops = tenon_unplain_bytes(at)))
        if ((at += TENON_PLAIN_BLOCK) > end)
            return at;
    return at + tenon_lowest_bit(stops) / TENON_PLAIN_BITS_PER_BYTE;
}

#endif
