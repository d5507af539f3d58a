/* Changes to what the header declares: names, what they stand for, C types, numbers and order. */
#ifndef GENERATOR_INTERFACE_H
#define GENERATOR_INTERFACE_H

#include "tools/diff/comparison.h"

void compare_interfaces(struct comparison *comparison);

#endif
