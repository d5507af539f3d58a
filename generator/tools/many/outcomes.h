/* Prints {"id", "outcome", "value"} for each task, and keeps count. */
#ifndef GENERATOR_OUTCOMES_H
#define GENERATOR_OUTCOMES_H

#include "support/diagnostics.h"
#include "tenon/contract.h"

/* Start with the counts at zero. */
struct outcomes {
    struct diagnostics *diagnostics;
    bool on_terminal;
    void (*make_way)(void *context); /* NULL, or called before each line on a terminal */
    void *context;
    uint64_t accepted, declined; /* rejected or refused */
    uint64_t unanswered;
};

static inline uint64_t count_outcomes(const struct outcomes *outcomes)
{
    return outcomes->accepted + outcomes->declined + outcomes->unanswered;
}

/* The first few that are not accepted get a warning, with the reason, or for NULL what the receipt says. */
void print_outcome(struct outcomes *outcomes, struct tenon_string id_json,
                   const struct tenon_verdict *verdict, const char *reason);

/* Warns of how many were not accepted, if any were. */
void sum_up_outcomes(const struct outcomes *outcomes);

#endif
