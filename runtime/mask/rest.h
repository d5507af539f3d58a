/* What is left of the answer from where a cursor stands, and whether it can be written within the limit. */
#ifndef TENON_MASK_REST_H
#define TENON_MASK_REST_H

#include "least.h"

/* Between these two, only branches of the cursor may move. They then share what is measured of its levels. */
void tenon_settle_levels(const struct cursor *cursor);
void tenon_unsettle_levels(struct ground *ground);

/* Between values: keeps the readings under which the answer can be finished. False if there is none. */
bool tenon_sift_holders(struct cursor *cursor);

/* In a scalar: the fewest bytes that must follow it under that reading. Far from the limit, 0. */
uint32_t tenon_bytes_after_scalar(const struct cursor *cursor, const struct tenon_reading *reading);

/* In a key: the record that a reading of it continues, before the key. */
struct holder tenon_record_of_key(const struct cursor *cursor, const struct tenon_reading *key);

/*
 * The fewest bytes that must follow the key of a member, or with NO_MEMBER another key whose value has that
 * type. Far from the limit, NEVER or 0.
 */
uint32_t tenon_bytes_after_key(const struct holder *record, uint32_t member, const struct tenon_type *type);

/* The first member that comes too late to be next, because an earlier one is required. */
uint32_t tenon_end_of_next_members(const struct holder *record);

#endif
