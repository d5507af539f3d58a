/* Refuses a definition under which some payload could take more stack than docs/memory.md states. */
#ifndef GENERATOR_STACK_NEEDS_H
#define GENERATOR_STACK_NEEDS_H

#include "model/model.h"

void check_stack_needs(struct diagnostics *diagnostics, const struct entry *entry);

#endif
