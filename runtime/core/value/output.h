/* Puts bytes and strings into the output. */
#ifndef TENON_VALUE_OUTPUT_H
#define TENON_VALUE_OUTPUT_H

#include "tenon/gen/output.h"

#if TENON_FOR_SPEED && defined(__SSE2__)
#include <emmintrin.h>
#endif

/* Each function takes the cursor and returns where it goes on; NULL for text that JSON cannot hold. */
char *tenon_open_output(struct tenon_output *out, char *buffer, size_t capacity);

char *tenon_output_bytes(struct tenon_output *out, char *at, const char *bytes, size_t size);
char *tenon_output_any_string(struct tenon_output *out, char *at, struct tenon_string text);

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

#if TENON_FOR_SPEED && defined(__SSE2__)
/* One signed difference finds control bytes, the quote and all past ASCII, once bit 1 is flipped. */
TENON_INLINE uint64_t tenon_special_in_block(__m128i block)
{
    __m128i low = _mm_subs_epi8(_mm_xor_si128(block, _mm_set1_epi8(2)), _mm_set1_epi8('!'));

    return (uint64_t)_mm_movemask_epi8(_mm_or_si128(low, _mm_cmpeq_epi8(block, _mm_set1_epi8('\\'))));
}
#endif

/* Copies the eight bytes at each offset. Not zero if any is special. */
TENON_INLINE uint64_t tenon_copy_words(char *copy, const char *text, size_t first, size_t second)
{
    uint64_t a = tenon_copy_word(copy + first, text + first),
             b = tenon_copy_word(copy + second, text + second);

#if TENON_FOR_SPEED && defined(__SSE2__)
    return tenon_special_in_block(_mm_set_epi64x((long long)a, (long long)b));
#else
    return tenon_special_bytes(a) | tenon_special_bytes(b);
#endif
}

/* The same for 16 bytes in a row. */
TENON_INLINE uint64_t tenon_copy_block(char *copy, const char *text, size_t offset)
{
#if TENON_FOR_SPEED && defined(__SSE2__)
    __m128i block = _mm_loadu_si128((const __m128i *)(const void *)(text + offset));

    _mm_storeu_si128((__m128i *)(void *)(copy + offset), block);
    return tenon_special_in_block(block);
#else
    return tenon_copy_words(copy, text, offset, offset + 8);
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
    /* No branch foresees a size, so pieces that may overlap cover many sizes alike. */
    if (size <= 32) {
        size_t second = size < 16 ? size - 8 : 8;

        return !(tenon_copy_words(copy, text, 0, size - 8) |
                 tenon_copy_words(copy, text, second, size - 8 - second));
    }
    for (size_t at = 0; at + 32 < size; at += 32)
        if (tenon_copy_block(copy, text, at) | tenon_copy_block(copy, text, at + 16))
            return false;
    return !(tenon_copy_block(copy, text, size - 32) | tenon_copy_block(copy, text, size - 16));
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

/* These two add the quotes, and leave room for two more bytes. The first gives NULL unless all is plain. */
TENON_INLINE char *tenon_output_plain_string(const struct tenon_output *out, char *at,
                                             struct tenon_string text)
{
    if (!TENON_FOR_SPEED || !TENON_LIKELY(text.data && text.size + 4 <= (size_t)(out->end - at)) ||
        !TENON_LIKELY(tenon_copy_plain_text(at + 1, text.data, text.size)))
        return NULL;
    at[0] = at[text.size + 1] = '"';
    return at + text.size + 2;
}

TENON_INLINE char *tenon_output_string(struct tenon_output *out, char *at, struct tenon_string text)
{
    char *end = tenon_output_plain_string(out, at, text);

    return TENON_LIKELY(end) ? end : tenon_output_any_string(out, at, text);
}

#endif
