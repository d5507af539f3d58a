/* Readings of strings and keys, a character at a time. */
#ifndef TENON_SPELLING_H
#define TENON_SPELLING_H

#include "guide/level.h"
#include "guide/plain.h"

/* Readies the innermost level, a new one, for its first character. */
bool tenon_begin_string(struct tenon_guide *guide);

/* Takes the last byte, which is in a string and does not close it. */
bool tenon_spell(struct tenon_guide *guide);

/* Takes the quote that closes a value. */
bool tenon_end_string(struct tenon_guide *guide);

/* So far, in code points. */
static inline uint32_t tenon_string_length(const struct tenon_guide *guide)
{
    return guide->character - guide->level->start - 1 - guide->surplus_length;
}

#endif
