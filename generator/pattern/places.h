/* A pattern as the set of places that a match may have reached, for when the states would be too many. */
#ifndef GENERATOR_PATTERN_PLACES_H
#define GENERATOR_PATTERN_PLACES_H

#include "pattern/budget.h"
#include "pattern/expression.h"

/* False if there are too many places or links, or any lookaround but ^ and $. */
bool build_places(struct arena *arena, const struct expression *expression, struct budget *budget,
                  struct tenon_pattern *automaton);

/* The expression with {m,} for each {m,n}. It matches all that the original does. */
const struct expression *without_upper_counts(struct arena *arena, const struct expression *expression);

#endif
