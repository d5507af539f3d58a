/* Decimal digits, eight at a time within a word. */
#ifndef TENON_NUMBER_DIGITS_H
#define TENON_NUMBER_DIGITS_H

#include <string.h>

#include "number/powers.h"

/* Splits into halves, pairs and digits within one word, to leave a digit in each byte, the first at the top.
 */
static inline uint64_t tenon_spread_digits(uint32_t value)
{
    uint64_t word = value + value / 10000 * ((UINT64_C(1) << 32) - 10000);

    word += (word * 10486 >> 20 & UINT64_C(0x0000007f0000007f)) * (0x10000 - 100);
    return word + (word * 103 >> 10 & UINT64_C(0x000f000f000f000f)) * (0x100 - 10);
}

static inline void tenon_store_digits(uint64_t word, char *text)
{
    word |= UINT64_C(0x3030303030303030);
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    word = __builtin_bswap64(word);
    memcpy(text, &word, sizeof word);
#else
    for (int i = 0; i < 8; i++)
        text[i] = (char)(word >> (56 - 8 * i));
#endif
}

#define TENON_MOST_IN_FEW_DIGITS 99999999u

/* At most eight, without leading zeros. Needs room for eight bytes, and returns how many count. */
static inline size_t tenon_write_few_digits(uint32_t value, char *text)
{
    uint64_t digits = tenon_spread_digits(value);
    size_t zeros = (size_t)tenon_leading_zeros(digits | 1) / 8;

    tenon_store_digits(digits << 8 * zeros, text);
    return 8 - zeros;
}

#endif
