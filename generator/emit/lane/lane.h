/* The fast lane: straight-line readers that accept the usual answer, and hand any other to the engine. */
#ifndef GENERATOR_LANE_H
#define GENERATOR_LANE_H

#include "emit/writer.h"
#include "model/model.h"

/*
 * Writes static functions, named NAME_lane and lane_..., after the descriptors. Returns,
 * for each entry, the one for its definition's lane, or NULL if the engine alone is as good.
 */
const char *const *emit_lane(struct writer *w, const struct model *model);

#endif
