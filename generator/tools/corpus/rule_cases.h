/* Declared rules, over the values of a corpus: audited, satisfied and broken. Hooks cannot be foreseen. */
#ifndef GENERATOR_RULE_CASES_H
#define GENERATOR_RULE_CASES_H

#include "model/model.h"
#include "tools/corpus/sampler.h"

/* What a contract adds. Without a manifest no case cites anything, so that any contract will do. */
struct rule_context {
    const struct tenon_rules *rules; /* NULL for none */
    const struct tenon_manifest *evidence;
    const struct tenon_settings *settings;
};

/* Adds the violations of a payload that has passed the structure stage. */
void audit_rules(struct arena *arena, const struct rule_context *context, const struct node *payload,
                 struct audit *audit);

/* Makes ids differ, keeps to the settings, and points references and citations at things that exist. */
const struct node *mend_references(struct arena *arena, const struct rule_context *context,
                                   const struct node *payload);

/* Variations of a valid payload that may break the rule. */
node_list break_rule(struct arena *arena, const struct rule_context *context, const struct tenon_rule *rule,
                     const struct node *payload);

#endif
