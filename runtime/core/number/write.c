/* Numbers to text. A double's shortest digits come from Giulietti's Schubfach method. */
#include "number/decimal.h"
#include "number/digits.h"

#include <string.h>

#include "tenon/gen/read.h"

#define POWER_LAST_EXACT 55  /* 5^55 is the last to fit 128 bits */
#define POWER_LAST_NARROW 25 /* and 5^25 the last to fit 60 */
#define EIGHT_DIGITS 100000000u

/* Needs room for eight bytes, however few the digits. */
static inline size_t digits_write(uint64_t value, char *text)
{
    uint64_t high = value / EIGHT_DIGITS;
    size_t size;

    if (high == 0)
        return tenon_write_few_digits((uint32_t)value, text);
    size = tenon_write_few_digits((uint32_t)(high < EIGHT_DIGITS ? high : high / EIGHT_DIGITS), text);
    if (high >= EIGHT_DIGITS) {
        tenon_store_digits(tenon_spread_digits((uint32_t)(high % EIGHT_DIGITS)), text + size);
        size += 8;
    }
    tenon_store_digits(tenon_spread_digits((uint32_t)(value % EIGHT_DIGITS)), text + size);
    return size + 8;
}

size_t tenon_integer_to_text(uint64_t magnitude, bool negative, char text[TENON_NUMBER_TEXT_MAX])
{
    size_t size = negative && magnitude > 0;

    text[0] = '-';
    size += digits_write(magnitude, text + size);
    text[size] = '\0';
    return size;
}

/* These rearrange the digits that stand at the start of the text, and return its new size. */
static size_t digits_insert_point(char *text, size_t count, size_t point)
{
    if (point == count)
        return count;
    memmove(text + point + 1, text + point, count - point);
    text[point] = '.';
    return count + 1;
}

static size_t digits_open_exponent(char *text, size_t count, bool negative)
{
    size_t size = digits_insert_point(text, count, 1);

    text[size] = 'e';
    text[size + 1] = negative ? '-' : '+';
    return size + 2;
}

/* ECMAScript's layout of 0.DIGITS * 10^point, where it takes 21 as the most places before the point. */
static size_t digits_lay_out(char *text, size_t count, int64_t point, int64_t most_places)
{
    size_t size;

    if (point > most_places || point <= -6) {
        size = digits_open_exponent(text, count, point < 0);
        return size + digits_write((uint64_t)(point < 0 ? 1 - point : point - 1), text + size);
    }
    if (point <= 0) {
        size = (size_t)(2 - point);
        memmove(text + size, text, count);
        memset(text, '0', size);
        text[1] = '.';
        return size + count;
    }
    for (; count < (size_t)point; count++)
        text[count] = '0';
    return digits_insert_point(text, count, (size_t)point);
}

/* Writes the magnitude of exponent + offset, where the offset is far the smaller. */
static size_t digits_write_sum(const struct tenon_exponent *exponent, int64_t offset, char *text)
{
    int64_t carry = exponent->sign * offset;
    size_t zeros = 0;

    for (size_t i = exponent->count; i > 0; i--) {
        int64_t sum = carry + exponent->digits[i - 1] - '0';
        int64_t digit = (sum % 10 + 10) % 10;

        text[i] = (char)('0' + digit);
        carry = (sum - digit) / 10;
    }
    text[0] = (char)('0' + carry);
    while (text[zeros] == '0')
        zeros++;
    memmove(text, text + zeros, exponent->count + 1 - zeros);
    return exponent->count + 1 - zeros;
}

size_t tenon_number_normalize(const char *text, size_t size, char *normal)
{
    struct tenon_decimal decimal;
    char *digits;
    int64_t exponent;

    tenon_decimal_split(&decimal, text, size);
    normal[0] = decimal.count > 0 ? '-' : '0';
    if (decimal.count == 0)
        return 1;
    digits = normal + decimal.negative;
    for (size_t i = 0; i < decimal.count; i++)
        digits[i] = (char)('0' + tenon_next_digit(&decimal.digits));
    exponent = decimal.point - decimal.shift;
    if (exponent > -TENON_HUGE_EXPONENT && exponent < TENON_HUGE_EXPONENT)
        return decimal.negative +
               digits_lay_out(digits, decimal.count, decimal.point, (int64_t)decimal.count + 5);
    size = decimal.negative + digits_open_exponent(digits, decimal.count, exponent < 0);
    return size + digits_write_sum(&decimal.exponent, decimal.shift - 1, normal + size);
}

