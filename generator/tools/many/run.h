/* Asks every task of a file, several at a time, on one thread. */
#ifndef GENERATOR_MANY_RUN_H
#define GENERATOR_MANY_RUN_H

#include "tools/many/journal.h"

#define MAX_JOBS 1000

struct run_progress {
    uint64_t total, recalled, elapsed_ms;
    const struct outcomes *outcomes;
    size_t in_flight;
    bool is_held; /* by the provider's limit */
};

struct run_options {
    size_t jobs;
    bool (*watch)(const struct run_progress *progress, void *context); /* ten times a second; false cancels */
    void *context;
};

/* False after an error, such as a run that was stopped before its end. */
bool run_tasks(struct journal *journal, struct shelf *tasks, struct run_options options,
               struct outcomes *outcomes);

#endif
