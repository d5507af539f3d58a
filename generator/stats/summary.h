/* What logs add up to: in all, and by contract, route and model. */
#ifndef GENERATOR_SUMMARY_H
#define GENERATOR_SUMMARY_H

#include "stats/tally.h"

#define MAX_NAMED_SKIPS 20
#define TOP_VIOLATIONS 10

enum dimension {
    BY_CONTRACT,
    BY_ROUTE,
    BY_MODEL,
    DIMENSION_COUNT
};

extern const char *const dimension_names[DIMENSION_COUNT];

struct group {
    const char *name;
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
    group_list groups[DIMENSION_COUNT]; /* the most asks first */
    struct counter hours[ENDING_COUNT]; /* when asks ended, in hours since 1970 */
    struct text first_time, last_time;  /* empty if no line has a time */
    uint64_t skipped;
    LIST(struct skip) named_skips; /* the first MAX_NAMED_SKIPS */

    struct table cell_index;
    group_list cells; /* one for each contract, route and model, named by all three with their NULs */
    struct text scratch;
};

struct summary *new_summary(struct arena *arena);
void add_attempt(struct summary *summary, const struct tenon_log_line *line);
void finish_summary(struct summary *summary);

#endif
