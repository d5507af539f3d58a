#include "tenon/gen/read.h"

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

char *tenon_read_long_magnitude(char *at, double *value)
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
