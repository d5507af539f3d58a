/* Parses each default with the engine. A valid one becomes its member's fallback; others are dropped. */
#ifndef GENERATOR_DEFAULTS_H
#define GENERATOR_DEFAULTS_H

#include "model/model.h"

void settle_defaults(struct diagnostics *diagnostics, const struct entry *entry);

#endif