/* The product's top 64 bits, made odd if it is inexact, which keeps every comparison with an even number. */
static uint64_t shortest_scale(struct tenon_wide power, uint64_t factor)
{
    struct tenon_wide product = tenon_wide_scale(power, factor);

    return product.high | (product.low > 1);
}

/* All three are in quarters. Prefers a multiple of ten, then the nearest integer, within the bounds. */
static uint64_t shortest_within(uint64_t lowest, uint64_t value, uint64_t highest)
{
    uint64_t whole = value / 4, tens = whole / 10 * 10;
    bool ten_below = lowest <= 4 * tens, ten_above = 4 * tens + 40 <= highest;
    bool below = lowest <= 4 * whole, above = 4 * whole + 4 <= highest;

    if (whole >= 10 && ten_below != ten_above)
        return ten_above ? tens + 10 : tens;
    return whole + (above == below ? value % 4 + whole % 2 > 2 : above);
}

/* The floor of log10 of the gap between a double's bounds, with a bias that keeps the shift positive. */
static int tens_of_gap(int twos, bool narrow_below)
{
    return (int)(((int32_t)twos * 315653 - (narrow_below ? 131008 : 0) + (INT32_C(512) << 20)) >> 20) - 512;
}

/* The bits are a positive finite double's. The digits may end in zeros. */
static uint64_t shortest_digits(uint64_t bits, int *exponent)
{
    int scale = bits >> 52 ? (int)(bits >> 52) - 1 : 0, twos = scale - 1074;
    uint64_t significand = bits - ((uint64_t)scale << 52), odd = significand % 2;
    bool narrow_below = scale > 0 && significand == UINT64_C(1) << 52;
    int tens = tens_of_gap(twos, narrow_below);
    int shift = twos + tenon_power_log2(-tens) + 1;
    struct tenon_wide power = tenon_wide_add(tenon_power_of_ten(-tens), tens > 0 || -tens > POWER_LAST_EXACT);

    *exponent = tens;
    return shortest_within(shortest_scale(power, (4 * significand - 2 + narrow_below) << shift) + odd,
                           shortest_scale(power, 4 * significand << shift),
                           shortest_scale(power, (4 * significand + 2) << shift) - odd);
}

static uint64_t shortest_trim(uint64_t digits, int *exponent)
{
    for (; digits % 10000 == 0; digits /= 10000)
        *exponent += 4;
    for (; digits % 10 == 0; digits /= 10)
        *exponent += 1;
    return digits;
}

/* The double in ten-thousandths, if that many read back as it, and are few enough to be its shortest digits.
 */
static uint64_t shortest_in_four_places(uint64_t bits)
{
    unsigned shift = 1071 - (unsigned)(bits >> 52);

    if (shift - 13 > 63 - 13)
        return 0;

    uint64_t scaled = ((bits & (UINT64_MAX >> 12)) | UINT64_C(1) << 52) * 625;
    uint64_t nearest = (scaled + (UINT64_C(1) << (shift - 1))) >> shift;

    return scaled - (nearest << shift) + 312 <= 624 ? nearest : 0;
}

static size_t digits_write_four_places(uint64_t value, char *text)
{
    uint32_t low = (uint32_t)(value < EIGHT_DIGITS ? value : value % 10000);
    uint64_t digits = tenon_spread_digits(low);
    size_t size = (size_t)1 + (low >= 100000) + (low >= 1000000) + (low >= 10000000);
    size_t unneeded =
        (size_t)(low % 10 == 0) + (low % 100 == 0) + (low % 1000 == 0) + (size_t)2 * (low % 10000 == 0);

    if (value < EIGHT_DIGITS)
        tenon_store_digits(digits << 8 * (4 - size), text);
    else
        size = digits_write(value / 10000, text);
    text[size] = '.';
    tenon_store_digits(digits << 32, text + size + 1);
    return size + 5 - unneeded;
}

