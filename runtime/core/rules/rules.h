/* What judges a value once it is stored: declared rules, then hooks, then evidence. */
#ifndef TENON_CORE_RULES_H
#define TENON_CORE_RULES_H

#include "report/report.h"
#include "tenon/gen/rules.h"

/* NULL if there are no settings, or none has that name. */
const struct tenon_setting *tenon_find_setting(const struct tenon_settings *settings, const char *name);

/* For a value that passed syntax and structure. It has passed the schema if it has no violation yet. */
void tenon_judge_value(struct tenon_judgement *judgement, bool passed_schema);

#endif
