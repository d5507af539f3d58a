/* Whether two types are built the same all the way down, and so accept the same. */
#ifndef GENERATOR_ALIKE_H
#define GENERATOR_ALIKE_H

#include "tools/diff/comparison.h"

bool are_alike(struct comparison *comparison, const struct type *older, const struct type *newer);

#endif
