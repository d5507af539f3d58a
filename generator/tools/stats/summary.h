/* What logs add up to: in all, and along each dimension. */
#ifndef GENERATOR_SUMMARY_H
#define GENERATOR_SUMMARY_H

#include "support/diagnostics.h"
#include "tools/stats/asks.h"
#include "tools/stats/origin.h"

#define MAX_NAMED_SKIPS 20
#define TOP_VIOLATIONS 10

struct group {
    const char *name; /* empty if the log does not say */
    struct tally tally;
};

typedef LIST(struct group *) group_list;

/* A line, or part of one, that was not counted. */
struct skip {
    const char *file;
    uint64_t line;
    const char *reason;
};

/* Start with new_summary. The total, the groups and the order of counters are set by finish_summary. */
struct summary {
    struct arena *arena;
    struct tally total;
    group_list groups[DIMENSION_COUNT];   /* the most asks first */
    struct counter hours[ENDING_COUNT];   /* when asks ended, in hours since 1970 */
    struct text first_time, last_time;    /* empty if no line has a time */
    struct counter calls, accepted_calls; /* by the name of the tool */
    uint64_t skipped;
    LIST(struct skip) named_skips; /* the first MAX_NAMED_SKIPS */

    struct table cell_index;
    LIST(struct cell *) cells;
    struct asks asks;
    struct origins origins;
    struct text scratch;
};

struct summary *new_summary(struct arena *arena);

/* What cannot be counted goes to the skips. False after an error. */
bool add_log(struct diagnostics *diagnostics, const char *path, struct summary *summary);
void finish_summary(struct summary *summary);

#endif
