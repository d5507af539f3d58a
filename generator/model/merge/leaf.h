/* Types for a conjunction whose unions are dealt with: one for each kind of JSON value that it allows. */
#ifndef GENERATOR_LEAF_H
#define GENERATOR_LEAF_H

#include "model/merge/builder.h"

/* Integers and fractions are one kind. */
bool is_one_kind(unsigned json_types);

/* Leaves null out. Objects and arrays are queued, to have their contents filled in. */
struct type *split_by_json_type(struct builder *builder, const struct conjunction *conjunction,
                                const struct schema *parent);

#endif
