/*
 * Where JSON is written. A piece is written without a test on each byte, once there is room for the largest.
 * Near the end of the caller's buffer, and past it, pieces go to a spare one and are moved or only counted.
 */
#ifndef TENON_VALUE_OUTPUT_H
#define TENON_VALUE_OUTPUT_H

#include "tenon/gen/read.h"

#if TENON_FOR_SPEED && defined(__SSE2__)
#include <emmintrin.h>
#endif

#define TENON_PIECE_BYTES 512

struct tenon_output {
    char *end;       /* of the buffer that the cursor is in */
    char *buffer;    /* the caller's */
    size_t capacity; /* without the byte for the NUL */
    size_t size;     /* of the text before the spare buffer, once that is in use */
    bool uses_spare;
    char spare[TENON_PIECE_BYTES];
};

/* Each function takes the cursor and returns where it goes on; NULL for text that JSON cannot hold. */
char *tenon_open_output(struct tenon_output *out, char *buffer, size_t capacity);

/* Brings the size up to date, and goes on in the spare buffer. */
char *tenon_flush_output(struct tenon_output *out, char *at);

char *tenon_output_bytes(struct tenon_output *out, char *at, const char *bytes, size_t size);
char *tenon_output_any_string(struct tenon_output *out, char *at, struct tenon_string text);

/* The size is at most TENON_PIECE_BYTES. */
TENON_INLINE char *tenon_make_room(struct tenon_output *out, char *at, size_t size)
{
    return TENON_LIKELY((size_t)(out->end - at) >= size) ? at : tenon_flush_output(out, at);
}

/* Not zero if a byte needs an escape, or is past ASCII. */
TENON_INLINE uint64_t tenon_special_bytes(uint64_t word)
{
    return ((word - TENON_EACH_BYTE(0x20)) | ((word ^ TENON_EACH_BYTE('"')) - TENON_EACH_BYTE(1)) |
            ((word ^ TENON_EACH_BYTE('\\')) - TENON_EACH_BYTE(1)) | word) &
           TENON_EACH_BYTE(0x80);
}

TENON_INLINE uint64_t tenon_copy_word(char *copy, const char *text)
{
    uint64_t word;

    memcpy(&word, text, sizeof word);
    memcpy(copy, &word, sizeof word);
    return word;
}

/* Copies 16 bytes. Not zero if any is special. */
TENON_INLINE uint64_t tenon_copy_block(char *copy, const char *text)
{
#if TENON_FOR_SPEED && defined(__SSE2__)
    __m128i block = _mm_loadu_si128((const __m128i *)(const void *)text);
    /* One signed comparison finds control bytes, the quote and all past ASCII, once bit 1 is flipped. */
    __m128i low = _mm_cmplt_epi8(_mm_xor_si128(block, _mm_set1_epi8(2)), _mm_set1_epi8('!'));

    _mm_storeu_si128((__m128i *)(void *)copy, block);
    return (uint64_t)_mm_movemask_epi8(_mm_or_si128(low, _mm_cmpeq_epi8(block, _mm_set1_epi8('\\'))));
#else
    return tenon_special_bytes(tenon_copy_word(copy, text)) |
           tenon_special_bytes(tenon_copy_word(copy + 8, text + 8));
#endif
}

/* Copies a text of 1 to 7 bytes, and returns a word that is made of just its bytes, some of them twice. */
TENON_INLINE uint64_t tenon_copy_short_text(char *copy, const char *text, size_t size)
{
    uint32_t first, last;

    if (size < 4) {
        first = (unsigned char)(copy[0] = text[0]) * UINT32_C(0x01010101);
        last = (unsigned char)(copy[size / 2] = text[size / 2]) * UINT32_C(0x01010100) +
               (unsigned char)(copy[size - 1] = text[size - 1]);
    } else {
        memcpy(&first, text, 4);
        memcpy(&last, text + size - 4, 4);
        memcpy(copy, &first, 4);
        memcpy(copy + size - 4, &last, 4);
    }
    return (uint64_t)first << 32 | last;
}

/* Whether the text is ASCII that needs no escape, as most is. If so, all of it has been copied. */
TENON_INLINE bool tenon_copy_plain_text(char *copy, const char *text, size_t size)
{
    if (size < 8)
        return size == 0 || !tenon_special_bytes(tenon_copy_short_text(copy, text, size));
    if (size < 16)
        return !(tenon_special_bytes(tenon_copy_word(copy, text)) |
                 tenon_special_bytes(tenon_copy_word(copy + size - 8, text + size - 8)));
    for (size_t at = 0; at + 16 < size; at += 16)
        if (tenon_copy_block(copy + at, text + at))
            return false;
    return !tenon_copy_block(copy + size - 16, text + size - 16);
}

/* A copy with no call, for the short texts that keys are. */
TENON_INLINE void tenon_copy_key(char *copy, const char *text, size_t size)
{
    if (size > 16) {
        memcpy(copy, text, size);
    } else if (size >= 8) {
        (void)tenon_copy_word(copy, text);
        (void)tenon_copy_word(copy + size - 8, text + size - 8);
    } else if (size > 0) {
        (void)tenon_copy_short_text(copy, text, size);
    }
}

/* With its quotes, and leaving room for two more bytes. Its data is not NULL unless it is empty. */
TENON_INLINE char *tenon_output_string(struct tenon_output *out, char *at, struct tenon_string text)
{
    if (!TENON_FOR_SPEED || !TENON_LIKELY(text.size + 4 <= (size_t)(out->end - at)) ||
        !TENON_LIKELY(tenon_copy_plain_text(at + 1, text.data, text.size)))
        return tenon_output_any_string(out, at, text);
    at[0] = at[text.size + 1] = '"';
    return at + text.size + 2;
}

#endif
