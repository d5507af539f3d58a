/* The tests on a value that both reading and writing apply. */
#ifndef TENON_CONSTRAINTS_H
#define TENON_CONSTRAINTS_H

#include "tenon/gen/descriptor.h"

bool tenon_has_control_character(struct tenon_string text);

/* Where a stored integer's two's complement lies: -1 below the type's range, 1 above it, else 0. */
static inline int tenon_integer_side(const struct tenon_type *type, uint64_t bits)
{
    const struct tenon_number_rules *rules = type->number;
    /* Flipping the sign bit orders two's complement as unsigned numbers are. */
    uint64_t flip = (uint64_t)(type->storage == TENON_STORE_SIGNED) << 63;

    if ((bits ^ flip) < (rules->lowest_integer ^ flip))
        return -1;
    return (bits ^ flip) > (rules->highest_integer ^ flip);
}

/* The member with that key, or NULL. */
const struct tenon_member *tenon_find_member(const struct tenon_object_rules *rules, struct tenon_string key);

/* The tag that a discriminator with this value names, or NULL. */
const struct tenon_tag *tenon_find_tag(const struct tenon_choice *choice, struct tenon_string value);

/* The class that stores the key's value, or class_count if the key is unknown. */
uint32_t tenon_class_of_key(const struct tenon_object_rules *rules, struct tenon_string key);

#endif
