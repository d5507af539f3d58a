/* Proves that no value fits two branches of a oneOf, which then needs no check beyond the union itself. */
#ifndef GENERATOR_DISJOINT_H
#define GENERATOR_DISJOINT_H

#include "model/merge/conjunction.h"

/* Only values of these JSON types count. False means "not proven". */
bool are_disjoint(struct survey *survey, const struct conjunction *branches, size_t count,
                  unsigned json_types);

#endif
