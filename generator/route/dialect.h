/* A model lowered to the part of JSON Schema that one route takes, with all that this changed. */
#ifndef GENERATOR_DIALECT_H
#define GENERATOR_DIALECT_H

#include "model/model.h"

enum finding_kind {
    FINDING_DROPPED,         /* the provider is only told in words; the parser still enforces it */
    FINDING_RESHAPED,        /* the answer has another shape, which the parser undoes */
    FINDING_UNSAYABLE,       /* the schema accepts values that the model cannot give */
    FINDING_OVER_SOME_LIMIT, /* some of the route's models or methods cannot carry the schema */
    FINDING_OVER_LIMIT       /* none can */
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
    const char *schema; /* compact; NULL just if a finding is FINDING_OVER_LIMIT */
    LIST(struct finding) findings;
    bool omits_findings;
    bool has_obstacle; /* a finding, omitted or not, is over a limit of some of the route's models, or of all
                        */
};

/* Built anew on each call, in the entry's arena. */
const struct dialect *lower_to_route(const struct entry *entry, enum tenon_route route);

/* What was lowered for the entries of a joint model, so that the next need not lower it again. */
struct memo;

struct memo *new_memo(struct arena *arena);

/* It can be used again afterwards. */
void clear_memo(struct memo *memo);

/* The same quickly: without findings, and with a text that lasts only until the memo's next use. */
struct dialect lower_quietly(const struct entry *entry, enum tenon_route route, struct memo *memo);

/* Whether the two routes have the same dialect of any entry. */
bool are_lowered_alike(enum tenon_route a, enum tenon_route b);

/* With no route's limits: the canonical schema. */
const struct node *lower_canonically(const struct entry *entry);

/* False if the definition is known to accept nothing, whatever the route. */
bool is_answerable(const struct entry *entry);

/* The last kind, in their order, that any finding has; the first if there are no findings. */
enum finding_kind worst_finding(const struct dialect *dialect);

/* "dropped", "reshaped", "unsayable", "over-some-limit" or "over-limit". */
const char *finding_kind_name(enum finding_kind kind);

/* Says why the route cannot carry the schema, or else why some of its models or methods cannot. */
void report_obstacles(struct diagnostics *diagnostics, const struct dialect *dialect, enum severity severity);

#endif
