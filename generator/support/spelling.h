/* Finds the word that an author probably meant. */
#ifndef GENERATOR_SPELLING_H
#define GENERATOR_SPELLING_H

#include "support/text.h"

/* Set written, leave the rest zero, and offer each known word to consider_spelling. */
struct suggestion {
    struct tenon_string written;
    const char *meant; /* NULL if no word is close */
    size_t distance;   /* in edits; 0 if only case, '_', '-' and spaces differ */
};

void consider_spelling(struct suggestion *suggestion, const char *word);

/* Whether only case, '_', '-' and spaces differ. */
bool is_respelling(struct tenon_string written, const char *word);

/* Text to end a message with: "; did you mean 'word'?", or "". */
const char *did_you_mean(struct arena *arena, const struct suggestion *suggestion);

#endif
