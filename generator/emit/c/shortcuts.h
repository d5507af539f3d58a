/* Prints what a descriptor has for the engine's shortcuts. */
#ifndef GENERATOR_C_SHORTCUTS_H
#define GENERATOR_C_SHORTCUTS_H

#include "emit/c/initialiser.h"
#include "tenon/gen/descriptor.h"

/* Each returns the value of its field, or NULL if the descriptor has none. */
const char *shortcut_value(struct arena *arena, const struct tenon_type *descriptor);
const char *declare_shortcut_table(struct constants *constants, const struct tenon_type *descriptor);

#endif
