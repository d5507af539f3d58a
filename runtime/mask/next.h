/* A quick guess at the bytes that a cursor can take, which has all of them and may have more. */
#ifndef TENON_MASK_NEXT_H
#define TENON_MASK_NEXT_H

#include "bits.h"
#include "cursor.h"

enum guess {
    GUESS_ALL,
    GUESS_SIMPLE, /* no white space between values, and no escape in a word that needs none */
    GUESS_WORDS   /* in a string, only what goes on with a word that is listed or taken */
};

struct byte_set tenon_next_bytes(const struct cursor *cursor, enum guess guess);

/* The bytes of "true", "false" or "null" that are still to come. */
const char *tenon_rest_of_literal(const struct cursor *cursor);

static inline bool is_in_string(const struct cursor *cursor)
{
    return cursor->guide.mode == TENON_IN_STRING || cursor->guide.mode == TENON_IN_CHARACTER;
}

static inline bool is_in_number(const struct cursor *cursor)
{
    return cursor->guide.mode >= TENON_AFTER_MINUS;
}

#endif
