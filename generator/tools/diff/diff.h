/* What changes between two definitions, and whom that breaks. */
#ifndef GENERATOR_DIFF_H
#define GENERATOR_DIFF_H

#include "route/dialect.h"

enum change_kind {
    CHANGE_NARROWED,  /* the new parser rejects something that the old one accepts */
    CHANGE_WIDENED,   /* the reverse */
    CHANGE_UNDECIDED, /* it may be either, but no witness was found */
    CHANGE_VERSION,   /* a contract accepts something else under the same version */
    CHANGE_C_INTERFACE,
    CHANGE_ROUTE,
    CHANGE_PROMPT,
    CHANGE_ADDED, /* an entry */
    CHANGE_REMOVED
};

enum {
    BREAKS_ANSWERS = 1 << 0, /* stored under the old definition */
    BREAKS_READERS = 1 << 1, /* that still have the old parser */
    BREAKS_CALLERS = 1 << 2, /* written against the old header */
    BREAKS_ROUTES = 1 << 3
};

struct change {
    const char *path; /* into the payload, with * for every item or entry */
    enum change_kind kind;
    unsigned breaks;
    const char *message;
    struct tenon_string witness; /* a payload that just one of the parsers accepts; data may be NULL */
    const char *entry;           /* the key of a module's entry, or NULL */
    const char *type;            /* the C type whose declaration changed, if it is one's */
};

typedef LIST(struct change) change_list;

change_list compare_entries(const struct entry *older, const struct entry *newer);

/* The same for one pair among many. */
change_list compare_with_memo(const struct entry *older, const struct entry *newer, struct memo *memo);

/* Entries are paired by their keys. */
change_list compare_modules(const struct model *older, const struct model *newer);

/* Whether the parsers may disagree on some payload. */
bool changes_acceptance(const change_list *changes);

void print_changes(struct arena *arena, const change_list *changes, FILE *stream);
void print_changes_as_json(struct arena *arena, const change_list *changes, FILE *stream);

#endif
