/*
 * Prints the schemas and grammars of a module's entries. Each spells out all that its entry reaches, so they
 * are kept as pieces, which the entries share.
 */
#ifndef GENERATOR_DRIVER_PRESS_H
#define GENERATOR_DRIVER_PRESS_H

#include "driver/routing.h"

/* Set the first two, and the arena of the third. */
struct press_job {
    const struct entry *entry;
    route_set needed;              /* none to try every route */
    struct diagnostics found;      /* the obstacles of the needed routes */
    const struct routing *routing; /* as from route_entry, but without findings */
};

/* The texts are whole, unless together they are too large for that. */
void press_entries(struct arena *arena, struct press_job *jobs, size_t count);

#endif
