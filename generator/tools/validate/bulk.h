/*
 * Accepts the lines of a batch from one copy of them all, since a short line takes less time to read than to
 * set up for. Like a lane it can only say yes: a line that it does not accept is judged on its own.
 */
#ifndef GENERATOR_BULK_H
#define GENERATOR_BULK_H

#include "support/file.h"
#include "tenon/gen/descriptor.h"

struct bulk;

/* The definition stores nothing, and so has no rules to run. The parser gives the limits, and has no route.
 */
struct bulk *new_bulk(struct arena *arena, const struct tenon_definition *definition,
                      const struct tenon_parser *parser);

/* The lines lie in one buffer, in their order. False if they are too long together, or are not all UTF-8. */
bool load_bulk(struct bulk *bulk, const struct line *lines, size_t count);

/* Takes one of the loaded lines, and each only once. */
bool bulk_accepts(struct bulk *bulk, const struct line *line);

#endif
