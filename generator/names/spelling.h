/* Any text as the words of an identifier. */
#ifndef GENERATOR_NAMES_SPELLING_H
#define GENERATOR_NAMES_SPELLING_H

#include "support/node.h"

enum {
    LONGEST_NAME = 64 /* of one key, value or path; a longer one is cut, and gets a hash */
};

/* Letters, digits and single underscores between them: "exit-code" is exit_code. Never empty. */
const char *spell_keeping_case(struct arena *arena, struct tenon_string text);

/* The same in lower case, with "openedAt" and "HTTPError" taken as two words each. */
const char *spell_snake_case(struct arena *arena, struct tenon_string text);

const char *upper_case(struct arena *arena, const char *name);
const char *lower_case(struct arena *arena, const char *name);

/* A valid identifier that C and C++ do not reserve by its form. */
bool is_plain_identifier(struct tenon_string text);

/* The same on every machine. */
uint32_t hash_spelling(struct tenon_string text);

/* The name, an underscore and four digits of the hash, in the case of the name. */
const char *with_hash(struct arena *arena, const char *name, uint32_t hash);

/* The same with all eight. */
const char *with_long_hash(struct arena *arena, const char *name, uint32_t hash);

/* A title that can serve as a name, in snake case. NULL for any other, or for none. */
const char *title_as_name(struct arena *arena, const struct node *title);

/* With an underscore between them, unless one is empty. */
const char *join_words(struct arena *arena, const char *stem, const char *word);

/* Adjusts words that start with a digit, or like a macro of the runtime's or one with that prefix. */
const char *as_member_name(struct arena *arena, const char *words, const char *macro_prefix);

#endif
