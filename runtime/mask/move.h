/* Moves a cursor by one byte. This alone defines the masks: whatever fills one faster must agree with it. */
#ifndef TENON_MASK_MOVE_H
#define TENON_MASK_MOVE_H

#include "cursor.h"

/* False if no accepted answer continues that way; the cursor is then of no more use. */
bool tenon_move(struct cursor *cursor, char byte);
bool tenon_move_through(struct cursor *cursor, struct tenon_string text);

/* Whether an end token may come. */
bool tenon_may_end(const struct cursor *cursor);

/* How many more bytes the run of white space can have, the limit on size apart. */
static inline uint32_t spaces_left(const struct cursor *cursor)
{
    return 16 + 4u * cursor->guide.level->depth - cursor->spaces;
}

/* How many more digits can come, whichever they are. It may say too few. */
uint32_t tenon_digits_left(const struct cursor *cursor);

#endif
