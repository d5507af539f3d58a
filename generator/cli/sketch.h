/* The latest answer or call that is arriving, laid out for a terminal. */
#ifndef GENERATOR_CLI_SKETCH_H
#define GENERATOR_CLI_SKETCH_H

#include "support/text.h"
#include "tenon/client.h"

struct sketch {
    struct text json; /* as the model wrote it; empty while there is nothing to show */
    const char *tool;
    size_t call;
    struct text indented, visible, rows; /* scratch */
};

/* Returns the viewer that keeps it up to date. */
struct tenon_viewer start_sketch(struct sketch *sketch, struct arena *arena);

/*
 * The last rows that fit, each with its line feed, and with nothing that a terminal would obey. They live
 * until the next call.
 */
const char *sketch_rows(struct sketch *sketch, size_t width, size_t height);

#endif
