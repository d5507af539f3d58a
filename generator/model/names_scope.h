/* A set of C names, in which the first to ask gets the plain spelling. */
#ifndef GENERATOR_NAMES_SCOPE_H
#define GENERATOR_NAMES_SCOPE_H

#include "support/table.h"
#include "support/text.h"

struct scope {
    struct arena *arena;
    const struct table *reserved; /* from reserved_words */
    struct table taken;
    struct table last_hashes; /* where each search for a free suffix got to, so that none is repeated */
};

/* A name that is made from the claimed one, and must be free too: has_NAME, NAME_tag. */
struct companion {
    const char *before, *after;
};

struct claim {
    const char *name;
    struct companion companions[2]; /* unused ones are zero */
};

/* False, taking nothing, if any of the names is taken or reserved. */
bool try_claim(struct scope *scope, struct claim claim);

/* A reserved name gains an underscore, and a taken one a hash of the spelling that it came from. */
const char *claim_name(struct scope *scope, struct claim claim, struct tenon_string spelling);

#endif
