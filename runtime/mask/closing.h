/* What a cursor learns as a key or a value closes. Each is false if that makes the answer a dead end. */
#ifndef TENON_MASK_CLOSING_H
#define TENON_MASK_CLOSING_H

#include "cursor.h"

bool tenon_learn_key(struct cursor *cursor);
bool tenon_learn_value(struct cursor *cursor);

/* Whether the engine accepts the text as the whole answer, hooks apart. */
bool tenon_engine_accepts_all(const struct cursor *cursor);

#endif
