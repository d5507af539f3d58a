/* The model's types as the tables that the engine walks. */
#ifndef GENERATOR_DESCRIPTORS_H
#define GENERATOR_DESCRIPTORS_H

#include "model/type.h"

/* One for each of the laid-out types, at the same index. Members have no fallback yet. */
const struct tenon_type *describe_types(struct arena *arena, const type_list *types);

#endif
