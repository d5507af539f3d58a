/* The constant tables of a definition's declared rules. */
#ifndef TENON_RULES_H
#define TENON_RULES_H

#include "tenon/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The scratch that unique and each/in need for every value that they sort, on any target. */
#define TENON_JOIN_BYTES_PER_VALUE 24

/* The decoded steps of a JSON Pointer, then NULL. The step "*" stands for every item or member. */
typedef const char *const *tenon_steps;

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

/* Why the parser's settings or manifest do not suit the definition's rules, or NULL. */
const char *tenon_rules_misuse(const struct tenon_definition *definition, const struct tenon_parser *parser);

#ifdef __cplusplus
}
#endif

#endif
