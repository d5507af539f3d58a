/* The stages of a module: each entry alone, then linking, then names. */
#ifndef GENERATOR_DRIVER_COMPILE_MODULE_H
#define GENERATOR_DRIVER_COMPILE_MODULE_H

#include "driver/compile.h"
#include "driver/routing.h"
#include "load/module.h"

/* The entries that could not get through a stage. Set diagnostics and leave the rest zero. */
struct casualties {
    struct diagnostics *diagnostics;
    word_list keys;
};

/* Reports what the stage found for one entry, and with an error, which entry that was. False then. */
bool note_outcome(struct casualties *casualties, const struct definition *definition,
                  const struct diagnostics *found);

/* Says how to go on without them. False if there are any. */
bool report_casualties(const struct casualties *casualties);

/* One of the module's entries, just as it would be on its own. The name is NULL for the module's. NULL after
 * an error. */
const struct entry *compile_alone(struct diagnostics *diagnostics, struct definition *definition,
                                  const char *name);

/* Likewise for them all, linked unless there is just a lone root. */
const struct model *compile_module(struct diagnostics *diagnostics, const struct module *module,
                                   const char *name);

/*
 * A routing for each entry: to the routes named, else to its definition's, else to every route that can carry
 * it. NULL after an error.
 */
const struct routing *const *route_module(struct diagnostics *diagnostics, const struct model *model,
                                          route_set named);

/* What NAME_tools would be, for the tools list that the argument names: see compile_protocol. It runs no
 * hooks. */
const struct tenon_toolset *compile_toolset(struct diagnostics *diagnostics, const char *argument,
                                            const struct load_options *options, enum tenon_route wanted);

#endif
