/* Readings of objects and arrays: which child may come next, and what it must be. */
#ifndef TENON_HOLDER_H
#define TENON_HOLDER_H

#include "guide/level.h"

/* One without members may come as pairs, or have a filler. */
static inline bool tenon_is_plain_record(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_OBJECT && type->object->member_count &&
           !(type->constraints & TENON_HAS_PROPERTY_COUNTS);
}

static inline bool tenon_is_plain_list(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_ARRAY && !type->array->prefix_count && type->array->items &&
           type->array->items->json_types;
}

/* Readies a new reading, whose level is the last to have been extended. False without memory. */
bool tenon_begin_holder(const struct tenon_guide *guide, struct tenon_level *level,
                        struct tenon_reading *holder);

/* Sieves for a comma or the first child. The one for an item also sets the slot. */
tenon_sieve tenon_expect_key, tenon_expect_item;

/* A sieve that sets the slot from the level's key. Its argument is that key, as a struct tenon_string. */
tenon_sieve tenon_take_key;

/* Sets the slot to a member that has not been seen. */
static inline void tenon_take_member(const struct tenon_level *level, struct tenon_reading *record,
                                     uint32_t index)
{
    struct tenon_holding *holder = &record->as.holder;

    *tenon_seen_word(level, record, index) |= UINT64_C(1) << index % 64;
    holder->member = &holder->object->members[index];
    holder->child = holder->member->type;
    holder->slot = TENON_SLOT_VALUE;
    holder->next_member = index + 1;
    holder->member_count++;
}

/* Counts the child that starts with this byte. */
enum tenon_stop tenon_count_child(const struct tenon_course *course, struct tenon_reading *holder,
                                  char first);

/* A sieve for the level's last child, which has just closed. */
tenon_sieve tenon_take_child;

/* Whether it has all that it must have. */
bool tenon_may_close(const struct tenon_level *level, const struct tenon_reading *holder);

/* Whether its keys have to be compared with one another, which is for the engine. */
bool tenon_may_repeat(const struct tenon_level *level, const struct tenon_reading *holder);

#endif
