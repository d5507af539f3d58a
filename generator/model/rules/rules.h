/* A contract's declared rules, checked against its types. */
#ifndef GENERATOR_RULES_H
#define GENERATOR_RULES_H

#include "model/model.h"
#include "tenon/gen/rules.h"

/* A function that the user writes. Several rules may call the same one. */
struct hook {
    const char *c_name; /* NAME_hook */
    const char *path;   /* of the first rule that calls it, as written */
    const char *code;   /* for its stub */
    const struct type *type;
    struct span at;
};

struct rule_set {
    struct tenon_rules tables;   /* without their hooks */
    const struct hook **hook_of; /* for each rule; NULL unless it is a hook */
    LIST(const struct hook *) hooks;
    bool cites_evidence;
    uint64_t most_joined;    /* the values that one rule may sort: 0 if none does, or UNBOUNDED */
    uint64_t most_defaulted; /* of those, how many the defaults of one object can give */
};

/* Needs the names and the descriptors. Sets the model's rules, and its parser's rules and their digest. */
void build_rules(struct diagnostics *diagnostics, struct model *model);

#endif
