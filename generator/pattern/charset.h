/* Sets of code points. */
#ifndef GENERATOR_CHARSET_H
#define GENERATOR_CHARSET_H

#include "support/text.h"

enum {
    FIRST_SURROGATE = 0xd800,
    LAST_SURROGATE = 0xdfff,
    LAST_CODE_POINT = 0x10ffff
};

struct code_range {
    uint32_t first, last;
};

/* A zeroed set is empty. A tidy one has ascending ranges that do not touch; only adding can untidy it. */
typedef LIST(struct code_range) charset;

void charset_add(struct arena *arena, charset *set, uint32_t first, uint32_t last);
void charset_add_all(struct arena *arena, charset *set, const charset *other);
void charset_tidy(charset *set);

/* These take and give tidy sets. */
charset charset_of(struct arena *arena, uint32_t first, uint32_t last);
charset charset_complement(struct arena *arena, const charset *set);
charset charset_intersection(struct arena *arena, const charset *a, const charset *b);
bool charset_has(const charset *set, uint32_t code_point);

/* What a parsed string can hold: all but NUL and the surrogates. */
charset charset_of_text(struct arena *arena);

/* What JSON writes only as an escape: quotes, backslashes and control characters, but for NUL. */
charset charset_of_escapes(struct arena *arena);

#endif
