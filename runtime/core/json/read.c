#include "tenon/gen/read.h"

#include "number/powers.h"
#include "tenon/gen/number.h"

/* So many digits always fit 63 bits, and one more 64. */
#define INT64_DIGITS 18

char *tenon_skip_any_space(char *at)
{
    while (tenon_is_space(*at))
        at++;
    return at;
}

/* Appends a run of digits to the value, which wraps if they are too many. */
TENON_INLINE char *append_digit_run(char *at, uint64_t *value)
{
    static const uint32_t scales[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000};
    uint64_t digits, others;
    size_t count;

    for (; !(others = tenon_non_digits(digits = tenon_digits_at(at))); at += 8)
        *value = *value * 100000000 + tenon_digits_value(digits, 8);
    count = tenon_lowest_bit(others) / 8;
    *value = *value * scales[count] + tenon_digits_value(digits << 8, count + 1);
    return at + count;
}

char *tenon_read_long_integer(char *at, int64_t *value)
{
    bool negative = *at == '-';
    uint64_t magnitude = 0;
    char *first = at + negative, *end = append_digit_run(first, &magnitude);

    if (end - first > INT64_DIGITS || !tenon_starts_number(first, (size_t)(end - first)) || *end == '.' ||
        tenon_is_exponent(*end))
        return NULL;
    *value = (int64_t)magnitude * (1 - 2 * negative);
    return end;
}

/* Takes the digits of a number that ends in an exponent. */
TENON_OUT_OF_LINE static char *read_exponent(char *at, uint64_t digits, int64_t exponent, double *value)
{
    uint64_t magnitude = 0;
    char *first = at + (*at == '-' || *at == '+'), *end = append_digit_run(first, &magnitude);

    if (end == first || end - first > INT64_DIGITS)
        return NULL;
    exponent += *at == '-' ? -(int64_t)magnitude : (int64_t)magnitude;
    return tenon_decimal_to_double(digits, exponent, value) ? end : NULL;
}

TENON_OUT_OF_LINE static char *read_any_magnitude(char *at, double *value)
{
    char *end = at + 1;
    uint64_t digits = (unsigned char)*at - (uint64_t)'0';
    ptrdiff_t count = digits != 0, exponent = 0;

    if (digits > 9)
        return NULL;
    if (tenon_is_digit(*end)) {
        if (!digits)
            return NULL;
        end = append_digit_run(end, &digits);
        count = end - at;
    }
    if (TENON_LIKELY(*end == '.')) {
        char *fraction = end + 1;

        end = append_digit_run(fraction, &digits);
        if (!(exponent = fraction - end))
            return NULL;
        for (; count - exponent > INT64_DIGITS + 1 && *at == '0' && *fraction == '0'; fraction++)
            count--;
    }
    if (count - exponent > INT64_DIGITS + 1)
        return NULL;
    if (!TENON_LIKELY(!tenon_is_exponent(*end)))
        return read_exponent(end + 1, digits, exponent, value);
    return tenon_decimal_to_double(digits, exponent, value) ? end : NULL;
}

#if TENON_FOR_SPEED && defined(__SSE2__) && defined(__x86_64__)
#include <emmintrin.h>

/* Takes up to 16 digits as 16, with zeros for the rest, and returns what follows them. */
TENON_INLINE char *read_as_sixteen_digits(char *at, uint64_t *value)
{
    static const uint64_t ones_then_zeros[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    __m128i digits = _mm_sub_epi8(_mm_loadu_si128((const __m128i *)(void *)at), _mm_set1_epi8('0'));
    size_t count =
        tenon_lowest_bit((uint32_t)_mm_movemask_epi8(_mm_adds_epu8(digits, _mm_set1_epi8(0x76))) | 1u << 16);
    const void *kept = (const char *)ones_then_zeros + 16 - count;
    __m128i twos =
        _mm_srli_epi16(_mm_mullo_epi16(_mm_and_si128(digits, _mm_loadu_si128((const __m128i *)kept)),
                                       _mm_set1_epi16(10 << 8 | 1)),
                       8);
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    uint64_t eights = (uint64_t)_mm_cvtsi128_si64(
        _mm_madd_epi16(_mm_packs_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000)));

    *value = (eights & UINT32_MAX) * 100000000 + (eights >> 32);
    return at + count;
}

/*
 * A double below one that is printed in full has up to 19 decimals, and no branch can foresee how many. So
 * they are taken as 19. NULL for any other number.
 */
TENON_INLINE char *read_full_fraction(char *at, double *value)
{
    uint64_t head = tenon_word_at(at) ^ UINT64_C(0x3030302e30), rest; /* "0.000" */
    char *end = read_as_sixteen_digits(at + 5, &rest);

    if ((uint16_t)head || tenon_non_digits(head) << 24 || tenon_is_digit(*end) || tenon_is_exponent(*end))
        return NULL;
    head = (head >> 16 & 0xff) * 100 + (head >> 24 & 0xff) * 10 + (head >> 32 & 0xff);
    return tenon_near_decimal_to_double(head * UINT64_C(10000000000000000) + rest, -19, value) ? end : NULL;
}
#else
#define read_full_fraction(at, value) NULL
#endif

char *tenon_read_long_magnitude(char *at, double *value)
{
    char *end = read_full_fraction(at, value);

    return TENON_LIKELY(end) ? end : read_any_magnitude(at, value);
}
