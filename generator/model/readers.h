/* Picks the least of the engine's code that reads a type, or an entry's payloads. */
#ifndef GENERATOR_MODEL_READERS_H
#define GENERATOR_MODEL_READERS_H

#include "model/model.h"

struct walker {
    tenon_walker *walk;
    const char *name;
};

/* The descriptor has its storage, JSON types and constraints. */
struct walker walker_of(const struct tenon_type *descriptor);

/* Sets the parser's pointers to code, but for hooks and the lane, leaving NULL what the entry cannot need. */
void pick_readers(const struct entry *entry, struct tenon_definition *parser);

#endif
