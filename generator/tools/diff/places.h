/* Walks two models' types together, place by place. */
#ifndef GENERATOR_PLACES_H
#define GENERATOR_PLACES_H

#include "tools/diff/comparison.h"

void compare_places(struct comparison *comparison);

#endif
