/* Recomputes every power of ten with long arithmetic. A failure prints the value that the tables must give.
 */
#include "number/powers.h"
#include "support/test.h"

#include <inttypes.h>

#define LIMBS 96
#define UNIT_BIT 1536 /* the fixed point: far below the 128 bits of the smallest power */

struct fixed {
    uint32_t limbs[LIMBS];
};

static void multiply_by_ten(struct fixed *number)
{
    uint64_t carry = 0;

    for (int i = 0; i < LIMBS; i++, carry >>= 32) {
        carry += (uint64_t)number->limbs[i] * 10;
        number->limbs[i] = (uint32_t)carry;
    }
}

static void divide_by_ten(struct fixed *number)
{
    uint64_t rest = 0;

    for (int i = LIMBS; i--; rest %= 10) {
        rest = rest << 32 | number->limbs[i];
        number->limbs[i] = (uint32_t)(rest / 10);
    }
}

static uint64_t bits_from(const struct fixed *number, int top, int count)
{
    uint64_t bits = 0;

    for (int bit = top; bit > top - count; bit--)
        bits = bits << 1 | (number->limbs[bit / 32] >> bit % 32 & 1);
    return bits;
}

static void check_power(const struct fixed *number, int exponent)
{
    struct tenon_wide actual = tenon_power_of_ten(exponent), expected;
    int top = 32 * LIMBS - 1;

    while (!bits_from(number, top, 1))
        top--;
    expected = (struct tenon_wide){bits_from(number, top, 64), bits_from(number, top - 64, 64)};
    if (actual.high != expected.high || actual.low != expected.low)
        fail_msg("10^%d is {0x%016" PRIx64 "u, 0x%016" PRIx64 "u}", exponent, expected.high, expected.low);
    assert_int_equal(tenon_power_log2(exponent), top - UNIT_BIT);
}

static void every_power_is_exact(void **state)
{
    struct fixed up = {.limbs[UNIT_BIT / 32] = 1}, down = up;

    (void)state;
    for (int exponent = 0; exponent <= TENON_POWER_MAX; exponent++, multiply_by_ten(&up))
        check_power(&up, exponent);
    for (int exponent = 0; exponent >= TENON_POWER_MIN; exponent--, divide_by_ten(&down))
        check_power(&down, exponent);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_power_is_exact)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
