/* What the parts of an audit share. */
#ifndef GENERATOR_AUDIT_STEPS_H
#define GENERATOR_AUDIT_STEPS_H

#include "tools/corpus/audit.h"

enum trial_result {
    TRIAL_MISMATCHED,
    TRIAL_WELL_SHAPED, /* the right shape, with violations of semantics alone */
    TRIAL_PASSED
};

void audit_at(struct auditor *auditor, const struct type *type, const struct trail *at);
enum trial_result try_at(struct auditor *auditor, const struct type *type, const struct trail *at);

/* Whether looking further could no longer change the result. */
bool is_settled(const struct auditor *auditor);

/* Pays for looking at that many values. */
void look_at(struct auditor *auditor, size_t count);

/* Pays for a search through that many members, tags or branches. */
void glance_at(struct auditor *auditor, size_t count);

/* The key, unless its data is NULL, goes on from the trail. */
void note_mismatch(struct auditor *auditor, const struct trail *at, struct tenon_string key,
                   const char *keyword);
void note_unmet(struct auditor *auditor, const struct trail *at, enum tenon_constraint constraint,
                const void *cause);

/* Whether the type takes values of this kind, counting integers and fractions as one. */
bool takes_kind(const struct type *type, const struct node *value);

void audit_union(struct auditor *auditor, const struct type *type, const struct trail *at);
void audit_assertions(struct auditor *auditor, const struct type *type, const struct trail *at);

#define NO_KEY ((struct tenon_string){0})

#endif
