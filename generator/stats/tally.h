/* The figures of a set of attempts. An ask is one question; its attempts are the answer and its repairs. */
#ifndef GENERATOR_TALLY_H
#define GENERATOR_TALLY_H

#include "stats/counter.h"
#include "tenon/tenon_log_line.h"

#define STAGE_COUNT TENON_STAGE_EVIDENCE
#define MAX_DISTINCT_VIOLATIONS 2000 /* for one contract, route and model; later ones lose their path */

/* What became of an attempt. */
enum fate {
    FATE_ACCEPTED,
    FATE_REJECTED,
    FATE_REFUSED,
    FATE_PROVIDER_ERROR,
    FATE_NO_OUTPUT,
    FATE_DISCARDED, /* a valid repair that lost content */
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
    COST_COUNT
};

/* As JSON spells it, and as people read it. */
struct term {
    const char *name, *label;
};

extern const struct term fate_terms[FATE_COUNT], ending_terms[ENDING_COUNT], cost_terms[COST_COUNT];

typedef LIST(uint64_t) id_list;

/* A zeroed tally is empty. */
struct tally {
    uint64_t asks, endings[ENDING_COUNT];
    uint64_t fates[FATE_COUNT], stages[STAGE_COUNT], cut_off, filtered, without_usage;
    uint64_t costs[COST_COUNT], repair_costs[COST_COUNT];
    struct counter call_ns, validation_ns; /* to three significant digits */
    struct counter violations;             /* attempts that had each; see counted_violation */
    struct counter stops;                  /* why asks that were not accepted went no further */
    id_list repairs_begun, repairs_ended;
};

/* The attempt is the last of its ask. */
enum ending ending_of(const struct tenon_log_line *line);

/* The scratch text is overwritten. */
void tally_attempt(struct tally *tally, const struct tenon_log_line *line, struct text *scratch);

/* Call it once, after the last attempt and before any merge. */
void close_tally(struct tally *tally);
void merge_tally(struct arena *arena, struct tally *into, const struct tally *from);
void sort_tally(struct tally *tally);

struct counted_violation {
    const char *stage, *code;
    const char *path; /* with * for each index; NULL past MAX_DISTINCT_VIOLATIONS */
};

struct counted_violation counted_violation(const struct counted *entry);

const char *stage_name_at(size_t index);

#endif
