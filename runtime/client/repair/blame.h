/* Finds the places in a rejected answer that its violations blame. */
#ifndef TENON_CLIENT_BLAME_H
#define TENON_CLIENT_BLAME_H

#include "view.h"

enum tenon_mark {
    TENON_MARK_WHOLE = 1 << 0,    /* the value may change in any way, or go */
    TENON_MARK_NAME = 1 << 1,     /* its key may change too */
    TENON_MARK_MAY_GO = 1 << 2,   /* a citation that nothing supports */
    TENON_MARK_TOO_FEW = 1 << 3,  /* it may gain entries, and what is empty in it may be filled */
    TENON_MARK_TOO_MANY = 1 << 4, /* it may lose entries */
    TENON_MARK_HOLDS = 1 << 5,    /* something in it is blamed or missing */
    TENON_MARK_PAIRS = 1 << 6     /* a map that the route's dialect spells as a list */
};

/* A member that an object lacks. */
struct tenon_gap {
    const struct tenon_span *object;
    const char *step; /* a violation's path, from the step that names the member */
};

struct tenon_blame {
    struct tenon_view view;
    const struct tenon_span *root; /* NULL if the answer cannot be read */
    const struct tenon_type *type; /* the root's */
    unsigned shapes;               /* those of the answer's dialect */
    unsigned char *marks;          /* a set of enum tenon_mark for each span */
    struct tenon_gap gaps[TENON_MAX_VIOLATIONS];
    size_t gap_count;
};

/* The payload that a receipt judged, without any fence, still in its route's dialect. */
const struct tenon_span *tenon_read_judged(struct tenon_view *view, const struct tenon_receipt *receipt);

/* The receipt must outlive the blame. False for lack of memory; free it either way. */
bool tenon_blame_find(struct tenon_blame *blame, const struct tenon_receipt *receipt);
void tenon_blame_free(struct tenon_blame *blame);

static inline bool tenon_is_marked(const struct tenon_blame *blame, const struct tenon_span *span,
                                   unsigned marks)
{
    return blame->marks[span - blame->root] & marks;
}

bool tenon_is_gap(const struct tenon_blame *blame, const struct tenon_span *object,
                  const struct tenon_span *key);

#endif
