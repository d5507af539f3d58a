/* The figures of a set of attempts. An ask is one question; its attempts are the answer and its repairs. */
#ifndef GENERATOR_TALLY_H
#define GENERATOR_TALLY_H

#include "tools/stats/accuracy.h"
#include "tools/stats/counter.h"

#define STAGE_COUNT TENON_STAGE_EVIDENCE
#define MAX_DISTINCT_VIOLATIONS 2000 /* in one cell of a summary; later ones lose their path */

/* What became of an attempt. */
enum fate {
    FATE_ACCEPTED,
    FATE_REJECTED,
    FATE_REFUSED,
    FATE_PROVIDER_ERROR,
    FATE_NO_OUTPUT,
    FATE_DISCARDED, /* a valid repair that lost content */
    FATE_CALLED,    /* a turn of a conversation that went on */
    FATE_OTHER,
    FATE_COUNT
};

/* What became of an ask. */
enum ending {
    ENDING_FIRST_PASS,
    ENDING_REPAIRED,
    ENDING_NOT_ACCEPTED,
    ENDING_COUNT
};

enum cost {
    COST_ATTEMPTS,
    COST_RETRIES,
    COST_CALL_NS,
    COST_REQUEST_BYTES,
    COST_RESPONSE_BYTES,
    COST_PAYLOAD_BYTES,
    COST_INPUT_TOKENS,
    COST_OUTPUT_TOKENS,
    COST_CACHED_TOKENS,
    COST_REASONING_TOKENS,
    COST_COUNT
};

/* As JSON spells it, and as people read it. */
struct term {
    const char *name, *label;
};

extern const struct term fate_terms[FATE_COUNT], ending_terms[ENDING_COUNT], cost_terms[COST_COUNT];

struct costs {
    uint64_t sums[COST_COUNT];
    uint64_t unreported[COST_COUNT]; /* attempts that a sum lacks: providers need not count tokens */
};

/* False if there are attempts, and none reported it. */
bool is_known(const struct costs *costs, enum cost cost);

/* A zeroed tally is empty. */
struct tally {
    uint64_t asks, endings[ENDING_COUNT];
    uint64_t fates[FATE_COUNT], stages[STAGE_COUNT], cut_off, filtered, stopped_early, without_usage;
    struct costs costs, repair_costs;
    struct counter call_ns, validation_ns; /* to three significant digits */
    struct counter cold_ns, warm_ns;       /* the calls of which the log says which they were */
    struct counter violations;             /* attempts that had each; see counted_violation */
    struct counter stops;                  /* why asks that were not accepted went no further */
    struct accuracy accuracy;
};

static inline uint64_t attempts_of(const struct tally *tally)
{
    return tally->costs.sums[COST_ATTEMPTS];
}

/* The attempt is the last of its ask. */
enum ending ending_of(const struct tenon_log_line *line);

/* All but its ask, which may span tallies. The scratch text is overwritten. */
void tally_attempt(struct tally *tally, const struct tenon_log_line *line, struct text *scratch);

void tally_score(struct arena *arena, struct tally *tally, const struct tenon_log_line *line);

void merge_tally(struct arena *arena, struct tally *into, const struct tally *from);
void sort_tally(struct tally *tally);

struct counted_violation {
    const char *stage, *code;
    const char *path; /* with * for each index; NULL past MAX_DISTINCT_VIOLATIONS */
};

struct counted_violation counted_violation(const struct counted *entry);

const char *stage_name_at(size_t index);

#endif
