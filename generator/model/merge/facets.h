/* The bounds of several schemas, merged into one type's. */
#ifndef GENERATOR_FACETS_H
#define GENERATOR_FACETS_H

#include "model/merge/builder.h"

/* The direction is 1 for a minimum and -1 for a maximum. */
bool meets_bound(const char *number, const struct bound *bound, int direction);

/* Narrows the type by what the schema's own keywords say of these JSON types, short of their contents. */
void merge_facets(struct arena *arena, struct type *type, const struct schema *schema, unsigned json_types);

/* Picks an integer's C type, and makes its bounds inclusive integers within it. False if none is left. */
bool settle_integer(struct arena *arena, struct type *type);

/* Drops the values that a string's or number's facets rule out. */
void filter_values(struct arena *arena, struct type *type);

/* True, after a warning, if the bounds of the type's own kind contradict each other. */
bool report_empty_range(struct diagnostics *diagnostics, const struct type *type);

#endif
