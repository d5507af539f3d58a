/* Changes that leave acceptance alone: to the C interface, and to what the model is told. */
#ifndef GENERATOR_SURFACE_H
#define GENERATOR_SURFACE_H

#include "diff/comparison.h"

/* Of a place as a whole: whether it is nullable, or a union. */
void compare_place_surface(struct comparison *comparison, const char *path, const struct type *older,
                           const struct type *newer);

/* Of two alternatives that correspond. */
void compare_surface(struct comparison *comparison, const char *path, const struct type *older,
                     const struct type *newer);

#endif
