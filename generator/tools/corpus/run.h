/* Runs stored cases through a parser. */
#ifndef GENERATOR_RUN_H
#define GENERATOR_RUN_H

#include "tools/corpus/case_file.h"

struct case_runner {
    struct arena *arena;
    const struct tenon_definition *definition;
    struct tenon_parser parser; /* the caller sets its evidence, settings and limits */
    void *value;
};

struct case_runner new_case_runner(struct arena *arena, const struct tenon_definition *definition);

/* The runner's parser then holds any violations, or the misuse. */
enum tenon_status run_payload(struct case_runner *runner, struct tenon_string payload);

/* After run_payload: NULL if the verdict is the one expected, else how it differs. */
const char *case_failure(struct case_runner *runner, const struct stored_case *stored);

/* Whether the case expects a violation that only one of the model's rules can give. */
bool expects_rule(const struct entry *entry, const struct stored_case *stored);

/* After run_payload: the case that pins the verdict. */
struct stored_case case_of_verdict(struct case_runner *runner, struct tenon_string payload);

#endif
