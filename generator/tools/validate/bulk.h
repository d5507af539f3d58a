/*
 * Accepts many lines from one copy of them all, since a short line takes less time to read than to set up
 * for. Like a lane it can only say yes: a line at which it stops is judged on its own.
 */
#ifndef GENERATOR_BULK_H
#define GENERATOR_BULK_H

#include "support/file.h"
#include "tenon/gen/descriptor.h"

/*
 * How many of the first lines the schema accepts. They lie in one buffer, in their order. The definition
 * stores nothing, and the parser has no route.
 */
size_t count_accepted(const struct tenon_definition *definition, struct tenon_parser *parser,
                      const struct line *lines, size_t count);

#endif
