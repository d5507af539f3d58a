/* Holds an answer against what its task expected. The score goes into the log, where stats sums it up. */
#ifndef GENERATOR_SCORE_H
#define GENERATOR_SCORE_H

#include "support/node.h"
#include "tenon/contract.h"
#include "tenon/tenon_log_line.h"

/* Either is empty if the task does not say. */
struct expectation {
    struct tenon_string value;    /* JSON */
    struct tenon_string evidence; /* a JSON list of ids */
};

/* Of checked JSON, which a NUL follows. NULL for an empty text. */
const struct node *tree_of(struct arena *arena, struct tenon_string json);

/* expectation.c: why no answer could ever meet it, or NULL. */
const char *refute_expectation(struct arena *arena, const struct tenon_definition *definition,
                               struct expectation expectation);

/* The accepted value as JSON; empty for any other outcome. */
struct tenon_string accepted_json(struct arena *arena, const struct tenon_verdict *verdict);

/* False if nothing was expected. */
bool score_answer(struct arena *arena, struct expectation expectation, const struct tenon_verdict *verdict,
                  struct tenon_log_line_score *score);

bool is_same_score(const struct tenon_log_line_score *a, const struct tenon_log_line_score *b);

#endif
