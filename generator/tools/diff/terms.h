/* Changes to what a contract says around its schema: limits and rules. */
#ifndef GENERATOR_TERMS_H
#define GENERATOR_TERMS_H

#include "tools/diff/comparison.h"

void compare_limits(struct comparison *comparison);
void compare_rules(struct comparison *comparison);

#endif
