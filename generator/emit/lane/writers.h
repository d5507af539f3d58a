/* Writers for the types that the lane reads. They only spare the runtime its look-ups. */
#ifndef GENERATOR_LANE_WRITERS_H
#define GENERATOR_LANE_WRITERS_H

#include "emit/lane/reads.h"

/* Returns the writer of each entry's root, or NULL where it has none of its own. */
const char *const *emit_writers(const struct lane_emitter *e);

#endif
