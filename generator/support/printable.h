/* Text that a terminal shows and never obeys. */
#ifndef GENERATOR_PRINTABLE_H
#define GENERATOR_PRINTABLE_H

#include "support/text.h"

/* Appends any bytes, escaping what is invisible or not UTF-8. */
void text_add_visible(struct text *text, struct tenon_string bytes);

/* The same, as an argument to printf. */
const char *printable(struct arena *arena, const char *string);

#endif
