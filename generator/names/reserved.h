/* The names that C, C++, libc and the runtime have taken. */
#ifndef GENERATOR_NAMES_RESERVED_H
#define GENERATOR_NAMES_RESERVED_H

#include "support/table.h"
#include "support/text.h"

/* Keywords, object-like macros and the typedefs that generated code uses. */
const struct table *reserved_words(struct arena *arena);

bool is_reserved_word(const struct table *words, const char *name);

/* A header or a struct of libc or of the runtime has that name, which is in lower case. */
bool is_library_name(struct arena *arena, const char *name);

#endif
