/* Works out how much memory a parse can need. */
#ifndef GENERATOR_MEMORY_NEEDS_H
#define GENERATOR_MEMORY_NEEDS_H

#include "model/model.h"

/* The types are laid out, and the rules are read. The same on every host. */
struct tenon_memory_needs measure_memory_needs(const struct entry *entry,
                                               const struct tenon_definition *parser);

#endif
