/* A contract's declared rules, checked against its types. */
#ifndef GENERATOR_RULES_H
#define GENERATOR_RULES_H

#include "model/model.h"

/* Needs the descriptors. NULL if the definition declares no rules. */
const struct rule_set *read_rules(struct diagnostics *diagnostics, const struct entry *entry);

/* Of the entry's rules and limits. */
const char *digest_rules(const struct entry *entry);

#endif
