/* A JSON number taken apart where it stands, shared by the sources behind tenon/number.h. */
#ifndef TENON_DECIMAL_H
#define TENON_DECIMAL_H

#include "tenon/gen/number.h"

/* Exponents saturate here, far beyond the size of any text. */
#define TENON_HUGE_EXPONENT INT64_C(100000000000000000)

struct tenon_exponent {
    const char *digits; /* without leading zeros */
    size_t count;
    int sign; /* 1 or -1 */
};

/* The value is 0.DIGITS * 10^(shift + exponent). */
struct tenon_decimal {
    const char *digits; /* from the first that is not zero; a point may stand among them */
    size_t count;       /* up to the last that is not zero, so 0 for zero */
    bool negative;
    int64_t shift;
    struct tenon_exponent exponent;
    int64_t point; /* shift + exponent, with the exponent saturated */
};

void tenon_decimal_split(struct tenon_decimal *decimal, const char *text, size_t size);

static inline unsigned tenon_next_digit(const char **cursor)
{
    *cursor += **cursor == '.';
    return (unsigned)(*(*cursor)++ - '0');
}

/* The first digits as an integer. The count is at most 19, and at most the decimal's own. */
static inline uint64_t tenon_leading_digits(const struct tenon_decimal *decimal, size_t count)
{
    const char *cursor = decimal->digits;
    uint64_t value = 0;

    while (count--)
        value = value * 10 + tenon_next_digit(&cursor);
    return value;
}

#endif
