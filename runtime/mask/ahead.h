/* The words, listed or taken, that the string under way can still become. */
#ifndef TENON_MASK_AHEAD_H
#define TENON_MASK_AHEAD_H

#include "spell.h"

/* Tests what is left of each listed or taken word that begins with the string. It may offer too many. */
bool tenon_any_word_ahead(const struct cursor *cursor, word_test *test, void *context);

/* Notes those words, so that a walk from here need not search the rest again. */
void tenon_shortlist_words(struct cursor *cursor);

#endif
