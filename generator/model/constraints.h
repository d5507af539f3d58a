/* Which constraints a type has. */
#ifndef GENERATOR_MODEL_CONSTRAINTS_H
#define GENERATOR_MODEL_CONSTRAINTS_H

#include "model/type.h"
#include "support/diagnostics.h"

/* Gives each type its set, once its facets are complete, and refuses what the engine does not handle. */
void note_constraints(struct diagnostics *diagnostics, const type_list *types);

static inline const char *keyword_of(enum tenon_constraint constraint)
{
    return tenon_constraints[constraint].keyword;
}

const char *assertion_keyword(enum tenon_assertion_kind kind);

/* Takes the first constraint out of the set, and returns its keyword. NULL if the set is empty. */
const char *take_keyword(tenon_constraint_set *set);

#endif
