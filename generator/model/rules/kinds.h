/* What each kind of rule may say, and which types it can judge. */
#ifndef GENERATOR_RULES_KINDS_H
#define GENERATOR_RULES_KINDS_H

#include "model/model.h"
#include "support/table.h"

struct rule_reader {
    struct diagnostics *diagnostics;
    const struct entry *entry;
    struct rule_set *set;
    struct table hooks, settings; /* by name: a struct hook, and the first struct tenon_rule */

    /* The rule being read. */
    const struct node *node;
    struct tenon_rule *rule;
    const struct hook *hook;
};

struct rule_kind {
    const char *key;          /* which marks a rule as of this kind */
    const char *required_key; /* or NULL */
    const char *optional_keys[2];
    const char *code; /* unless the author gives one; NULL if the author cannot */
    const char *example;
    void (*read)(struct rule_reader *reader, const struct node *subject);
};

/* By enum tenon_rule_kind. */
extern const struct rule_kind rule_kinds[TENON_RULE_HOOK + 1];

/* The value of a key that holds a code or a name. NULL after an error. */
const char *read_rule_word(struct rule_reader *reader, const char *key, const char *punctuation);

#endif
