/* Where a value starts and ends. Each returns false if the guide stops. */
#ifndef TENON_OPENING_H
#define TENON_OPENING_H

#include "guide/level.h"

/* Pushes a level for the value that starts at the last byte taken. */
bool tenon_push_value(struct tenon_guide *guide);

/* Pops the innermost level, whose value ends there. */
bool tenon_pop_value(struct tenon_guide *guide, uint32_t end);

static inline bool tenon_may_follow_value(char byte)
{
    return byte == ',' || byte == '}' || byte == ']' || tenon_is_space(byte);
}

/* What follows a number that is plainly of the type and within its bounds. NULL for anything else. */
const char *tenon_end_of_plain_number(const struct tenon_type *type, char *at);

#endif
