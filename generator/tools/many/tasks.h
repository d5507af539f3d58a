/* The file of --lines: a task on each line. schemas/task.yaml defines one. */
#ifndef GENERATOR_TASKS_H
#define GENERATOR_TASKS_H

#include "tools/many/score.h"
#include "tools/many/shelf.h"

struct task {
    uint64_t line;
    struct tenon_string id;      /* a number's digits, so that 7 and "7" are one id */
    struct tenon_string id_json; /* as it was given */
    struct tenon_string prompt;
    struct expectation expectation;
};

/*
 * Checks the whole file before anything is asked, and shelves its tasks. Their ids differ. False after an
 * error. Close the shelf either way.
 */
bool read_tasks(struct diagnostics *diagnostics, const char *path, const struct tenon_definition *definition,
                struct shelf *tasks);

/* False at the end, or after an error. The task lives until the next call. */
bool next_task(struct shelf *tasks, struct task *task);

struct task copy_task(struct arena *arena, const struct task *task);

#endif
