/*
 * Checks read a number's digits, of which a double may keep only some. Where that could matter, the walk
 * marks the number in the bitmap, which has no other use for a bit outside strings. A payload that passes
 * with marks is walked again, and each marked number is then read as its double would be written.
 */
#ifndef TENON_ROUNDING_H
#define TENON_ROUNDING_H

#include "engine/walk.h"
#include "tenon/gen/number.h"

/* Of a number with so many characters. The shortest that is too small for a whole double is like 1e-308. */
static inline bool tenon_plainly_keeps_digits(size_t size, double nearest)
{
    return size < sizeof "1e-308" - 1 || (size <= DBL_DIG && (nearest >= DBL_MIN || nearest <= -DBL_MIN));
}

/* Whether the finite double that is nearest to the text would be written as another number. */
bool tenon_loses_digits(struct tenon_string text, double nearest);

void tenon_mark_rounded(struct tenon_walk *walk, const char *at);

/* Takes back the marks of a branch that failed, up to the reader's reach. */
void tenon_unmark_rounded(struct tenon_walk *walk, const char *from);

/* Takes a number in the input. Returns it, or its double as written into the buffer. */
struct tenon_string tenon_number_as_read(const struct tenon_walk *walk, struct tenon_string number,
                                         char buffer[TENON_NUMBER_TEXT_MAX]);

/* tenon_normalize for a span of the input, with its numbers read that way. */
bool tenon_normalize_as_read(const struct tenon_walk *walk, struct tenon_memory *memory, const char *json,
                             size_t size, struct tenon_string *normal);

#endif
