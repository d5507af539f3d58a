/*
 * Each entry is first modelled as it is alone, so that nothing of it can depend on its company. Linking then
 * makes one module of them: the types that came from one schema, and came out the same, become one type.
 */
#ifndef GENERATOR_MODEL_LINK_LINK_H
#define GENERATOR_MODEL_LINK_LINK_H

#include "model/model.h"

/* Takes entries that are complete, in models of their own or in joint ones, and leaves them so. The result
 * has no names.
 */
struct model *link_entries(struct diagnostics *diagnostics, const entry_list *alone);

#endif
