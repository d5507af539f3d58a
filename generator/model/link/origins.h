/* Each entry has its own readings of the source. These are the schemas that a module names its types after.
 */
#ifndef GENERATOR_MODEL_LINK_ORIGINS_H
#define GENERATOR_MODEL_LINK_ORIGINS_H

#include "model/model.h"
#include "support/table.h"

struct origins {
    struct arena *arena;
    struct table by_reading;  /* an entry's schema -> the module's */
    struct table by_position; /* where it stands in the source -> the module's */
};

struct origins new_origins(struct arena *arena, const entry_list *alone);

/* Equal for all readings of one place in the source. Only its names, its parent and its place are meant for
 * use. */
const struct schema *module_origin(struct origins *origins, const struct entry *entry,
                                   const struct schema *schema);

#endif
