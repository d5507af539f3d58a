/* The types as a graph: which are reached, which recur, and in what order C can declare them. */
#ifndef GENERATOR_GRAPH_H
#define GENERATOR_GRAPH_H

#include "model/model.h"

/* Lists and numbers all that the entries reach, counts uses, and breaks cycles of values with pointers. */
type_list order_types(struct arena *arena, const entry_list *entries);

/* Sets is_empty on the types that have no finite value. */
void find_empty_types(const type_list *types);

#endif
