/*
 * Decimal to double, correctly rounded, in integers alone, so that neither x87 precision nor the rounding
 * mode can change a result. One product with a power of ten nearly always decides (Eisel and Lemire's
 * method). When it cannot, the text is compared with the exact decimal of the point between the two
 * candidates.
 */
#include "number/decimal.h"
#include "number/powers.h"

#include <string.h>

#define DOUBLE_INFINITY_BITS (UINT64_C(0x7ff) << 52)
#define DOUBLE_EXACT_DIGITS 19 /* that always fit 64 bits */
#define MIDPOINT_BASE 1000000000u
#define MIDPOINT_LIMBS 86 /* of nine digits: 2^54 * 5^1075 has 768 */

#ifdef __GNUC__
#define DOUBLE_RARE __attribute__((noinline))
#else
#define DOUBLE_RARE
#endif

/* Rounds digits * 10^exponent, both in range. If false, the answer is *bits or the double after it. */
static inline bool double_round(uint64_t digits, int exponent, uint64_t *bits)
{
    struct tenon_wide power = tenon_power_of_ten(exponent);
    int zeros = tenon_leading_zeros(digits);
    struct tenon_wide product = tenon_wide_multiply(digits << zeros, power.high);
    int dropped = 10 + (int)(product.high >> 63);
    int scale = tenon_power_log2(exponent) - zeros + dropped + 1075; /* the biased exponent, less one */
    uint64_t half, rest;

    if (scale < 0 || scale > 2045) {
        dropped -= scale;
        if (scale > 0 || dropped > 63) {
            *bits = scale > 0 ? DOUBLE_INFINITY_BITS : 0;
            return scale > 0 || dropped > 65;
        }
        scale = 0;
    }
    half = UINT64_C(1) << (dropped - 1);
    rest = product.high & (2 * half - 1);
    *bits = ((uint64_t)scale << 52) + (product.high >> dropped);
    if (rest - (half - 1) <= 1) {
        /* With the power's lower half, the product falls short by less than two in its last place. */
        product.high = rest;
        product = tenon_wide_add(product, tenon_wide_multiply(digits << zeros, power.low).high);
        rest = product.high;
        if ((rest == half && product.low == 0) || (rest == half - 1 && product.low == UINT64_MAX))
            return false;
    }
    *bits += rest >= half;
    return true;
}

/* Kept out of line, so that the usual case saves no registers. */
DOUBLE_RARE static bool double_from_any(uint64_t digits, int64_t exponent, double *value)
{
    uint64_t bits = 0;
    bool decided = true;

    if (digits != 0 && exponent > TENON_POWER_MAX)
        bits = DOUBLE_INFINITY_BITS;
    else if (digits != 0 && exponent >= TENON_POWER_MIN)
        decided = double_round(digits, (int)exponent, &bits);
    memcpy(value, &bits, sizeof bits);
    return decided;
}

bool tenon_decimal_to_double(uint64_t digits, int64_t exponent, double *value)
{
    return tenon_near_decimal_to_double(digits, exponent, value) || double_from_any(digits, exponent, value);
}

/* The value is limbs * 10^exponent, with the least significant limb first. */
struct midpoint {
    uint32_t limbs[MIDPOINT_LIMBS];
    int count, exponent;
};

static void midpoint_multiply_add(struct midpoint *midpoint, uint32_t factor, uint64_t carry)
{
    for (int i = 0; i < midpoint->count; i++) {
        carry += (uint64_t)midpoint->limbs[i] * factor;
        midpoint->limbs[i] = (uint32_t)(carry % MIDPOINT_BASE);
        carry /= MIDPOINT_BASE;
    }
    for (; carry > 0; carry /= MIDPOINT_BASE)
        midpoint->limbs[midpoint->count++] = (uint32_t)(carry % MIDPOINT_BASE);
}

/* Halfway between this finite double and the next. */
static void midpoint_after(struct midpoint *midpoint, uint64_t bits)
{
    int scale = bits >> 52 ? (int)(bits >> 52) - 1 : 0;
    int twos = scale - 1075;

    midpoint->count = 0;
    midpoint->exponent = twos < 0 ? twos : 0;
    midpoint_multiply_add(midpoint, 1, 2 * (bits - ((uint64_t)scale << 52)) + 1);
    for (int left = twos < 0 ? -twos : twos; left > 0;) {
        uint32_t factor = 1;

        for (; left > 0 && factor <= UINT32_MAX / 5; left--)
            factor *= twos < 0 ? 5 : 2;
        midpoint_multiply_add(midpoint, factor, 0);
    }
}

/* Negative, zero or positive as the decimal's magnitude is below, at or above the midpoint. */
static int midpoint_compare(const struct tenon_decimal *decimal, const struct midpoint *midpoint)
{
    const char *cursor = decimal->digits;
    size_t left = decimal->count;
    int64_t lead = decimal->point - midpoint->exponent - 9 * (int64_t)midpoint->count;

    if (lead > 0)
        return 1;
    for (int i = midpoint->count; i--;) {
        uint32_t limb = 0;

        for (int place = 0; place < 9; place++) {
            limb *= 10;
            if (lead++ >= 0 && left > 0) {
                limb += tenon_next_digit(&cursor);
                left--;
            }
        }
        if (limb != midpoint->limbs[i])
            return limb < midpoint->limbs[i] ? -1 : 1;
    }
    return left > 0;
}

/* Chooses between a finite double and the next. */
static double double_settle(const struct tenon_decimal *decimal, double lower)
{
    struct midpoint midpoint;
    uint64_t bits;
    int order;

    memcpy(&bits, &lower, sizeof bits);
    if (bits == DOUBLE_INFINITY_BITS)
        return lower;
    midpoint_after(&midpoint, bits);
    order = midpoint_compare(decimal, &midpoint);
    bits += order > 0 || (order == 0 && bits % 2 == 1);
    memcpy(&lower, &bits, sizeof bits);
    return lower;
}

double tenon_number_to_double(const char *text, size_t size)
{
    struct tenon_decimal decimal;
    size_t count;
    uint64_t digits;
    int64_t exponent;
    double value, above;
    bool decided;

    tenon_decimal_split(&decimal, text, size);
    count = decimal.count < DOUBLE_EXACT_DIGITS ? decimal.count : DOUBLE_EXACT_DIGITS;
    digits = tenon_leading_digits(&decimal, count);
    exponent = decimal.point - (int64_t)count;
    decided = tenon_decimal_to_double(digits, exponent, &value);
    if (decided && count < decimal.count)
        decided = tenon_decimal_to_double(digits + 1, exponent, &above) && above == value;
    if (!decided)
        value = double_settle(&decimal, value);
    return decimal.negative ? -value : value;
}
