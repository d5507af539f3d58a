/* Text for a terminal, as an argument to printf. */
#ifndef GENERATOR_PRINTABLE_H
#define GENERATOR_PRINTABLE_H

#include "support/diagnostics.h"

static inline const char *printable(struct arena *arena, const char *string)
{
    struct text text = text_new(arena);

    text_add_visible(&text, string_of(string));
    return text.data;
}

#endif
