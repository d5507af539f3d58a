/* Compiles a model's generated source with $CC, and loads it into this process. */
#ifndef GENERATOR_PLUGIN_H
#define GENERATOR_PLUGIN_H

#include "model/model.h"

/* A handle for dlsym and dlclose, or NULL after an error. Without a file of hooks, the stubs are compiled. */
void *load_plugin(struct diagnostics *diagnostics, const struct model *model, const char *hooks);

#endif
