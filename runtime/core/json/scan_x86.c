/*
 * The SSE2, AVX2 and AVX-512 kernels. Each function names its own instruction set, so no compiler flag is
 * needed. Flipping bit 1 of a byte puts the quote just after the control bytes, and one test finds both.
 */
#include "json/scan_kernel.h"

#ifdef TENON_HAS_SSE2
#include <emmintrin.h>

static inline __m128i sse2_load(const void *bytes)
{
    return _mm_loadu_si128((const __m128i *)bytes);
}

static inline __m128i sse2_each(int byte)
{
    return _mm_set1_epi8((char)byte);
}

static inline __m128i sse2_equal(__m128i bytes, int byte)
{
    return _mm_cmpeq_epi8(bytes, sse2_each(byte));
}

static inline uint64_t sse2_copy(__m128i bytes, char *to)
{
    __m128i low = _mm_subs_epu8(sse2_each(0x80 + 0x20), _mm_xor_si128(bytes, sse2_each(2)));

    _mm_storeu_si128((__m128i *)(void *)to, bytes);
    return (uint32_t)_mm_movemask_epi8(_mm_or_si128(low, sse2_equal(bytes, '\\')));
}

static inline uint64_t sse2_copy_block(const char *from, char *to, void *all_bytes)
{
    __m128i a = sse2_load(from), b = sse2_load(from + 16), c = sse2_load(from + 32), d = sse2_load(from + 48);
    __m128i *all = (__m128i *)all_bytes;

    *all = _mm_or_si128(*all, _mm_or_si128(_mm_or_si128(a, b), _mm_or_si128(c, d)));
    return sse2_copy(a, to) | sse2_copy(b, to + 16) << 16 | sse2_copy(c, to + 32) << 32 |
           sse2_copy(d, to + 48) << 48;
}

/* Sets the top bit of each byte at fault. SSE2 cannot look up a table, so this compares ranges. */
static inline __m128i sse2_faults(const char *window)
{
    __m128i before = sse2_load(window + 2), bytes = sse2_load(window + 3);
    __m128i expected =
        _mm_or_si128(_mm_or_si128(_mm_subs_epu8(sse2_load(window), sse2_each(0xf0 - 0x80)),
                                  _mm_subs_epu8(sse2_load(window + 1), sse2_each(0xe0 - 0x80))),
                     _mm_subs_epu8(before, sse2_each(0xc0 - 0x80)));
    __m128i misplaced = _mm_xor_si128(expected, _mm_cmplt_epi8(bytes, sse2_each(0xc0)));
    __m128i never = _mm_or_si128(sse2_equal(_mm_or_si128(bytes, sse2_each(1)), 0xc1),
                                 _mm_subs_epu8(bytes, sse2_each(0xf5 - 0x80)));
    /* E0 and F0 refuse the lower continuations, ED and F4 the upper: each lead is compared with the one at
     * fault. */
    __m128i three = _mm_andnot_si128(_mm_cmplt_epi8(bytes, sse2_each(0xa0)), sse2_each(0xe0 ^ 0xed));
    __m128i four = _mm_andnot_si128(_mm_cmplt_epi8(bytes, sse2_each(0x90)), sse2_each(0xf0 ^ 0xf4));
    __m128i out_of_range = _mm_or_si128(sse2_equal(_mm_xor_si128(before, three), 0xe0),
                                        sse2_equal(_mm_xor_si128(before, four), 0xf0));

    return _mm_or_si128(_mm_or_si128(misplaced, never), out_of_range);
}

static inline bool sse2_is_past_ascii(const char *window)
{
    __m128i any = sse2_load(window);

    for (int offset = 0; offset < 64; offset += 16)
        any = _mm_or_si128(any, sse2_load(window + 3 + offset));
    return _mm_movemask_epi8(any) != 0;
}

static inline bool sse2_is_utf8(const char *window)
{
    __m128i faults = _mm_setzero_si128();

    for (int offset = 0; offset < 64; offset += 16)
        faults = _mm_or_si128(faults, sse2_faults(window + offset));
    return _mm_movemask_epi8(faults) == 0;
}

TENON_OUT_OF_LINE bool tenon_scan_sse2(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    __m128i all_bytes = _mm_setzero_si128();

    tenon_copy_blocks(sse2_copy_block, input, size, copy, bitmap, &all_bytes);
    return !_mm_movemask_epi8(all_bytes) || tenon_check_blocks(sse2_is_past_ascii, sse2_is_utf8, copy, size);
}
#endif

#ifdef TENON_HAS_AVX
#include <immintrin.h>

#define WITH_AVX2 __attribute__((target("avx2")))
#define WITH_AVX512 __attribute__((target("avx512f,avx512bw")))

WITH_AVX2 static inline __m256i avx2_load(const void *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

WITH_AVX2 static inline __m256i avx2_each(int byte)
{
    return _mm256_set1_epi8((char)byte);
}

WITH_AVX2 static inline uint64_t avx2_copy(__m256i bytes, char *to)
{
    __m256i low = _mm256_subs_epu8(avx2_each(0x80 + 0x20), _mm256_xor_si256(bytes, avx2_each(2)));

    _mm256_storeu_si256((__m256i *)(void *)to, bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_or_si256(low, _mm256_cmpeq_epi8(bytes, avx2_each('\\'))));
}

WITH_AVX2 static inline uint64_t avx2_copy_block(const char *from, char *to, void *all_bytes)
{
    __m256i a = avx2_load(from), b = avx2_load(from + 32);
    __m256i *all = (__m256i *)all_bytes;

    *all = _mm256_or_si256(*all, _mm256_or_si256(a, b));
    return avx2_copy(a, to) | avx2_copy(b, to + 32) << 32;
}

WITH_AVX2 static inline __m256i avx2_look_up(int table, __m256i halves)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(sse2_load(tenon_utf8_faults[table])),
                               _mm256_and_si256(halves, avx2_each(0x0f)));
}

