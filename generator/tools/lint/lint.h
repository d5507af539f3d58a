/* What is legal in a definition, and still worth a second look. */
#ifndef GENERATOR_LINT_H
#define GENERATOR_LINT_H

#include "route/dialect.h"

struct lint_finding {
    enum severity severity; /* an error if a route cannot carry the schema */
    const char *name;
    const char *path; /* into the payload, with * for every item; a shared schema's first use */
    struct span at;
    const char *message;

    enum tenon_route route; /* with the next two, only for a route's finding */
    const char *kind, *keyword;

    const char *entry; /* the key of a module's entry, or NULL */
};

typedef LIST(struct lint_finding) lint_findings;

/* Each of these appends. */

/* The warnings of loading and building. Of those of a joint model, only the ones in the entry's schemas. */
void lint_warnings(const struct diagnostics *diagnostics, const struct entry *entry, lint_findings *findings);
void lint_types(const struct entry *entry, lint_findings *findings);
void lint_masks(const struct entry *entry, lint_findings *findings);
void lint_route(const struct entry *entry, enum tenon_route route, bool errors_only, lint_findings *findings);

/* Removes the findings that the contract accepts, and adds one for each idle acceptance. False after an
 * error. */
bool apply_acceptances(struct diagnostics *diagnostics, const struct entry *entry, lint_findings *findings);

/* Copies an entry's findings, in the arena, to its module's, but for those of a shared schema that are there
 * already. */
void merge_findings(struct arena *arena, const struct entry *entry, const lint_findings *own,
                    struct table *seen, lint_findings *all);

void print_findings(struct arena *arena, const lint_findings *findings, FILE *stream);
void print_findings_as_json(struct arena *arena, const lint_findings *findings, FILE *stream);

#endif
