/*
 * A set of C names, in which a contested name goes to nobody. First everything stakes the names that it could
 * have, whatever its company. Then each takes the first of them that nothing else has staked. So while a
 * thing remains, no edit can hand one of its names to another.
 */
#ifndef GENERATOR_NAMES_SCOPE_H
#define GENERATOR_NAMES_SCOPE_H

#include "support/table.h"
#include "support/text.h"

struct scope {
    struct arena *arena;          /* for the stakes, which take many times the memory of the names */
    struct arena *lasting;        /* for the names that settle gives */
    const struct table *reserved; /* from reserved_words */
    struct table owners;          /* name -> who staked it, or a mark for contested or taken */
    struct table twins;           /* a last resort -> how many have asked for it */
};

struct claim {
    const void *owner; /* any address that tells it from other claims */
    const char *name;
    uint32_t hash;         /* of its own spelling: the suffix, if the name is contested */
    uint32_t fingerprint;  /* of what else sets it apart: a longer suffix, if the first is contested too */
    const char *companion; /* NULL, or a suffix such as "_tag" that makes a second name, which it needs too */
};

/* Stakes the name, plain and with its suffix. */
void stake(struct scope *scope, struct claim claim);

/* Whether nothing else has staked or taken the plain name, and C has not reserved it. */
bool is_uncontested(const struct scope *scope, struct claim claim);

/* Takes the plain name whatever has staked it. False if it is taken or reserved. */
bool seize(struct scope *scope, struct claim claim);

/* Takes the plain name if it is uncontested, else one with a suffix. A reserved one gains an underscore. */
const char *settle(struct scope *scope, struct claim claim);

/* The same claim, for the name with its suffix. */
struct claim suffixed(struct arena *arena, struct claim claim);

/* reserved.c */

/* Keywords, object-like macros and the typedefs that generated code uses. */
const struct table *reserved_words(struct arena *arena);

bool is_reserved_word(const struct table *words, const char *name);

/* A header or a struct of libc or of the runtime has that name, which is in lower case. */
bool is_library_name(struct arena *arena, const char *name);

#endif