WITH_AVX2 static inline __m256i avx2_faults(const char *window)
{
    __m256i before = avx2_load(window + 2);
    __m256i faults = _mm256_and_si256(
        _mm256_and_si256(avx2_look_up(0, _mm256_srli_epi16(before, 4)), avx2_look_up(1, before)),
        avx2_look_up(2, _mm256_srli_epi16(avx2_load(window + 3), 4)));
    __m256i expected = _mm256_or_si256(_mm256_subs_epu8(avx2_load(window), avx2_each(0xf0 - 0x80)),
                                       _mm256_subs_epu8(avx2_load(window + 1), avx2_each(0xe0 - 0x80)));

    return _mm256_xor_si256(faults, _mm256_and_si256(expected, avx2_each(0x80)));
}

WITH_AVX2 static inline bool avx2_is_past_ascii(const char *window)
{
    __m256i first = _mm256_or_si256(avx2_load(window), avx2_load(window + 32));

    return _mm256_movemask_epi8(_mm256_or_si256(first, avx2_load(window + 35))) != 0;
}

WITH_AVX2 static inline bool avx2_is_utf8(const char *window)
{
    __m256i faults = _mm256_or_si256(avx2_faults(window), avx2_faults(window + 32));

    return _mm256_testz_si256(faults, faults);
}

/* Apart, so that a text in ASCII does not pay for this function's frame. */
WITH_AVX2 TENON_OUT_OF_LINE static bool avx2_check(const char *copy, size_t size)
{
    return tenon_check_blocks(avx2_is_past_ascii, avx2_is_utf8, copy, size);
}

WITH_AVX2 bool tenon_scan_avx2(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    __m256i all_bytes = _mm256_setzero_si256();

    /* Less than a block takes a call of memcpy, for which this function would need a frame. */
    if (size < 64)
        return tenon_scan_sse2(input, size, copy, bitmap);
    tenon_copy_blocks(avx2_copy_block, input, size, copy, bitmap, &all_bytes);
    return !_mm256_movemask_epi8(all_bytes) || avx2_check(copy, size);
}

WITH_AVX512 static inline __m512i avx512_each(int byte)
{
    return _mm512_set1_epi8((char)byte);
}

WITH_AVX512 static inline uint64_t avx512_copy(__m512i bytes, char *to, __m512i *all_bytes)
{
    _mm512_storeu_si512(to, bytes);
    *all_bytes = _mm512_or_si512(*all_bytes, bytes);
    return _mm512_cmple_epu8_mask(_mm512_xor_si512(bytes, avx512_each(2)), avx512_each(0x20)) |
           _mm512_cmpeq_epi8_mask(bytes, avx512_each('\\'));
}

WITH_AVX512 static inline uint64_t avx512_copy_block(const char *from, char *to, void *all_bytes)
{
    return avx512_copy(_mm512_loadu_si512(from), to, (__m512i *)all_bytes);
}

WITH_AVX512 static inline __m512i avx512_look_up(int table, __m512i halves)
{
    /* The plain broadcast draws a false warning from g++ 12. */
    __m512i entries = _mm512_maskz_broadcast_i32x4(0xffff, sse2_load(tenon_utf8_faults[table]));

    return _mm512_shuffle_epi8(entries, _mm512_and_si512(halves, avx512_each(0x0f)));
}

WITH_AVX512 static inline bool avx512_is_past_ascii(const char *window)
{
    return _mm512_movepi8_mask(_mm512_or_si512(_mm512_loadu_si512(window), _mm512_loadu_si512(window + 3))) !=
           0;
}

WITH_AVX512 static inline bool avx512_is_utf8(const char *window)
{
    __m512i first = _mm512_loadu_si512(window), bytes = _mm512_loadu_si512(window + 3);
    __m512i before = _mm512_loadu_si512(window + 2), faults, expected;

    faults = _mm512_and_si512(
        _mm512_and_si512(avx512_look_up(0, _mm512_srli_epi16(before, 4)), avx512_look_up(1, before)),
        avx512_look_up(2, _mm512_srli_epi16(bytes, 4)));
    expected = _mm512_or_si512(_mm512_subs_epu8(first, avx512_each(0xf0 - 0x80)),
                               _mm512_subs_epu8(_mm512_loadu_si512(window + 1), avx512_each(0xe0 - 0x80)));
    return _mm512_cmpeq_epi8_mask(faults, _mm512_and_si512(expected, avx512_each(0x80))) == UINT64_MAX;
}

WITH_AVX512 TENON_OUT_OF_LINE static bool avx512_check(const char *copy, size_t size)
{
    return tenon_check_blocks(avx512_is_past_ascii, avx512_is_utf8, copy, size);
}

/* A masked load touches nothing past the input, and gives NULs in its place. An empty input may be NULL. */
WITH_AVX512 bool tenon_scan_avx512(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    size_t whole = size / 64 * 64;
    __m512i all_bytes = _mm512_setzero_si512(), tail;

    tenon_copy_whole_blocks(avx512_copy_block, input, size, copy, bitmap, &all_bytes);
    tail = _mm512_maskz_loadu_epi8(~(UINT64_MAX << size % 64), whole ? input + whole : input);
    tenon_end_bitmap(bitmap, size, avx512_copy(tail, copy + whole, &all_bytes));
    _mm512_storeu_si512(copy + whole + 64, _mm512_setzero_si512());
    return !_mm512_movepi8_mask(all_bytes) || avx512_check(copy, size);
}
#endif
