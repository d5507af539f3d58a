/* Compares what a stream shows with the value that was accepted in the end. */
#ifndef TESTS_GUIDE_LIKENESS_H
#define TESTS_GUIDE_LIKENESS_H

#include "support/text.h"
#include "value/value.h"

bool values_are_equal(struct tenon_value a, struct tenon_value b);

/* Whether all that the stream calls finished is equal, and the rest is blank or a beginning. It adds to the
 * count. */
bool peek_agrees(struct arena *arena, const struct tenon_stream *stream, struct tenon_value so_far,
                 struct tenon_value final, size_t *finished_count);

/* Whether the piece holds the value that the final one has at that path. */
bool piece_agrees(struct arena *arena, const char *path, struct tenon_value piece, struct tenon_value final);

#endif
