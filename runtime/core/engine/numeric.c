#include "engine/fault.h"
#include "stored.h"
#include "tenon/number.h"

#define INTEGER_SIGN_BIT (UINT64_C(1) << 63)
#define LARGEST_DOUBLE_TEXT "1.7976931348623157e308"

enum bound_side {
    LOWER_BOUND = -1,
    UPPER_BOUND = 1
};

static bool breaks_bound(const char *text, size_t size, struct tenon_bound bound, enum bound_side side)
{
    int order;

    if (!bound.text)
        return false;
    order = tenon_number_compare(text, size, bound.text, strlen(bound.text));
    return order == 0 ? bound.exclusive : (order > 0) == (side == UPPER_BOUND);
}

static void note_out_of_range(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_bound bound,
                              enum bound_side side)
{
    if (side == LOWER_BOUND)
        tenon_flaw(walk, spot, bound.exclusive ? TENON_FLAW_EXCLUSIVE_MINIMUM : TENON_FLAW_MINIMUM,
                   bound.text);
    else
        tenon_flaw(walk, spot, bound.exclusive ? TENON_FLAW_EXCLUSIVE_MAXIMUM : TENON_FLAW_MAXIMUM,
                   bound.text);
}

static void check_decimal_bounds(struct tenon_walk *walk, struct tenon_spot spot,
                                 const struct tenon_number_rules *rules, size_t size)
{
    if (breaks_bound(spot.at, size, rules->minimum, LOWER_BOUND))
        note_out_of_range(walk, spot, rules->minimum, LOWER_BOUND);
    if (breaks_bound(spot.at, size, rules->maximum, UPPER_BOUND))
        note_out_of_range(walk, spot, rules->maximum, UPPER_BOUND);
}

static bool is_within_integers(const struct tenon_type *type, uint64_t bits, bool negative)
{
    /* Flipping the sign bit orders two's complement as unsigned numbers are. */
    uint64_t flip = type->storage == TENON_STORE_SIGNED ? INTEGER_SIGN_BIT : 0;

    return negative == ((bits & flip) != 0) && (bits ^ flip) >= (type->number->lowest_integer ^ flip) &&
           (bits ^ flip) <= (type->number->highest_integer ^ flip);
}

static void store_whole_number(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                               size_t size, void *place)
{
    const struct tenon_number_rules *rules = type->number;
    uint64_t bits = 0;
    bool negative = false, fits = tenon_number_to_integer(spot.at, size, &bits, &negative);

    if (negative)
        bits = 0 - bits;
    if (fits && is_within_integers(type, bits, negative)) {
        if (place)
            tenon_store_integer(place, type->size, bits);
    } else if (breaks_bound(spot.at, size, rules->minimum, LOWER_BOUND)) {
        note_out_of_range(walk, spot, rules->minimum, LOWER_BOUND);
    } else {
        note_out_of_range(walk, spot, rules->maximum, UPPER_BOUND);
    }
}

/* The double is at or past the bound's. Only the decimal can tell whether one that is at it lies within. */
static void check_double_at_bound(struct tenon_walk *walk, struct tenon_spot spot, size_t size,
                                  struct tenon_bound bound, enum bound_side side, double value, double limit)
{
    if (breaks_bound(spot.at, size, bound, side) || (bound.text && bound.exclusive && value == limit)) {
        note_out_of_range(walk, spot, bound, side);
    } else if (value != limit) {
        struct tenon_bound largest = {side == LOWER_BOUND ? "-" LARGEST_DOUBLE_TEXT : LARGEST_DOUBLE_TEXT,
                                      false};

        note_out_of_range(walk, spot, largest, side);
    }
}

static void store_double(struct tenon_walk *walk, struct tenon_spot spot,
                         const struct tenon_number_rules *rules, size_t size, void *place)
{
    double value = tenon_number_to_double(spot.at, size);

    if (value <= rules->lowest)
        check_double_at_bound(walk, spot, size, rules->minimum, LOWER_BOUND, value, rules->lowest);
    if (value >= rules->highest)
        check_double_at_bound(walk, spot, size, rules->maximum, UPPER_BOUND, value, rules->highest);
    if (place && value >= -DBL_MAX && value <= DBL_MAX)
        *(double *)place = value;
}

static bool suits_json_types(char *at, size_t size, uint32_t types)
{
    uint32_t small;

    if ((types & TENON_JSON_NUMBER) == TENON_JSON_NUMBER)
        return true;
    return types &
           (tenon_read_short_integer(at, &small) || tenon_number_is_integer(at, size) ? TENON_JSON_INTEGER
                                                                                      : TENON_JSON_FRACTION);
}

TENON_OUT_OF_LINE static char *walk_any_number(struct tenon_walk *walk, struct tenon_spot spot,
                                               const struct tenon_type *type, void *place)
{
    const struct tenon_number_rules *rules = type->number;
    char *end = tenon_skip_value(&walk->reader, spot.at);
    size_t size;

    if (!end)
        return NULL;
    size = (size_t)(end - spot.at);
    if (!suits_json_types(spot.at, size, type->json_types))
        return tenon_skip_wrong_type(walk, spot, type, 0);
    if (!rules)
        return end;
    if (type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED)
        store_whole_number(walk, spot, type, size, place);
    else if (type->storage == TENON_STORE_DOUBLE)
        store_double(walk, spot, rules, size, place);
    else
        check_decimal_bounds(walk, spot, rules, size);
    for (uint32_t i = 0; i < rules->divisor_count; i++)
        if (!tenon_number_is_multiple(spot.at, size, rules->divisors[i], strlen(rules->divisors[i])))
            tenon_flaw(walk, spot, TENON_FLAW_MULTIPLE, rules->divisors[i]);
    return end;
}

static char *store_plain_integer(char *at, const struct tenon_type *type, void *place)
{
    int64_t value = 0;
    char *end = tenon_read_integer(at, &value);

    if (!end || !is_within_integers(type, (uint64_t)value, value < 0))
        return NULL;
    tenon_store_integer(place, type->size, (uint64_t)value);
    return end;
}

char *tenon_walk_number(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                        void *place)
{
    const struct tenon_number_rules *rules = type->number;
    char *end = NULL;

    if (!place || !rules || rules->divisor_count)
        return walk_any_number(walk, spot, type, place);
    if (type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED)
        end = store_plain_integer(spot.at, type, place);
    else if (type->storage == TENON_STORE_DOUBLE && type->json_types == TENON_JSON_NUMBER)
        end = tenon_read_double_between(spot.at, (double *)place, rules->lowest, rules->highest);
    if (!end)
        return walk_any_number(walk, spot, type, place);
    return walk->reader.reach = end;
}
