#include "engine/bounds.h"
#include "tenon/gen/number.h"
#include "value/stored.h"

#define INTEGER_SIGN_BIT (UINT64_C(1) << 63)

/* Takes an integer's two's complement, which means nothing if its magnitude is past 64 bits. */
static void store_in_range(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                           uint64_t bits, bool has_64_bits, void *place)
{
    const struct tenon_number_rules *rules = type->number;
    bool negative = *spot.at == '-' && (bits || !has_64_bits);
    bool fits = has_64_bits && negative == (type->storage == TENON_STORE_SIGNED && bits & INTEGER_SIGN_BIT);
    int side = fits ? tenon_integer_side(type, bits) : negative ? TENON_LOWER_BOUND : TENON_UPPER_BOUND;

    if (side == TENON_LOWER_BOUND)
        tenon_violate_bound(walk, spot, rules->minimum, TENON_LOWER_BOUND);
    else if (side == TENON_UPPER_BOUND)
        tenon_violate_bound(walk, spot, rules->maximum, TENON_UPPER_BOUND);
    else if (place)
        tenon_store_integer(place, type->size, bits);
}

char *tenon_walk_integer(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                         const struct tenon_type *type, void *place)
{
    struct tenon_spot spot = {at, path};
    uint64_t magnitude = 0;
    int64_t integer = 0;
    bool negative = false;
    char *end;

    /* An integer that is out of range needs no decimal arithmetic either. */
    if (TENON_FOR_SPEED && !(type->constraints & ~TENON_HAS_BOUNDS) &&
        (end = tenon_read_integer(at, &integer))) {
        store_in_range(walk, spot, type, (uint64_t)integer, true, place);
        return walk->reader.reach = end;
    }
    if (!(end = tenon_skip_value(&walk->reader, at)))
        return NULL;

    struct tenon_string number = {at, (size_t)(end - at)};
    bool has_64_bits = tenon_number_to_integer(at, number.size, &magnitude, &negative);

    if (!has_64_bits && !tenon_number_is_integer(at, number.size))
        return tenon_skip_wrong_type(walk, spot, type, 0);
    store_in_range(walk, spot, type, negative ? 0 - magnitude : magnitude, has_64_bits, place);
    tenon_check_predicates(walk, spot, type->number, number);
    return end;
}
