/* A model lowered to the part of JSON Schema that one route takes, with all that this changed. */
#ifndef GENERATOR_DIALECT_H
#define GENERATOR_DIALECT_H

#include "model/model.h"

enum finding_kind {
    FINDING_DROPPED,   /* the provider is only told in words; the parser still enforces it */
    FINDING_RESHAPED,  /* the answer has another shape, which the parser undoes */
    FINDING_UNSAYABLE, /* the schema accepts values that the model cannot give */
    FINDING_OVER_LIMIT /* the route cannot carry the schema */
};

struct finding {
    enum finding_kind kind;
    const char *name;    /* stable, such as "dropped-keyword" */
    const char *keyword; /* such as "maxLength" */
    const char *path;    /* into the payload, with * for every item; a shared type's first use */
    struct span at;
    const char *message; /* names the route and the path; may quote the author's text */
};

struct dialect {
    enum tenon_route route;
    const char *schema; /* compact; NULL just if a finding is over a limit */
    LIST(struct finding) findings;
};

/* Built anew on each call, in the model's arena. */
const struct dialect *lower_to_route(const struct model *model, enum tenon_route route);

/* Likewise, with no route's limits: the canonical schema. */
const struct node *lower_canonically(const struct model *model);

/* "dropped", "reshaped", "unsayable" or "over-limit". */
const char *finding_kind_name(enum finding_kind kind);

/* Says why the route cannot carry the schema, as errors or as warnings. Nothing if it can. */
void report_obstacles(struct diagnostics *diagnostics, const struct dialect *dialect, enum severity severity);

#endif
