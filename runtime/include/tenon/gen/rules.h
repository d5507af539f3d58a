/* The constant tables of a definition's declared rules. */
#ifndef TENON_RULES_H
#define TENON_RULES_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The scratch that unique and each/in need for every value that they sort, on any target. */
#define TENON_JOIN_BYTES_PER_VALUE 24

/* The decoded steps of a JSON Pointer, then NULL. The step "*" stands for every item or member. */
typedef const char *const *tenon_steps;

/* SIZE_MAX if the step is no index. */
size_t tenon_step_index(const char *step);

enum tenon_rule_kind {
    TENON_RULE_UNIQUE,
    TENON_RULE_EACH_IN,       /* one operand, from the root */
    TENON_RULE_NOT_ALL_EMPTY, /* operands go on from at */
    TENON_RULE_ALLOWED,
    TENON_RULE_MAX_ITEMS,
    TENON_RULE_CITES, /* the id, and perhaps the locator, go on from at */
    TENON_RULE_HOOK
};

struct tenon_rule {
    enum tenon_rule_kind kind;
    tenon_steps at;
    const tenon_steps *operands;
    size_t operand_count;
    const char *code, *message;

    const char *setting;
    const struct tenon_type *const *narrowed; /* the types that the setting narrows */
    size_t narrowed_count;

    void (*hook)(const void *value, struct tenon_check *check); /* NULL if hooks are not linked */
};

struct tenon_rules {
    const struct tenon_rule *items; /* in the author's order */
    size_t count;
};

/* Whether the values of the rule's setting are strings. */
static inline bool tenon_rule_takes_strings(const struct tenon_rule *rule)
{
    return rule->kind == TENON_RULE_ALLOWED && (rule->narrowed[0]->json_types & TENON_JSON_STRING);
}

/* The next rule that names the setting, or with after NULL the first; NULL if there is none. */
const struct tenon_rule *tenon_rule_narrowed_by(const struct tenon_rules *rules, const char *setting,
                                                const struct tenon_rule *after);

/* Why one of the settings does not suit the rules, or NULL. */
const char *tenon_setting_misuse(const struct tenon_rules *rules, const struct tenon_settings *settings,
                                 const struct tenon_setting *setting);

/* Why the parser's settings or manifest do not suit the definition's rules, or NULL. */
const char *tenon_rules_misuse(const struct tenon_definition *definition, const struct tenon_parser *parser);

#ifdef __cplusplus
}
#endif

#endif
