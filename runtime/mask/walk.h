/* Walks the vocabulary's tries with a cursor. */
#ifndef TENON_MASK_WALK_H
#define TENON_MASK_WALK_H

#include "cursor.h"
#include "vocabulary.h"

struct filling {
    const struct tenon_vocabulary *vocabulary;
    uint32_t *mask; /* of TENON_MASK_WORDS */
};

/* Adds every token that the cursor can take. */
void tenon_walk_tokens(const struct filling *filling, const struct cursor *cursor);

/* In a string: puts right every token that goes along a listed or taken word for all its text in the string.
 */
void tenon_walk_words(const struct filling *filling, const struct cursor *cursor);

#endif
