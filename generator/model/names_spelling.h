/* Any text as the words of an identifier. */
#ifndef GENERATOR_NAMES_SPELLING_H
#define GENERATOR_NAMES_SPELLING_H

#include "support/text.h"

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

#endif
