/* Parses each default with the engine. A valid one becomes its member's fallback; others are dropped. */
#ifndef GENERATOR_DEFAULTS_H
#define GENERATOR_DEFAULTS_H

#include "model/model.h"

void settle_defaults(struct diagnostics *diagnostics, const struct entry *entry);

/* Gives the descriptor of an object's member the fallback that the member has, if any. */
void attach_default(const struct model *model, const struct type *type, size_t index);

#endif
