/* What the scores of many asks add up to. */
#ifndef GENERATOR_ACCURACY_H
#define GENERATOR_ACCURACY_H

#include "support/table.h"
#include "support/text.h"
#include "tenon/tenon_log_line.h"

#define MAX_SCORED_MEMBERS 2000 /* in one cell of a summary; later ones count only towards whole answers */

/* How a member compares with what was expected of it. */
enum result {
    RESULT_RIGHT,
    RESULT_WRONG,
    RESULT_ABSTAINED,  /* null, absent or an empty list, where something was expected */
    RESULT_UNANSWERED, /* no answer was accepted */
    RESULT_COUNT
};

extern const char *const result_names[RESULT_COUNT];

/* Counts are signed, since a score may be taken back before the line that gave it is read. */
struct results {
    const char *path;
    int64_t counts[RESULT_COUNT];
};

/* A zeroed one is empty. */
struct accuracy {
    struct results answers; /* each counts as its worst member, where wrong is worse than abstained */
    LIST(struct results *) members;
    struct table by_path;
    int64_t expected_citations, given_citations, agreed_citations;
};

/* A weight of -1 takes the score back. */
void count_score(struct arena *arena, struct accuracy *accuracy, const struct tenon_log_line_score *score,
                 int64_t weight);

/* Call it after the last score and before any merge. It drops what was taken back but never given. */
void settle_accuracy(struct accuracy *accuracy);
void merge_accuracy(struct arena *arena, struct accuracy *into, const struct accuracy *from);
void sort_accuracy(struct accuracy *accuracy);

uint64_t scored_in(const struct results *results);

#endif
