#include "engine/fault.h"
#include "stored.h"
#include "tenon/number.h"

#define INTEGER_SIGN_BIT (UINT64_C(1) << 63)
#define LARGEST_DOUBLE_TEXT "1.7976931348623157e308"

enum bound_side {
    LOWER_BOUND = -1,
    UPPER_BOUND = 1
};

static bool stores_integer(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED;
}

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

/* Takes an integer's two's complement, which means nothing if its magnitude is past 64 bits. */
static void store_in_range(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                           uint64_t bits, bool has_64_bits, void *place)
{
    const struct tenon_number_rules *rules = type->number;
    /* Flipping the sign bit orders two's complement as unsigned numbers are. */
    uint64_t flip = type->storage == TENON_STORE_SIGNED ? INTEGER_SIGN_BIT : 0;
    bool negative = *spot.at == '-' && (bits || !has_64_bits),
         fits = has_64_bits && negative == ((bits & flip) != 0);

    if (fits ? (bits ^ flip) < (rules->lowest_integer ^ flip) : negative)
        note_out_of_range(walk, spot, rules->minimum, LOWER_BOUND);
    else if (!fits || (bits ^ flip) > (rules->highest_integer ^ flip))
        note_out_of_range(walk, spot, rules->maximum, UPPER_BOUND);
    else if (place)
        tenon_store_integer(place, type->size, bits);
}

static void store_whole_number(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                               size_t size, void *place)
{
    uint64_t magnitude = 0;
    bool negative = false, has_64_bits = tenon_number_to_integer(spot.at, size, &magnitude, &negative);

    store_in_range(walk, spot, type, negative ? 0 - magnitude : magnitude, has_64_bits, place);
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
    if (stores_integer(type))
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

char *tenon_walk_number(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                        void *place)
{
    const struct tenon_number_rules *rules = type->number;
    int64_t integer = 0;
    char *end = NULL;

    if (!rules || rules->divisor_count)
        return walk_any_number(walk, spot, type, place);
    if (type->storage == TENON_STORE_DOUBLE && type->json_types == TENON_JSON_NUMBER && place)
        end = tenon_read_double_between(spot.at, (double *)place, rules->lowest, rules->highest);
    else if (stores_integer(type) && (end = tenon_read_integer(spot.at, &integer)))
        store_in_range(walk, spot, type, (uint64_t)integer, true, place);
    if (!end)
        return walk_any_number(walk, spot, type, place);
    return walk->reader.reach = end;
}
