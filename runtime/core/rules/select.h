/* Finds the values at a rule's path. */
#ifndef TENON_SELECT_H
#define TENON_SELECT_H

#include "tenon/gen/rules.h"
#include "value/value.h"

/* One rule being run. */
struct tenon_rule_run {
    struct tenon_judgement *judgement;
    const struct tenon_rule *rule;
    void *state;
};

/* The value is held, and is no nullable. It may be a union. */
typedef void tenon_visitor(struct tenon_rule_run *run, struct tenon_value value,
                           const struct tenon_path *path);

/* Visits in the struct's order. Null, an absent member with no default, and a branch that lacks a step
 * give no value. */
void tenon_select(struct tenon_rule_run *run, struct tenon_value from, const struct tenon_path *path,
                  tenon_steps steps, tenon_visitor *visit);
void tenon_select_from_root(struct tenon_rule_run *run, tenon_steps steps, tenon_visitor *visit);

/* Reports the rule's own code and message. */
void tenon_report_rule(struct tenon_rule_run *run, const struct tenon_path *path, const char *keyword);

/* The rules that have a file of their own. */
void tenon_run_join(struct tenon_rule_run *run);
void tenon_report_unknown_id(struct tenon_rule_run *run, const struct tenon_path *path);
tenon_visitor tenon_visit_citation, tenon_visit_hooked;

#endif
