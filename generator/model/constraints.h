/* Which constraints a type has. */
#ifndef GENERATOR_MODEL_CONSTRAINTS_H
#define GENERATOR_MODEL_CONSTRAINTS_H

#include "model/type.h"

/* Gives each type its set, once its facets and assertions are complete. */
void note_constraints(const type_list *types);

enum tenon_constraint constraint_of_assertion(enum tenon_assertion_kind kind);

#endif
