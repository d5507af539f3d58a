/* Doubles, and numbers that are only checked. */
#include "engine/bounds.h"
#include "engine/rounding.h"

#define LARGEST_DOUBLE_TEXT "1.7976931348623157e308"

static bool breaks_bound(struct tenon_string number, struct tenon_bound bound, enum tenon_bound_side side)
{
    int order;

    if (!bound.text)
        return false;
    order = tenon_number_compare(number.data, number.size, bound.text, strlen(bound.text));
    return order == 0 ? bound.exclusive : (order > 0) == (side == TENON_UPPER_BOUND);
}

static void check_decimal_bounds(struct tenon_walk *walk, struct tenon_spot spot,
                                 const struct tenon_number_rules *rules, struct tenon_string number)
{
    if (breaks_bound(number, rules->minimum, TENON_LOWER_BOUND))
        tenon_violate_bound(walk, spot, rules->minimum, TENON_LOWER_BOUND);
    if (breaks_bound(number, rules->maximum, TENON_UPPER_BOUND))
        tenon_violate_bound(walk, spot, rules->maximum, TENON_UPPER_BOUND);
}

/* The double is at or past the bound's. Only the decimal can tell whether one that is at it lies within. */
static void check_double_at_bound(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_string number,
                                  struct tenon_bound bound, enum tenon_bound_side side, double value,
                                  double limit)
{
    if (breaks_bound(number, bound, side) || (bound.text && bound.exclusive && value == limit)) {
        tenon_violate_bound(walk, spot, bound, side);
    } else if (value != limit) {
        struct tenon_bound largest = {
            side == TENON_LOWER_BOUND ? "-" LARGEST_DOUBLE_TEXT : LARGEST_DOUBLE_TEXT, false};

        tenon_violate_bound(walk, spot, largest, side);
    }
}

/* The next double towards that side. The value is not zero. */
static double next_double(double value, enum tenon_bound_side side)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    bits = (value > 0) == (side == TENON_UPPER_BOUND) ? bits + 1 : bits - 1;
    memcpy(&value, &bits, sizeof bits);
    return value;
}

/* A bound with more digits than a double keeps may lie between a number and its nearest double. */
static double round_within_bounds(const struct tenon_number_rules *rules, double nearest)
{
    char text[TENON_NUMBER_TEXT_MAX];
    struct tenon_string written = {text, tenon_double_to_text(nearest, text)};

    if (breaks_bound(written, rules->minimum, TENON_LOWER_BOUND))
        return next_double(nearest, TENON_UPPER_BOUND);
    return breaks_bound(written, rules->maximum, TENON_UPPER_BOUND) ? next_double(nearest, TENON_LOWER_BOUND)
                                                                    : nearest;
}

/* Returns what to store. Where that depends on more than one bound, a second walk decides. */
static double settle_rounding(struct tenon_walk *walk, struct tenon_spot spot,
                              const struct tenon_number_rules *rules, struct tenon_string number,
                              double nearest)
{
    bool is_checked = walk->watchers || rules->predicate_count;
    bool is_at_bound = nearest == rules->lowest || nearest == rules->highest;

    if (!(is_checked || is_at_bound) || tenon_is_edition_1(walk->judgement) ||
        !tenon_loses_digits(number, nearest))
        return nearest;
    if (!is_checked && nearest != 0) {
        double within = round_within_bounds(rules, nearest);

        if (within > rules->lowest && within < rules->highest)
            return within;
    }
    tenon_mark_rounded(walk, spot.at);
    return nearest;
}

static void store_double(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                         struct tenon_string number, void *place)
{
    const struct tenon_number_rules *rules = type->number;
    double value = tenon_number_to_double(number.data, number.size);

    if (value <= rules->lowest)
        check_double_at_bound(walk, spot, number, rules->minimum, TENON_LOWER_BOUND, value, rules->lowest);
    if (value >= rules->highest)
        check_double_at_bound(walk, spot, number, rules->maximum, TENON_UPPER_BOUND, value, rules->highest);
    if (value < -DBL_MAX || value > DBL_MAX)
        return;
    if (type->constraints & TENON_HAS(EACH) && tenon_loses_digits(number, value))
        tenon_violate(walk, spot, TENON_ROW_OF(EACH), "");
    value = settle_rounding(walk, spot, rules, number, value);
    if (place)
        *(double *)place = value;
}

static bool suits_json_types(struct tenon_string number, uint32_t types)
{
    if ((types & TENON_JSON_NUMBER) == TENON_JSON_NUMBER)
        return true;
    return types &
           (tenon_number_is_integer(number.data, number.size) ? TENON_JSON_INTEGER : TENON_JSON_FRACTION);
}

char *tenon_walk_number(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    struct tenon_spot spot = {at, path};
    const struct tenon_number_rules *rules = type->number;
    char *end = tenon_skip_value(&walk->reader, spot.at), rounded[TENON_NUMBER_TEXT_MAX];

    if (!end)
        return NULL;

    struct tenon_string number = {tenon_input_at(walk, spot.at), (size_t)(end - spot.at)};

    if (type->storage == TENON_STORE_DOUBLE || tenon_is_check(type))
        number = tenon_number_as_read(walk, number, rounded);
    if (!suits_json_types(number, type->json_types))
        return tenon_skip_wrong_type(walk, spot, type, 0);
    if (!rules)
        return end;
    if (type->storage == TENON_STORE_DOUBLE)
        store_double(walk, spot, type, number, place);
    else
        check_decimal_bounds(walk, spot, rules, number);
    tenon_check_predicates(walk, spot, rules, number);
    return end;
}
