/* Builds the hash tables in which readers look up keys, tags and the values of enums. */
#ifndef GENERATOR_MODEL_WORDS_H
#define GENERATOR_MODEL_WORDS_H

#include "model/type.h"
#include "tenon/gen/words.h"

typedef LIST(struct tenon_string) word_list;

struct word_table {
    word_list words;
    bool is_short;         /* a struct tenon_short_words, and not a struct tenon_words */
    const uint32_t *slots; /* 1 + the index of a word, or 0 */
    size_t slot_count;
    uint32_t multiplier, shift;
};

/* An enum's values, a record's keys or a union's tags. */
word_list words_of(struct arena *arena, const struct type *type);

/* Whether JSON spells it without escapes, and it is not too long. Only such words can be hashed. */
bool is_plain_word(struct tenon_string word);
bool are_plain_words(word_list words);

struct word_table hash_words(struct arena *arena, word_list words);

/* False if they are too many or too long, or start too much alike. */
bool hash_short_words(struct arena *arena, word_list words, struct word_table *table);

/* Such a table without its rows. */
struct tenon_short_words short_words_of(const struct word_table *table);

/* Whether JSON can spell the word with its own bytes. */
bool needs_no_escape(struct tenon_string word);

#endif
