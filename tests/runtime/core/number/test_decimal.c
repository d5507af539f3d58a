/* Comparison, integers, multiples and normal forms. */
#include "support/test.h"
#include "tenon/gen/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NINES_64 "9999999999999999999999999999999999999999999999999999999999999999"
#define TWO_TO_212 "6582018229284824168619876730229402019930943462534319453394436096"

/* Rows rise. Each starts with its normal form, and goes on with other spellings. */
static const char *const ladder[][4] = {
    {"-1e+99999999999999999999", "-10e99999999999999999998"},
    {"-18446744073709551616"},
    {"-1.5", "-15e-1", "-0.150E+01"},
    {"-1e-99999999999999999999"},
    {"0", "-0", "0.000e99999999999999999999", "-0e-5"},
    {"1e-100000000000000000000", "0.1e-99999999999999999999"},
    {"1e-99999999999999999999", "10e-100000000000000000000"},
    {"1e-100000000000000000", "0.1e-99999999999999999"},
    {"1e-7", "0.0000001"},
    {"0.000001", "1e-6"},
    {"0.1", "1e-1", "0.10"},
    {"0.10000000000000000000000001"},
    {"1", "1.0", "1e-0", "0.01e0000000000000000000000002"},
    {"10.01", "1001e-2"},
    {"100000", "1e5"},
    {"1e+6", "1000000.000"},
    {"9007199254740992"},
    {"9007199254740993"},
    {"1e+99999999999999999", "0.1e100000000000000000"},
    {"1e+100000000000000000", "10e99999999999999999"},
    {"9.9e+99999999999999999998"},
    {"1e+99999999999999999999", "0.001e100000000000000000002"},
    {"1e+100000000000000000001", "100e99999999999999999999"},
};

static int compare(const char *a, const char *b)
{
    int order = tenon_number_compare(a, strlen(a), b, strlen(b));

    return (order > 0) - (order < 0);
}

static bool is_multiple(const char *text, const char *divisor)
{
    return tenon_number_is_multiple(text, strlen(text), divisor, strlen(divisor));
}

static void check_normal(const char *text, const char *expected)
{
    char *normal = malloc(TENON_NUMBER_NORMAL_MAX(strlen(text)));
    size_t size = tenon_number_normalize(text, strlen(text), normal);

    assert_true(size <= 2 * strlen(text));
    assert_int_equal(size, strlen(expected));
    assert_memory_equal(normal, expected, size);
    free(normal);
}

static void values_order_whatever_their_spelling(void **state)
{
    (void)state;
    for (size_t row = 0; row < COUNT_OF(ladder); row++) {
        for (size_t i = 0; i < COUNT_OF(*ladder) && ladder[row][i]; i++) {
            check_normal(ladder[row][i], ladder[row][0]);
            for (size_t other = 0; other < COUNT_OF(ladder); other++) {
                assert_int_equal(compare(ladder[row][i], ladder[other][0]), (row > other) - (row < other));
                assert_int_equal(compare(ladder[other][0], ladder[row][i]), (row < other) - (row > other));
            }
        }
    }
}

static void integers_are_exact(void **state)
{
    static const struct {
        const char *text;
        bool is_integer;
        const char *stored;
    } cases[] = {
        {"-0.0", true, "0"},
        {"0e99999999999999999999", true, "0"},
        {"1e2", true, "100"},
        {"-12.50e1", true, "-125"},
        {"1200e-2", true, "12"},
        {"1e19", true, "10000000000000000000"},
        {"1844674407370955161.5e1", true, "18446744073709551615"},
        {"-18446744073709551615", true, "-18446744073709551615"},
        {"18446744073709551616", true, NULL},
        {"2e19", true, NULL},
        {"1e99999999999999999999", true, NULL},
        {"1e-99999999999999999999", false, NULL},
        {"1.0000000000000000000001", false, NULL},
        {"125e-1", false, NULL},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[TENON_NUMBER_TEXT_MAX];
        size_t size = strlen(cases[i].text);
        uint64_t magnitude = 0;
        bool negative = false;

        assert_int_equal(tenon_number_is_integer(cases[i].text, size), cases[i].is_integer);
        assert_int_equal(tenon_number_to_integer(cases[i].text, size, &magnitude, &negative),
                         !!cases[i].stored);
        if (cases[i].stored) {
            assert_int_equal(negative, cases[i].stored[0] == '-');
            assert_int_equal(tenon_integer_to_text(magnitude, negative, text), strlen(cases[i].stored));
            assert_string_equal(text, cases[i].stored);
        }
    }
}

