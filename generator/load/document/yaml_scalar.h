/* The meaning of a plain scalar under the core schema of YAML 1.2. */
#ifndef GENERATOR_YAML_SCALAR_H
#define GENERATOR_YAML_SCALAR_H

#include "support/node.h"

/* Turns a string node into the null, boolean or number that it spells. False if JSON has no such number. */
bool resolve_plain_scalar(struct arena *arena, struct node *node);

#endif
