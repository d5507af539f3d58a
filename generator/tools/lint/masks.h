/* The places where token masks cannot look ahead, so that an answer can run into a dead end. */
#ifndef GENERATOR_LINT_MASKS_H
#define GENERATOR_LINT_MASKS_H

#include "model/model.h"

/* What masks judge only once the value closes, such as "not"; NULL if there is nothing. */
const char *unforeseen_in_type(const struct type *type);
const char *unforeseen_in_rule(const struct entry *entry, const struct tenon_rule *rule);

#endif