static void integers_print_as_printf_does(void **state)
{
    uint64_t seed = 1, power = 1;

    (void)state;
    for (int i = 0; i < 15000; i++) {
        char text[TENON_NUMBER_TEXT_MAX], expected[TENON_NUMBER_TEXT_MAX];
        uint64_t value = i >= 38 ? random_next(&seed) >> i % 64 : i % 2 ? power - 1 : (power *= 10);

        if (i >= 5000) /* every group of four digits, in both halves of a word */
            value = (uint64_t)(i - 5000) * 10001;
        snprintf(expected, sizeof expected, "%" PRIu64, value);
        assert_int_equal(tenon_integer_to_text(value, false, text), strlen(expected));
        assert_string_equal(text, expected);
    }
}

static void multiples_are_exact(void **state)
{
    (void)state;
    assert_true(is_multiple("19.99", "0.01"));
    assert_false(is_multiple("19.999", "0.01"));
    assert_true(is_multiple("-0", "7"));
    assert_true(is_multiple("-4.5", "1.5"));
    assert_false(is_multiple("1e308", "0.123456789"));
    assert_true(is_multiple("1e99999999999999999999", TWO_TO_212));
    assert_true(is_multiple("1e212", TWO_TO_212));
    assert_false(is_multiple("1e211", TWO_TO_212));
    assert_true(is_multiple(NINES_64 NINES_64, NINES_64));
    assert_false(is_multiple(NINES_64 NINES_64 "9", NINES_64));
    assert_true(is_multiple("1e-99999999999999999998", "2e-99999999999999999999"));
    assert_false(is_multiple("1e-99999999999999999999", "2e-99999999999999999999"));
}

static void thousandths_agree_with_integers(void **state)
{
    uint64_t seed = 2;

    (void)state;
    for (int i = 0; i < 20000; i++) {
        uint64_t b = (random_next(&seed) >> (8 + i % 56)) + 1;
        uint64_t a = b * random_below(&seed, 200) + (i % 3 ? 0 : random_below(&seed, 50));
        char left[40], right[40];

        snprintf(left, sizeof left, "%" PRIu64 ".%03" PRIu64, a / 1000, a % 1000);
        snprintf(right, sizeof right, "%" PRIu64 "e-3", b);
        assert_int_equal(is_multiple(left, right), a % b == 0);
        assert_int_equal(compare(left, right), (a > b) - (a < b));
        assert_int_equal(tenon_number_is_integer(left, strlen(left)), a % 1000 == 0);
    }
}

static char *with_long_run(const char *before, char digit, const char *after)
{
    const size_t run = 900000, start = strlen(before);
    char *text = malloc(start + run + strlen(after) + 1);

    memcpy(text, before, start + 1);
    memset(text + start, digit, run);
    memcpy(text + start + run, after, strlen(after) + 1);
    return text;
}

static void long_texts_are_exact(void **state)
{
    char *one = with_long_run("0.", '0', "1e900001"), *nines = with_long_run("", '9', "");
    char *vast = with_long_run("10e", '9', ""), *vast_normal = with_long_run("1e+1", '0', "");

    (void)state;
    check_normal(one, "1");
    assert_true(tenon_number_to_double(one, strlen(one)) == 1);
    assert_true(is_multiple(nines, "7"));
    assert_false(is_multiple(nines, "2"));
    assert_int_equal(compare(nines, "1e900000"), -1);
    assert_int_equal(compare(vast, vast_normal), 0);
    check_normal(vast, vast_normal);
    free(one);
    free(nines);
    free(vast);
    free(vast_normal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_order_whatever_their_spelling), cmocka_unit_test(integers_are_exact),
        cmocka_unit_test(integers_print_as_printf_does),        cmocka_unit_test(multiples_are_exact),
        cmocka_unit_test(thousandths_agree_with_integers),      cmocka_unit_test(long_texts_are_exact),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
