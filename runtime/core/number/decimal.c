/* Exact questions about JSON numbers, answered on their digits in time linear in the text. */
#include "number/decimal.h"

#define DIVISOR_LIMBS 7 /* 32 bits each: room for ten times the largest divisor */

static int exponent_digit(const struct tenon_exponent *exponent, size_t place)
{
    return place < exponent->count ? exponent->sign * (exponent->digits[exponent->count - 1 - place] - '0')
                                   : 0;
}

/* Saturates. Once the leading digits differ by that much, no later ones can bring them back. */
static int64_t exponent_difference(const struct tenon_exponent *a, const struct tenon_exponent *b)
{
    int64_t difference = 0;

    for (size_t place = a->count > b->count ? a->count : b->count; place--;) {
        difference = difference * 10 + exponent_digit(a, place) - exponent_digit(b, place);
        if (difference >= TENON_HUGE_EXPONENT || difference <= -TENON_HUGE_EXPONENT)
            return difference > 0 ? TENON_HUGE_EXPONENT : -TENON_HUGE_EXPONENT;
    }
    return difference;
}

/* The text is empty or starts at the letter e. */
static struct tenon_exponent exponent_split(const char *text, const char *end)
{
    struct tenon_exponent exponent = {text, 0, 1};

    for (; exponent.digits < end && (*exponent.digits < '1' || *exponent.digits > '9'); exponent.digits++) {
        if (*exponent.digits == '-')
            exponent.sign = -1;
    }
    exponent.count = (size_t)(end - exponent.digits);
    return exponent;
}

static const char *decimal_skip_digits(const char *text, const char *end)
{
    while (text < end && *text >= '0' && *text <= '9')
        text++;
    return text;
}

void tenon_decimal_split(struct tenon_decimal *decimal, const char *text, size_t size)
{
    static const struct tenon_exponent none = {NULL, 0, 1};
    const char *end = text + size;
    const char *first = text + (*text == '-');
    const char *point = decimal_skip_digits(first, end);
    const char *last = point < end && *point == '.' ? decimal_skip_digits(point + 1, end) : point;

    decimal->exponent = exponent_split(last, end);
    while (first < last && (*first == '0' || *first == '.'))
        first++;
    while (first < last && (last[-1] == '0' || last[-1] == '.'))
        last--;
    decimal->digits = first;
    decimal->count = (size_t)(last - first) - (first < point && point < last);
    decimal->negative = *text == '-';
    decimal->shift = point - first + (first > point);
    decimal->point = decimal->shift + exponent_difference(&decimal->exponent, &none);
}

static int64_t decimal_point_difference(const struct tenon_decimal *a, const struct tenon_decimal *b)
{
    return exponent_difference(&a->exponent, &b->exponent) + a->shift - b->shift;
}

static int decimal_sign(const struct tenon_decimal *decimal)
{
    return decimal->count == 0 ? 0 : decimal->negative ? -1 : 1;
}

static int decimal_compare_magnitudes(const struct tenon_decimal *a, const struct tenon_decimal *b)
{
    const char *a_cursor = a->digits, *b_cursor = b->digits;
    int64_t difference = decimal_point_difference(a, b);

    for (size_t i = 0; difference == 0 && i < a->count && i < b->count; i++)
        difference = (int64_t)tenon_next_digit(&a_cursor) - tenon_next_digit(&b_cursor);
    if (difference == 0)
        difference = (int64_t)a->count - (int64_t)b->count;
    return (difference > 0) - (difference < 0);
}

int tenon_number_compare(const char *a, size_t a_size, const char *b, size_t b_size)
{
    struct tenon_decimal left, right;

    tenon_decimal_split(&left, a, a_size);
    tenon_decimal_split(&right, b, b_size);
    if (decimal_sign(&left) != decimal_sign(&right))
        return decimal_sign(&left) - decimal_sign(&right);
    return decimal_sign(&left) * decimal_compare_magnitudes(&left, &right);
}

