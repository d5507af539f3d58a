/* The lists of strings that one must be chosen from: a record's keys, an enum's values, and what a rule
 * allows. */
#ifndef TENON_WORDS_H
#define TENON_WORDS_H

#include "guide/guide.h"

struct tenon_words_on_offer {
    const void *items; /* each starts with a const char *; NULL for keys */
    size_t item_size;
    uint32_t count;
    bool is_sorted;

    /* Keys are a record's members that it has yet to see, then their aliases, then what the dialect adds. */
    const struct tenon_level *level;
    const struct tenon_reading *record;
    const struct tenon_course *course;
};

struct tenon_words_on_offer tenon_keys_on_offer(const struct tenon_course *course,
                                                const struct tenon_level *level,
                                                const struct tenon_reading *record);
struct tenon_words_on_offer tenon_values_on_offer(const struct tenon_allowed *allowed);
struct tenon_words_on_offer tenon_listed_on_offer(const struct tenon_course *course,
                                                  const struct tenon_rule *rule);

/* NULL for a key that cannot come now. */
const char *tenon_word_on_offer(const struct tenon_words_on_offer *words, uint32_t index);

/* Moves *index on, going round, to any word. False if there is none. */
bool tenon_find_any_word(const struct tenon_words_on_offer *words, uint32_t *index);

/* Moves *index on to a word that shares so many bytes with it and has these next. A NUL ends a word. */
bool tenon_find_word(const struct tenon_words_on_offer *words, uint32_t *index, size_t shared,
                     struct tenon_string next);

/* The key that the route's dialect adds to the record, unless it has come; else NULL. */
const char *tenon_key_to_add(const struct tenon_course *course, const struct tenon_reading *record);

/* Whether null may stand for the member, as its value or for its absence. */
bool tenon_takes_null(const struct tenon_course *course, const struct tenon_reading *holder,
                      const struct tenon_member *member);

#endif
