/* Changes that leave acceptance alone: to defaults and branches, and to what the model is told. */
#ifndef GENERATOR_SURFACE_H
#define GENERATOR_SURFACE_H

#include "tools/diff/comparison.h"

/* Of two alternatives that correspond, if they are branches: a header alone does not show what each holds. */
void compare_branch_names(struct comparison *comparison, const struct pair *branches);

/* Of two alternatives that correspond. */
void compare_surface(struct comparison *comparison, const char *path, const struct type *older,
                     const struct type *newer);

#endif