static bool decimal_is_integer(const struct tenon_decimal *decimal)
{
    return decimal->count == 0 || decimal->point >= (int64_t)decimal->count;
}

bool tenon_number_is_integer(const char *text, size_t size)
{
    struct tenon_decimal decimal;

    tenon_decimal_split(&decimal, text, size);
    return decimal_is_integer(&decimal);
}

bool tenon_number_to_integer(const char *text, size_t size, uint64_t *magnitude, bool *negative)
{
    struct tenon_decimal decimal;
    uint64_t value = 0;

    tenon_decimal_split(&decimal, text, size);
    if (!decimal_is_integer(&decimal))
        return false;
    for (size_t i = 0; decimal.count > 0 && (int64_t)i < decimal.point; i++) {
        unsigned digit = i < decimal.count ? tenon_next_digit(&decimal.digits) : 0;

        if (value > UINT64_MAX / 10 || value * 10 > UINT64_MAX - digit)
            return false;
        value = value * 10 + digit;
    }
    *magnitude = value;
    *negative = decimal_sign(&decimal) < 0;
    return true;
}

static void limbs_append_digit(uint32_t *limbs, size_t count, unsigned digit)
{
    uint64_t carry = digit;

    for (size_t i = 0; i < count; i++) {
        carry += (uint64_t)limbs[i] * 10;
        limbs[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

static bool limbs_below(const uint32_t *a, const uint32_t *b, size_t count)
{
    while (count > 1 && a[count - 1] == b[count - 1])
        count--;
    return a[count - 1] < b[count - 1];
}

static void limbs_subtract(uint32_t *a, const uint32_t *b, size_t count)
{
    uint64_t borrow = 0;

    for (size_t i = 0; i < count; i++) {
        uint64_t difference = (uint64_t)a[i] - b[i] - borrow;

        a[i] = (uint32_t)difference;
        borrow = difference >> 63;
    }
}

/* Long division of the value's digits, followed by zeros, by the divisor's digits. */
static bool decimal_digits_divide(struct tenon_decimal *value, size_t zeros, struct tenon_decimal *divisor)
{
    uint32_t modulus[DIVISOR_LIMBS] = {0}, remainder[DIVISOR_LIMBS] = {0};
    size_t count = (divisor->count + 1) * 10 / 96 + 1; /* a digit takes under 10/3 bits */
    uint32_t left_over = 0;

    for (size_t i = 0; i < divisor->count; i++)
        limbs_append_digit(modulus, count, tenon_next_digit(&divisor->digits));
    for (size_t i = 0; i < value->count + zeros; i++) {
        limbs_append_digit(remainder, count, i < value->count ? tenon_next_digit(&value->digits) : 0);
        while (!limbs_below(remainder, modulus, count))
            limbs_subtract(remainder, modulus, count);
    }
    for (size_t i = 0; i < count; i++)
        left_over |= remainder[i];
    return left_over == 0;
}

bool tenon_number_is_multiple(const char *text, size_t size, const char *divisor, size_t divisor_size)
{
    struct tenon_decimal value, unit;
    int64_t zeros, useful_zeros;

    tenon_decimal_split(&value, text, size);
    tenon_decimal_split(&unit, divisor, divisor_size);
    if (value.count == 0)
        return true;
    zeros = decimal_point_difference(&value, &unit) - (int64_t)value.count + (int64_t)unit.count;
    if (zeros < 0 || unit.count == 0 || unit.count > TENON_DIVISOR_MAX_DIGITS)
        return false;
    if (unit.count == 1 && *unit.digits == '1')
        return true;
    /* Zeros supply only twos and fives, and the divisor has fewer than four of those for each digit. */
    useful_zeros = 4 * (int64_t)unit.count;
    return decimal_digits_divide(&value, (size_t)(zeros < useful_zeros ? zeros : useful_zeros), &unit);
}
