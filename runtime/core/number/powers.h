/* The leading 128 bits of the powers of ten, for reading and writing doubles with integers alone. */
#ifndef TENON_POWERS_H
#define TENON_POWERS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define TENON_POWER_MIN (-351)
#define TENON_POWER_MAX 324
#define TENON_POWER_STEP 27 /* 5^27 is the last to fit 64 bits */

struct tenon_wide {
    uint64_t high, low;
};

extern const struct tenon_wide tenon_near_powers[2 * TENON_POWER_STEP + 1];

struct tenon_wide tenon_far_power(int exponent);

/* Rounded down, with the top bit set. */
static inline struct tenon_wide tenon_power_of_ten(int exponent)
{
    if (exponent < -TENON_POWER_STEP || exponent > TENON_POWER_STEP)
        return tenon_far_power(exponent);
    return tenon_near_powers[exponent + TENON_POWER_STEP];
}

/* The floor of log2(10^exponent). The bias keeps the shift away from negative numbers. */
static inline int tenon_power_log2(int exponent)
{
    return (int)(((int32_t)exponent * 217706 + (INT32_C(2048) << 16)) >> 16) - 2048;
}

/* The value is above zero. */
static inline int tenon_leading_zeros(uint64_t value)
{
#ifdef __GNUC__
    return __builtin_clzll(value);
#else
    int count = 0;

    for (; value >> 63 == 0; value <<= 1)
        count++;
    return count;
#endif
}

static inline struct tenon_wide tenon_wide_multiply(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __extension__ unsigned __int128 whole = (unsigned __int128)a * b;
    struct tenon_wide product = {(uint64_t)(whole >> 64), (uint64_t)whole};
#else
    uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    uint64_t cross = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    uint64_t middle = (a & UINT32_MAX) * (b >> 32) + (cross & UINT32_MAX);
    struct tenon_wide product = {(a >> 32) * (b >> 32) + (cross >> 32) + (middle >> 32), a * b};
#endif
    return product;
}

static inline struct tenon_wide tenon_wide_add(struct tenon_wide sum, uint64_t addend)
{
    sum.low += addend;
    sum.high += sum.low < addend;
    return sum;
}

/* The upper 128 bits of the 192-bit product. */
static inline struct tenon_wide tenon_wide_scale(struct tenon_wide wide, uint64_t factor)
{
    return tenon_wide_add(tenon_wide_multiply(wide.high, factor), tenon_wide_multiply(wide.low, factor).high);
}

/*
 * The nearest double to digits * 10^exponent. Most numbers have a near exponent, so they can neither overflow
 * nor underflow, and lie far from a tie. False for any other.
 */
static inline bool tenon_near_decimal_to_double(uint64_t digits, int64_t exponent, double *value)
{
    uint64_t bits;
    int zeros, top;

    if (digits == 0 || exponent < -TENON_POWER_STEP || exponent > TENON_POWER_STEP)
        return false;
    zeros = tenon_leading_zeros(digits);
    bits = tenon_wide_multiply(digits << zeros, tenon_power_of_ten((int)exponent).high).high;
    top = (int)(bits >> 63);
    bits >>= top; /* 53 bits and ten more, short by less than two */
    if ((bits & 0x3ff) - 0x1ff <= 1)
        return false;
    bits = ((uint64_t)(tenon_power_log2((int)exponent) - zeros + top + 1085) << 52) + ((bits + 0x200) >> 10);
    memcpy(value, &bits, sizeof bits);
    return true;
}

#endif
