/* The tests on a value that both reading and writing apply. */
#ifndef TENON_CONSTRAINTS_H
#define TENON_CONSTRAINTS_H

#include "tenon/gen/descriptor.h"
#include "tenon/gen/format.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"
#include "json/sort.h"

/* Whether the type has no constraints but these. */
TENON_INLINE bool tenon_has_only(const struct tenon_type *type, tenon_constraint_set handled)
{
    return !(type->constraints & ~handled);
}

bool tenon_has_control_character(struct tenon_string text);

/* Which of minLength and maxLength the text breaks. */
static inline tenon_constraint_set tenon_broken_lengths(const struct tenon_string_rules *rules,
                                                        struct tenon_string text)
{
    size_t length;

    if (tenon_needs_no_counting(text.size, rules->min_length, rules->max_length))
        return 0;
    length = tenon_utf8_length(text.data, text.size);
    return (length < rules->min_length ? TENON_HAS(MIN_LENGTH) : 0) |
           (length > rules->max_length ? TENON_HAS(MAX_LENGTH) : 0);
}

/* From that one on, the first pattern or format that the text breaks; else their count. */
static inline uint32_t tenon_next_broken_pattern(const struct tenon_string_rules *rules, uint32_t first,
                                                 struct tenon_string text)
{
    while (first < rules->pattern_count && rules->matches(rules->patterns[first], text.data, text.size))
        first++;
    return first;
}

static inline uint32_t tenon_next_broken_format(const struct tenon_string_rules *rules, uint32_t first,
                                                struct tenon_string text, enum tenon_edition edition)
{
    for (; first < rules->format_count; first++) {
        const struct tenon_format *format = rules->formats[first];
        bool was_other = format->matched_in_edition_1 && edition == TENON_EDITION_1;

        if (!(was_other ? format->matched_in_edition_1 : format->matches)(text.data, text.size))
            break;
    }
    return first;
}

/* string_count if it is not listed. */
static inline uint32_t tenon_index_of_string(const struct tenon_allowed *allowed, struct tenon_string text)
{
    return tenon_search_strings(allowed->strings, allowed->string_order, allowed->string_count, sizeof text,
                                text);
}

static inline bool tenon_lists_other(const struct tenon_allowed *allowed, struct tenon_string normal)
{
    return tenon_search_strings(allowed->others, NULL, allowed->other_count, sizeof normal, normal) <
           allowed->other_count;
}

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
