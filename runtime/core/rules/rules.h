/* What judges a value once it is stored: declared rules, then hooks, then evidence. */
#ifndef TENON_CORE_RULES_H
#define TENON_CORE_RULES_H

#include "report/report.h"
#include "tenon/gen/readers.h"
#include "tenon/gen/rules.h"

/* A misuse that a definition without rules can meet too. */
#define TENON_UNNAMED_SETTING "a setting is given that no rule names"

/* The code of declared rules. The check is the definition's own hook, NAME_check. */
struct tenon_rule_runner {
    const char *(*find_misuse)(const struct tenon_definition *definition, const struct tenon_parser *parser);
    void (*run_before_check)(struct tenon_judgement *judgement, bool passed_schema);
    void (*run_after_check)(struct tenon_judgement *judgement);
};

/* NULL if there are no settings, or none has that name. */
const struct tenon_setting *tenon_find_setting(const struct tenon_settings *settings, const char *name);

#endif
