/* The part of NAME.c that runs declared rules and hooks. */
#ifndef GENERATOR_C_RULES_H
#define GENERATOR_C_RULES_H

#include "emit/writer.h"
#include "model/model.h"

/* Expressions for those fields of struct tenon_definition. */
struct rule_fields {
    const char *rules, *check;
};

/* Goes after NAME_types. All that it defines is static, and named NAME_rule... */
struct rule_fields emit_rules(struct writer *w, const struct entry *entry);

#endif
