/* The stored types of an entry, each with a path to it, and warnings about them. */
#ifndef GENERATOR_LINT_VISITS_H
#define GENERATOR_LINT_VISITS_H

#include "tools/lint/lint.h"

struct visit {
    const struct type *type;
    const char *path;
};

typedef LIST(struct visit) visit_list;

/* Each type that the author wrote, once, nearest to the root first. */
visit_list find_visits(const struct entry *entry);

/* Whether the author wrote it, and it takes a value. */
bool is_written_class(const struct key_class *class);

/* The branch that takes the other kinds of value, where a schema has constraints but no type. */
bool is_leftover_branch(const struct type *branch);

struct linter {
    const struct entry *entry;
    lint_findings *findings;
    struct table reported;
};

/* The message follows the path. One schema can give several types, and is reported once. */
void warn_once(struct linter *linter, const char *name, const char *path, struct span at,
               const char *message);
void warn_here(struct linter *linter, struct visit visit, const char *name, const char *message);

#endif
