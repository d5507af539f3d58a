#include "exact.h"

#include <string.h>

static BIGNUM *integer_of(BN_CTX *pool, const char *text)
{
    BIGNUM *integer = BN_CTX_get(pool);

    REQUIRE(integer && BN_dec2bn(&integer, text + (*text == '+')));
    return integer;
}

struct exact exact_of(struct arena *arena, BN_CTX *pool, const char *text)
{
    const char *mark = text + strcspn(text, "eE"), *point = strchr(text, '.');
    BIGNUM *exponent = integer_of(pool, *mark ? mark + 1 : "0");
    struct text digits = text_new(arena);

    for (const char *at = text; at < mark; at++)
        if (strchr(DIGITS, *at) && (digits.size || *at != '0'))
            text_add_char(&digits, *at);
    if (point)
        BN_sub_word(exponent, (BN_ULONG)(mark - point - 1));
    while (digits.size && digits.data[digits.size - 1] == '0') {
        text_truncate(&digits, digits.size - 1);
        BN_add_word(exponent, 1);
    }
    return (struct exact){!digits.size ? 0 : *text == '-' ? -1 : 1, digits.data, exponent};
}

static BIGNUM *place_of_first_digit(BN_CTX *pool, struct exact number)
{
    BIGNUM *place = BN_copy(BN_CTX_get(pool), number.exponent);

    BN_add_word(place, strlen(number.digits));
    return place;
}

int exact_compare(BN_CTX *pool, struct exact a, struct exact b)
{
    if (a.sign != b.sign || !a.sign)
        return (a.sign > b.sign) - (a.sign < b.sign);

    int order = BN_cmp(place_of_first_digit(pool, a), place_of_first_digit(pool, b));

    order = order ? order : strcmp(a.digits, b.digits);
    return a.sign * ((order > 0) - (order < 0));
}

bool exact_is_integer(struct exact number)
{
    return !number.sign || !BN_is_negative(number.exponent);
}

bool exact_is_multiple(BN_CTX *pool, struct exact number, struct exact divisor)
{
    BIGNUM *shift = BN_CTX_get(pool), *rest = BN_CTX_get(pool), *modulus = integer_of(pool, divisor.digits);

    if (!number.sign)
        return true;
    REQUIRE(BN_sub(shift, number.exponent, divisor.exponent));
    if (BN_is_negative(shift))
        return false;
    REQUIRE(BN_mod_exp_simple(rest, integer_of(pool, "10"), shift, modulus, pool));
    REQUIRE(BN_mod_mul(rest, rest, integer_of(pool, number.digits), modulus, pool));
    return BN_is_zero(rest);
}
