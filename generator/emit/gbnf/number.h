/* JSON numbers in GBNF. Each function returns a term. */
#ifndef GENERATOR_GBNF_NUMBER_H
#define GENERATOR_GBNF_NUMBER_H

#include "emit/gbnf/rules.h"

/* Exact. The facet has both bounds, as an integer's always does. */
const char *gbnf_integer(struct grammar *grammar, const struct number_facet *facet);

/* Follows the bounds to the nearest whole numbers around them. */
const char *gbnf_number(struct grammar *grammar, const struct number_facet *facet);

#endif
