/* Vocabularies for the tests of masks. The last token of each is its one end token. */
#ifndef TESTS_MASK_TOKENS_H
#define TESTS_MASK_TOKENS_H

#include "support/diagnostics.h"
#include "tenon/mask.h"

struct tokens {
    LIST(struct tenon_token) list;
    struct tenon_vocabulary *vocabulary; /* for tenon_vocabulary_free */
    uint32_t end;
    uint32_t of_byte[256]; /* a token that is that byte alone, or the end token */
};

/* Token n is the byte n. Some hundreds follow that cross values, or hold parts of characters and escapes. */
struct tokens made_up_tokens(struct arena *arena);

/* The file has a line for each token: "x" and its bytes in hexadecimal. The vocabulary is NULL after an
 * error. */
struct tokens read_tokens(struct diagnostics *diagnostics, const char *path);

#endif
