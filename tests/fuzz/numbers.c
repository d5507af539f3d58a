/* Two numbers with a space between, against libc's strtod and printf, and against exact arithmetic. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "exact.h"
#include "figures.h"
#include "tenon/gen/descriptor.h"
#include "tenon/gen/number.h"

struct number {
    struct arena *arena;
    BN_CTX *pool;
    struct tenon_string text;
    char *bare; /* the text with nothing after it */
    struct exact value;
};

static int compare_with(const struct number *number, const char *text)
{
    return exact_compare(number->pool, number->value, exact_of(number->arena, number->pool, text));
}

static bool is_integer_within(const struct number *number, const char *least, const char *most)
{
    return exact_is_integer(number->value) && compare_with(number, least) >= 0 &&
           compare_with(number, most) <= 0;
}

static bool is_same_double(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static void check_shortest_text(struct arena *arena, BN_CTX *pool, double value)
{
    char text[TENON_NUMBER_TEXT_MAX];
    size_t size = tenon_double_to_text(value, text);

    REQUIRE(size == strlen(text) && is_json_number(text) && strtod(text, NULL) == value);

    struct exact written = exact_of(arena, pool, text);
    int length = (int)strlen(written.digits);
    const char *nearest = arena_printf(arena, "%.*e", length - 1, value);

    REQUIRE(length < 2 || strtod(arena_printf(arena, "%.*e", length - 2, value), NULL) != value);
    REQUIRE(strtod(nearest, NULL) != value ||
            exact_compare(pool, written, exact_of(arena, pool, nearest)) == 0);
}

static void check_conversions(const struct number *number)
{
    double nearest = strtod(number->text.data, NULL);
    char text[TENON_NUMBER_TEXT_MAX];
    uint64_t magnitude;
    bool negative, fits = tenon_number_to_integer(number->bare, number->text.size, &magnitude, &negative);

    REQUIRE(is_same_double(tenon_number_to_double(number->bare, number->text.size), nearest));
    REQUIRE(tenon_number_is_integer(number->bare, number->text.size) == exact_is_integer(number->value));
    REQUIRE(fits == is_integer_within(number, "-18446744073709551615", "18446744073709551615"));
    if (fits) {
        tenon_integer_to_text(magnitude, negative, text);
        REQUIRE(compare_with(number, text) == 0 && negative == (number->value.sign < 0));
    }
    if (isfinite(nearest))
        check_shortest_text(number->arena, number->pool, nearest);
}

static bool accepts(const struct tenon_definition *definition, const char *key, const struct number *number,
                    struct figures *out)
{
    const char *json = arena_printf(number->arena, "{\"%s\":%s}", key, number->text.data);
    size_t bound = tenon_memory_bound(definition, strlen(json));
    struct tenon_parser parser;

    tenon_parser_init(&parser, exact_block(bound), bound);

    enum tenon_status status = tenon_parse(definition, &parser, json, strlen(json), out);

    free(parser.memory);
    REQUIRE(status == TENON_ACCEPTED || status == TENON_REJECTED);
    return status == TENON_ACCEPTED;
}

static void check_parser(const struct tenon_definition *definition, const struct number *number)
{
    double nearest = strtod(number->text.data, NULL);
    bool is_whole = is_integer_within(number, "-9223372036854775808", "9223372036854775807");
    bool is_natural = is_integer_within(number, "0", "18446744073709551615");
    bool is_in_bounds = compare_with(number, "0.1") > 0 && nearest > 0.1 && compare_with(number, "1000") <= 0;
    struct figures out;

    /* Between the largest double and the point where rounding overflows, either verdict is sound. */
    REQUIRE(accepts(definition, "real", number, &out) ? is_same_double(out.real, nearest) && isfinite(nearest)
                                                      : fabs(nearest) >= 1.7976931348623157e308);
    REQUIRE(accepts(definition, "bounded", number, &out) == is_in_bounds);
    REQUIRE(!is_in_bounds || out.bounded == nearest);
    REQUIRE(accepts(definition, "whole", number, &out) == is_whole);
    REQUIRE(!is_whole || compare_with(number, arena_printf(number->arena, "%" PRId64, out.whole)) == 0);
    REQUIRE(accepts(definition, "natural", number, &out) == is_natural);
    REQUIRE(!is_natural || compare_with(number, arena_printf(number->arena, "%" PRIu64, out.natural)) == 0);
}

static const char *normal_form(const struct number *number)
{
    char *block = exact_block(TENON_NUMBER_NORMAL_MAX(number->text.size));
    size_t size = tenon_number_normalize(number->bare, number->text.size, block);
    const char *normal = arena_copy(number->arena, block, size);

    free(block);
    REQUIRE(size <= 2 * number->text.size && is_json_number(normal) && compare_with(number, normal) == 0);
    return normal;
}

static void check_pair(const struct number *a, const struct number *b)
{
    int order = tenon_number_compare(a->bare, a->text.size, b->bare, b->text.size);

    REQUIRE((order > 0) - (order < 0) == exact_compare(a->pool, a->value, b->value));
    REQUIRE((strcmp(normal_form(a), normal_form(b)) == 0) == (order == 0));
    if (b->value.sign > 0 && strlen(b->value.digits) <= TENON_DIVISOR_MAX_DIGITS)
        REQUIRE(tenon_number_is_multiple(a->bare, a->text.size, b->bare, b->text.size) ==
                exact_is_multiple(a->pool, a->value, b->value));
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    struct tenon_string rest = input->text;
    struct tenon_string first = string_of(take_field(arena, &rest, ' ').data), second = string_of(rest.data);

    if (!is_json_number(first.data))
        return false;
    if (!is_json_number(second.data))
        second = first;

    BN_CTX *pool = BN_CTX_new();

    BN_CTX_start(pool);

    struct number a = {arena, pool, first, exact_copy(first), exact_of(arena, pool, first.data)};
    struct number b = {arena, pool, second, exact_copy(second), exact_of(arena, pool, second.data)};
    struct tenon_definition definition = figures_definition;

    if (input->options[0] % 2)
        definition.lane = NULL;
    check_conversions(&a);
    check_parser(&definition, &a);
    check_pair(&a, &b);
    free(a.bare);
    free(b.bare);
    BN_CTX_free(pool);
    return true;
}

/* Any finite double, or the point halfway to the next, to few digits or to all of them. */
static const char *draw_near_double(struct arena *arena, uint64_t *random)
{
    int exponent =
        one_in(random, 2) ? (int)random_below(random, 2100) - 1130 : (int)random_below(random, 90) - 70;
    uint64_t halves = one_in(random, 8) ? UINT64_C(1) << 53 : random_next(random) >> 10;
    int digits = (int)random_below(random, one_in(random, 4) ? 780 : 24);

    return arena_printf(arena, "%.*Le", digits, ldexpl((long double)halves, exponent));
}

static const char *draw_number(struct arena *arena, uint64_t *random)
{
    static const char *const edges[] = {"-0",
                                        "0.1",
                                        "1000.0",
                                        "9223372036854775807",
                                        "-9223372036854775808",
                                        "18446744073709551615",
                                        "1.7976931348623158e308",
                                        "2.4703282292062327e-324",
                                        "1e9223372036854775807",
                                        "10e-99999999999999999999"};
    uint64_t whole = random_next(random), fraction = random_next(random);

    whole >>= random_below(random, 64);
    fraction >>= random_below(random, 64);
    switch (random_below(random, 5)) {
    case 0:
        return PICK(random, edges);
    case 1:
        return arena_printf(arena, "%s%" PRIu64 ".%" PRIu64, one_in(random, 2) ? "-" : "", whole, fraction);
    case 2:
        return arena_printf(arena, "%" PRIu64 "e%d", whole, (int)random_below(random, 60) - 30);
    default:
        return draw_near_double(arena, random);
    }
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const pieces[] = {"0", "1", "5", "9", "", ".", "e", "e-", "0000000000", "9999999999"};

    if (input->text.size) {
        input->text = splice(arena, random, input->text, PICK(random, pieces));
    } else {
        const char *first = draw_number(arena, random);

        input->text = string_of(
            arena_printf(arena, "%s %s", first, one_in(random, 3) ? first : draw_number(arena, random)));
    }
}
