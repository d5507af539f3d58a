/*
 * Reads an answer in a route's dialect where it stands. Nulls, aliases, the wrapper, pairs and fillers are
 * taken as they come, and a value is rewritten only if something will read its text again.
 *
 * Such a walk gives up, by stopping with nothing halted, on text that is not plainly in the dialect's shape.
 * The answer is then rewritten as a whole, which finds the first place where it is not.
 */
#ifndef TENON_ENGINE_DIALECT_H
#define TENON_ENGINE_DIALECT_H

#include "engine/walk.h"

/* The first byte of the answer's value, or NULL. */
char *tenon_open_answer(struct tenon_walk *walk);

/* Whether the answer ends after the value that ends there. False for NULL. */
bool tenon_close_answer(struct tenon_walk *walk, char *at);

/* tenon_walk_value for a text that opens with a bracket, while the walk has shapes. */
char *tenon_walk_in_dialect(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                            const struct tenon_type *type, void *place);

#endif
