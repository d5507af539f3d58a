/* Sorts types into classes whose members are alike, and hold alike types, however deep or recursive. */
#ifndef GENERATOR_MODEL_LINK_LIKENESS_H
#define GENERATOR_MODEL_LINK_LIKENESS_H

#include "model/type.h"

/* A type among those of several models. */
struct specimen {
    const struct type *type;
    size_t first;     /* the specimen of its model's first type, so that a child's is at first + its index */
    const void *mark; /* specimens with different marks are never alike */
};

enum likeness {
    ALIKE_TO_THE_ENGINE, /* one descriptor can serve both */
    ALIKE_IN_C           /* and the source asks for the same C names within both */
};

/*
 * For each specimen, the first of those that it is alike to. NULL if telling them apart takes more steps than
 * that, of which each specimen takes one for each level that has to be compared.
 */
const size_t *find_likes(struct arena *arena, const struct specimen *specimens, size_t count,
                         enum likeness likeness, size_t most_steps);

#endif
