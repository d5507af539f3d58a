/* Reading and writing doubles, against the C library's strtod and printf. */
#include "support/test.h"
#include "tenon/gen/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef ROUNDS
#define ROUNDS 20000
#endif

#define LARGEST_BITS UINT64_C(0x7fefffffffffffff)
#define WHOLE_PLACES 310
#define FRACTION_PLACES 1080
#define FULL_SIZE (WHOLE_PLACES + 1 + FRACTION_PLACES)

static double from_bits(uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint64_t to_bits(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void check_read(const char *text)
{
    if (to_bits(tenon_number_to_double(text, strlen(text))) != to_bits(strtod(text, NULL)))
        fail_msg("misread %s", text);
}

static void boundaries_read_as_strtod_does(void **state)
{
    static const char *const cases[] = {
        "0",
        "-0",
        "-0.0e99999999999999999999",
        "1e99999999999999999999",
        "-1e-99999999999999999999",
        "0.5",
        "1e23",
        "9007199254740993",
        "9007199254740995",
        "9007199254740993.00000000000000000001",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "1.797693134862315807937289714053e308",
        "1.797693134862315807937289714054e308",
        "2.2250738585072011e-308",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "1e-324",
        "1e324",
        "1e325",
        "9999999999999999999999e-346",
        "9999999999999999999e-351",
        "9999999999999999999e-352",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_read(cases[i]);
}

static void random_digits_read_as_strtod_does(void **state)
{
    uint64_t seed = 1;
    long undecided = 0;

    (void)state;
    for (long i = 0; i < ROUNDS; i++) {
        uint64_t digits = random_next(&seed) >> i % 64;
        int exponent = i % 3 ? (int)random_below(&seed, 700) - 360 : (int)random_below(&seed, 60) - 30;
        char text[80];
        double value;

        snprintf(text, sizeof text, "-%" PRIu64 ".%" PRIu64 "E%+d", digits, random_next(&seed), exponent);
        check_read(text);
        snprintf(text, sizeof text, "%" PRIu64 "e%d", digits, exponent);
        check_read(text);
        if (tenon_decimal_to_double(digits, exponent, &value))
            assert_true(to_bits(value) == to_bits(strtod(text, NULL)));
        else
            undecided++;
    }
    assert_true(undecided < ROUNDS / 100);
}

/* Every digit of the mean of a double and the next, ending in zeros. */
static void print_midpoint(uint64_t bits, char text[FULL_SIZE + 1])
{
    char next[FULL_SIZE + 1];
    int carry = 0;

    snprintf(text, FULL_SIZE + 1, "%0*.*f", FULL_SIZE, FRACTION_PLACES, from_bits(bits));
    snprintf(next, FULL_SIZE + 1, "%0*.*f", FULL_SIZE, FRACTION_PLACES, from_bits(bits + 1));
    for (int i = FULL_SIZE; i--;) {
        if (i != WHOLE_PLACES) {
            carry += text[i] - '0' + next[i] - '0';
            text[i] = (char)('0' + carry % 10);
            carry /= 10;
        }
    }
    for (int i = 0; i < FULL_SIZE; i++) {
        if (i != WHOLE_PLACES) {
            carry = carry * 10 + text[i] - '0';
            text[i] = (char)('0' + carry / 2);
            carry %= 2;
        }
    }
}

static void check_around_midpoint(uint64_t bits)
{
    char full[FULL_SIZE + 1], *text = full, *last = full + FULL_SIZE - 1;

    print_midpoint(bits, full);
    while (text[0] == '0' && text[1] != '.')
        text++;
    assert_true(to_bits(tenon_number_to_double(text, strlen(text))) == bits + bits % 2);
    *last = '1';
    assert_true(to_bits(tenon_number_to_double(text, strlen(text))) == bits + 1);
    for (*last = '0'; *last == '0' || *last == '.'; last--)
        *last = *last == '.' ? '.' : '9';
    --*last;
    text += text[0] == '0' && text[1] != '.';
    assert_true(to_bits(tenon_number_to_double(text, strlen(text))) == bits);
}

static void ties_go_to_even_and_near_ties_do_not(void **state)
{
    uint64_t seed = 2;

    (void)state;
    for (uint64_t bits = 0; bits < 4; bits++) {
        check_around_midpoint(bits);
        check_around_midpoint((UINT64_C(1) << 52) - 2 + bits);
        check_around_midpoint((UINT64_C(2) << 52) - 2 + bits);
        check_around_midpoint(LARGEST_BITS - 1 - bits);
    }
    for (long i = 0; i < ROUNDS / 40; i++) {
        check_around_midpoint(random_next(&seed) % LARGEST_BITS);
        check_around_midpoint(to_bits((double)(random_next(&seed) >> i % 16)));
    }
}

static void doubles_are_laid_out_as_in_ecmascript(void **state)
{
    static const char *const cases[] = {
        "0",
        "1",
        "-1.5",
        "100",
        "0.1",
        "0.30000000000000004",
        "0.000001",
        "1e-7",
        "-1.5e-7",
        "5e-324",
        "1e-323",
        "1e+21",
        "1e+23",
        "999999999999999900000",
        "295147905179352830000",
        "9007199254740992",
        "1424953923781206.2",
        "-0.0000033333333333333333",
        "1.7976931348623157e+308",
        "-2.2250738585072014e-308",
    };
    char text[TENON_NUMBER_TEXT_MAX];

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(tenon_double_to_text(strtod(cases[i], NULL), text), strlen(cases[i]));
        assert_string_equal(text, cases[i]);
    }
    tenon_double_to_text(-0.0, text);
    assert_string_equal(text, "0");
}

static int significant_digits(const char *text)
{
    int count = 0, seen = 0;

    for (text += strspn(text, "0."); *text && *text != 'e'; text++) {
        seen += *text != '.';
        count = *text > '0' ? seen : count;
    }
    return count;
}

static void check_write(uint64_t bits)
{
    char text[TENON_NUMBER_TEXT_MAX], rounded[400];
    size_t size = tenon_double_to_text(from_bits(bits), text);
    int digits = significant_digits(text);

    if (to_bits(strtod(text, NULL)) != bits)
        fail_msg("%s does not read back", text);
    snprintf(rounded, sizeof rounded, "%.*e", digits - 1, from_bits(bits));
    if (to_bits(strtod(rounded, NULL)) == bits &&
        tenon_number_compare(text, size, rounded, strlen(rounded)) != 0)
        fail_msg("%s is nearer than %s", rounded, text);
    snprintf(rounded, sizeof rounded, "%.*e", digits - 2, from_bits(bits));
    if (digits > 1 && to_bits(strtod(rounded, NULL)) == bits)
        fail_msg("%s is shorter than %s", rounded, text);
}

static void doubles_get_the_shortest_nearest_text(void **state)
{
    uint64_t seed = 3;

    (void)state;
    for (uint64_t scale = 1; scale < 0x7ff; scale++) {
        check_write(scale);
        for (uint64_t bits = (scale << 52) - 1; bits <= (scale << 52) + 1; bits++)
            check_write(bits);
    }
    for (long i = 0; i < ROUNDS; i++) {
        char text[40];

        check_write(random_next(&seed) % LARGEST_BITS + 1);
        snprintf(text, sizeof text, "%" PRIu64 "e%ld", random_next(&seed) >> i % 64 | 1, i % 61 - 30);
        check_write(to_bits(strtod(text, NULL)));
    }
}

static void short_decimals_and_their_neighbours_do_too(void **state)
{
    uint64_t seed = 11;

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        char text[48];
        uint64_t bits;

        snprintf(text, sizeof text, "%" PRIu64 "e-%d", (random_next(&seed) >> (9 + round % 55)) + 1,
                 round % 7);

        double value = strtod(text, NULL);

        memcpy(&bits, &value, sizeof bits);
        for (uint64_t near = bits - 1; near <= bits + 1; near++)
            check_write(near);
    }
}

/* With few bits set, a double often lies just halfway between two texts, or has a bound on one. */
static void doubles_of_everyday_size_do_too(void **state)
{
    uint64_t seed = 13;

    (void)state;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t scale = 1023 - 36 + random_below(&seed, 96), fraction = random_next(&seed) >> 12;

        check_write(scale << 52 | fraction);
        check_write(scale << 52 | fraction >> round % 52 << round % 52);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boundaries_read_as_strtod_does),
        cmocka_unit_test(random_digits_read_as_strtod_does),
        cmocka_unit_test(ties_go_to_even_and_near_ties_do_not),
        cmocka_unit_test(doubles_are_laid_out_as_in_ecmascript),
        cmocka_unit_test(doubles_get_the_shortest_nearest_text),
        cmocka_unit_test(short_decimals_and_their_neighbours_do_too),
        cmocka_unit_test(doubles_of_everyday_size_do_too),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
