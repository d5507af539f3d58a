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

/*
 * At most eight, without leading zeros. Needs room for eight bytes, and returns how many count. All that is
 * written next waits for that count, so it does not wait for the digits.
 */
static inline size_t tenon_write_few_digits(uint32_t value, char *text)
{
    size_t count = (size_t)1 + (value >= 10) + (value >= 100) + (value >= 1000) + (value >= 10000) +
                   (value >= 100000) + (value >= 1000000) + (value >= 10000000);

    tenon_store_digits(tenon_spread_digits(value) << 8 * (8 - count), text);
    return count;
}

#endif
