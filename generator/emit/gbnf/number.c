#include "emit/gbnf/grammar.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "tenon/gen/number.h"

#define LARGEST_FOLLOWED_BOUND 1e15

static const char zeros[] = "00000000000000000000", nines[] = "99999999999999999999";

/* The strings of that many digits, from low to high. */
static const char *digits_between(struct grammar *grammar, const char *low, const char *high, size_t size)
{
    size_t same = 0;

    while (same < size && low[same] == high[same])
        same++;
    if (same)
        return arena_printf(grammar->arena, "\"%.*s\"%s%s", (int)same, low, same < size ? " " : "",
                            same < size ? digits_between(grammar, low + same, high + same, size - same) : "");

    size_t rest = size - 1;
    bool low_is_cut = strncmp(low + 1, zeros, rest) != 0, high_is_cut = strncmp(high + 1, nines, rest) != 0;
    charset middle = charset_of(grammar->arena, (uint32_t)*low + low_is_cut, (uint32_t)*high - high_is_cut);
    alternatives choices = {0};

    if (low_is_cut)
        gbnf_add_choice(grammar, &choices, "\"%c\" %s", *low, digits_between(grammar, low + 1, nines, rest));
    if (middle.items->first <= middle.items->last)
        gbnf_add_choice(grammar, &choices, "%s%s", gbnf_class(grammar, &middle),
                        gbnf_repeat(grammar, "[0-9]", rest, rest));
    if (high_is_cut)
        gbnf_add_choice(grammar, &choices, "\"%c\" %s", *high,
                        digits_between(grammar, zeros, high + 1, rest));
    return low_is_cut || high_is_cut ? arena_printf(grammar->arena, "(%s)", gbnf_any_of(grammar, &choices))
                                     : gbnf_any_of(grammar, &choices);
}

/* Whole numbers without a sign or leading zeros, as alternatives. */
static const char *naturals_between(struct grammar *grammar, const char *low, const char *high)
{
    size_t shortest = strlen(low), longest = strlen(high);
    alternatives choices = {0};

    if (shortest == longest)
        return digits_between(grammar, low, high, longest);
    gbnf_add_choice(grammar, &choices, "%s", digits_between(grammar, low, nines, shortest));
    if (longest - shortest > 1)
        gbnf_add_choice(grammar, &choices, "[1-9]%s", gbnf_repeat(grammar, "[0-9]", shortest, longest - 2));
    gbnf_add_choice(grammar, &choices, "%s",
                    digits_between(grammar, arena_printf(grammar->arena, "1%s", zeros), high, longest));
    return gbnf_any_of(grammar, &choices);
}

/* NULL if the bounds are all that there is. */
static const char *remark_of(const struct grammar *grammar, const struct number_facet *facet)
{
    if (facet->predicates.count == 0)
        return NULL;
    return arena_printf(grammar->arena, "%s is left to the parser",
                        tenon_constraints[facet->predicates.items[0].constraint].keyword);
}

static const char *define_integer(struct grammar *grammar, const struct number_facet *facet)
{
    const char *low = facet->minimum.text, *high = facet->maximum.text;
    alternatives choices = {0};

    if (*high != '-')
        gbnf_add_choice(grammar, &choices, "%s", naturals_between(grammar, *low == '-' ? "0" : low, high));
    if (*low == '-')
        gbnf_add_choice(grammar, &choices, "\"-\" (%s)",
                        naturals_between(grammar, *high == '-' ? high + 1 : "1", low + 1));
    return gbnf_share(grammar, "integer", gbnf_any_of(grammar, &choices), remark_of(grammar, facet));
}

const char *gbnf_integer(struct grammar *grammar, const struct number_facet *facet)
{
    const char *remark = remark_of(grammar, facet);
    const char *key = arena_printf(grammar->arena, "%s %s %s", facet->minimum.text, facet->maximum.text,
                                   remark ? remark : "");
    const char *name = table_get(&grammar->integers, key, strlen(key));

    if (!name) {
        name = define_integer(grammar, facet);
        table_put(grammar->arena, &grammar->integers, key, strlen(key), name);
    }
    return name;
}

/* Numbers without a sign, from low to high. */
static const char *magnitudes_between(struct grammar *grammar, double low, double high, const char *fraction)
{
    uint64_t first = low > 0 ? (uint64_t)low : 0, end = (uint64_t)ceil(high);
    alternatives choices = {0};

    if (first < end)
        gbnf_add_choice(grammar, &choices, "(%s) %s?",
                        naturals_between(grammar, arena_printf(grammar->arena, "%" PRIu64, first),
                                         arena_printf(grammar->arena, "%" PRIu64, end - 1)),
                        fraction);
    if (ceil(high) == high)
        gbnf_add_choice(grammar, &choices, "\"%" PRIu64 "\" (\".\" \"0\"{1,6})?", end);
    if (!first && end)
        gbnf_add_choice(grammar, &choices, "[1-9] %s? [eE] \"-\" \"0\"? [1-9] [0-9]{0,2}", fraction);
    return gbnf_any_of(grammar, &choices);
}

static double bound_value(const struct bound *bound, double absent)
{
    return bound->text ? tenon_number_to_double(bound->text, strlen(bound->text)) : absent;
}

/* The digits are enough for every double as ECMAScript writes it. */
const char *gbnf_number(struct grammar *grammar, const struct number_facet *facet)
{
    double low = bound_value(&facet->minimum, -INFINITY), high = bound_value(&facet->maximum, INFINITY);
    const char *fraction = gbnf_share(grammar, "fraction", "\".\" [0-9]{1,22}", NULL);
    alternatives choices = {0};

    if (low < -LARGEST_FOLLOWED_BOUND || high > LARGEST_FOLLOWED_BOUND || low > high) {
        gbnf_add_choice(grammar, &choices, "%s(\"0\" | [1-9] [0-9]{0,20}) %s? ([eE] [-+]? [0-9]{1,3})?",
                        low >= 0 ? "" : "\"-\"? ", fraction);
    } else {
        if (high >= 0)
            gbnf_add_choice(grammar, &choices, "%s", magnitudes_between(grammar, low, high, fraction));
        if (low < 0)
            gbnf_add_choice(grammar, &choices, "\"-\" (%s)",
                            magnitudes_between(grammar, -high, -low, fraction));
    }
    return gbnf_share(grammar, "number", gbnf_any_of(grammar, &choices),
                      "digits are bounded, and every double can be written");
}
