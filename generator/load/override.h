/* A contract's overrides, read and checked but not yet applied. */
#ifndef GENERATOR_OVERRIDE_H
#define GENERATOR_OVERRIDE_H

#include "load/loader.h"

struct override {
    const struct node_child *entry;
    step_list steps;
    const struct node *keywords, *c_name, *c_name_parts;
    const struct node_child *nullable;
    struct schema *patch; /* the keywords, as a schema */
};

/* One for each member of the object. NULL after an error. */
const struct override *read_overrides(struct loader *loader, const struct node *overrides);

#endif
