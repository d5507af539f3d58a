/* The fast lane: straight-line readers that accept the usual answer, and hand any other to the engine. */
#ifndef GENERATOR_LANE_H
#define GENERATOR_LANE_H

#include "emit/writer.h"
#include "model/model.h"

/* The names of an entry's own functions. Each is NULL where the runtime's general code is as good. */
struct lane_functions {
    const char *reader, *writer;
};

/* Writes static functions, named NAME_lane and lane_..., after the descriptors. Returns those of each entry.
 */
const struct lane_functions *emit_lane(struct writer *w, const struct model *model);

#endif