/* A double's shortest digits as 17, the first of which is no zero. */
struct seventeen_digits {
    uint64_t sixteen;
    unsigned last;
    int point; /* the double is 0.DIGITS * 10^point */
};

/*
 * Between about 1e-9 and 1e16 the power of ten has at most 60 bits, so one product is exact, and so is half
 * the gap to the next double. False outside that range, and at a power of two, where the gaps differ.
 */
static bool shortest_by_one_product(uint64_t bits, struct seventeen_digits *digits)
{
    const uint64_t fraction = bits & (UINT64_MAX >> 12), odd = bits % 2;
    int twos = (int)(bits >> 52) - 1075, tens = tens_of_gap(twos, false);

    if (tens > 0 || tens < -POWER_LAST_NARROW || !fraction)
        return false;

    int shift = twos + tenon_power_log2(-tens) + 1;
    uint64_t power = tenon_power_of_ten(-tens).high, half_gap = power >> (5 - shift);
    struct tenon_wide value = tenon_wide_multiply((fraction | UINT64_C(1) << 52) << shift, power);
    uint64_t whole_tens = value.high / 10, ones = value.high % 10;
    uint64_t past_ten = ones << 60 | value.low >> 4; /* with 60 bits after the point, as half_gap has */
    /* Which of these holds is a toss of a coin, so none is a branch. */
    bool ten_below = past_ten + odd <= half_gap, ten_above = past_ten + half_gap - odd >= UINT64_C(10) << 60;
    uint64_t last =
        tenon_choose(ten_below | ten_above, 0, ones + (value.low > (UINT64_C(1) << 63) - ones % 2));
    bool is_short = (whole_tens += ten_above) < (uint64_t)EIGHT_DIGITS * EIGHT_DIGITS / 10;

    digits->sixteen = tenon_choose(is_short, 10 * whole_tens + last, whole_tens);
    digits->last = (unsigned)tenon_choose(is_short, 0, last);
    digits->point = tens + 17 - is_short;
    return true;
}

/* Those of a double below one go straight to where they belong, with no branch on how many count. */
static size_t digits_write_seventeen(struct seventeen_digits digits, char *text)
{
    uint64_t high = tenon_spread_digits((uint32_t)(digits.sixteen / EIGHT_DIGITS));
    uint64_t low = tenon_spread_digits((uint32_t)(digits.sixteen % EIGHT_DIGITS));
    size_t lead = digits.point <= 0 && digits.point > -6 ? (size_t)(2 - digits.point) : 0;
    size_t count = low ? 16 - tenon_lowest_bit(low) / 8 : 8 - tenon_lowest_bit(high) / 8;

    count = (size_t)tenon_choose(digits.last, 17, count);
    memset(text, '0', 8);
    text[1] = '.';
    tenon_store_digits(high, text + lead);
    tenon_store_digits(low, text + lead + 8);
    text[lead + 16] = (char)('0' + digits.last);
    return lead ? lead + count : digits_lay_out(text, count, digits.point, 21);
}

TENON_OUT_OF_LINE static size_t write_any_double(uint64_t bits, char *text)
{
    int exponent;
    uint64_t digits = shortest_digits(bits, &exponent);
    size_t size = digits_write(shortest_trim(digits, &exponent), text);

    return digits_lay_out(text, size, exponent + (int64_t)size, 21);
}

/* The bits are a positive finite double's. */
static size_t write_shortest(uint64_t bits, char *text)
{
    uint64_t places = TENON_FOR_SPEED ? shortest_in_four_places(bits) : 0;
    struct seventeen_digits digits;

    if (places)
        return digits_write_four_places(places, text);
    if (TENON_FOR_SPEED && shortest_by_one_product(bits, &digits))
        return digits_write_seventeen(digits, text);
    return write_any_double(bits, text);
}

size_t tenon_double_to_text(double value, char text[TENON_NUMBER_TEXT_MAX])
{
    uint64_t bits;
    size_t sign, size;

    memcpy(&bits, &value, sizeof bits);
    sign = (size_t)(bits >> 63);
    bits &= UINT64_MAX >> 1;
    if (bits == 0)
        return tenon_integer_to_text(0, false, text);
    text[0] = '-';
    size = sign + write_shortest(bits, text + sign);
    text[size] = '\0';
    return size;
}
