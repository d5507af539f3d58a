/*
 * Checks that a value made for a corpus breaks just what it was made to break. It reads the model and shares
 * no code path with the parser, so that a corpus can show a parser to be wrong.
 */
#ifndef GENERATOR_AUDIT_H
#define GENERATOR_AUDIT_H

#include "model/model.h"
#include "support/table.h"
#include "tools/corpus/trail.h"

struct violation {
    enum tenon_stage stage;
    const char *path, *code, *keyword;
    const void *cause; /* the outermost assertion, else the pattern, format, argument or rule; may be NULL */
};

enum violation_count {
    VIOLATIONS_NONE,
    VIOLATIONS_ONE,
    VIOLATIONS_SEVERAL,
    VIOLATIONS_UNKNOWN /* the value is too large, deep or odd to label */
};

struct audit {
    enum violation_count count;
    struct violation first;
    bool has_mismatch;   /* at the structure stage */
    bool lacks_manifest; /* it cites evidence, and there is no contract to judge that by */
};

struct auditor {
    const struct entry *entry;
    struct type_index *indices; /* for each type */
    size_t work_left;           /* for the whole command */
    size_t share;               /* of that work, for one search that may be in vain */

    /* Of the value in hand. */
    struct audit audit;
    size_t steps_left, rereads;
    unsigned depth;    /* in arrays and objects */
    unsigned nesting;  /* in types */
    unsigned watchers; /* of those types, the ones that compare or check what they hold */
    bool is_trial, is_in_branch, gave_up;
    const struct assertion *assertion;
};

struct auditor *auditor_new(const struct entry *entry);

/* For work other than audits, which pay for themselves. */
void spend_work(struct auditor *auditor, size_t cost);

/* Whether a search that began with that much work left may go on, and leave enough for the others. */
bool is_within_share(const struct auditor *auditor, size_t work_at_start);

struct audit audit_value(struct auditor *auditor, const struct type *type, const struct node *value);
bool fits(struct auditor *auditor, const struct type *type, const struct node *value);

/* The same violation found twice counts once. */
void add_violation(struct audit *audit, struct violation violation);

/* NULL if the type has no such member. */
const struct member *member_named(struct auditor *auditor, const struct type *type, struct tenon_string key);

/* The first class that takes a key which is no member, or NULL. */
const struct key_class *class_of_key(const struct type *type, struct tenon_string key);

#endif
