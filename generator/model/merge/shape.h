/* Chooses the type of a place: nullable or not, a union or one kind of value. */
#ifndef GENERATOR_SHAPE_H
#define GENERATOR_SHAPE_H

#include "model/merge/builder.h"

/* Never NULL. The parent names and places the type if no schema does. */
struct type *type_for(struct builder *builder, const struct place *place, const struct schema *parent);

#endif
