/* A type as text, to compare or to hash. Users' code can spell such a hash, so the text must not change. */
#ifndef GENERATOR_OUTLINE_H
#define GENERATOR_OUTLINE_H

#include "model/type.h"

/* All that a type says, but for which its children are. */
struct tenon_string outline_type(struct arena *arena, const struct type *type);

#endif
