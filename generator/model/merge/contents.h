/* Fills in what a queued object or array holds. */
#ifndef GENERATOR_CONTENTS_H
#define GENERATOR_CONTENTS_H

#include "model/merge/builder.h"

void fill_object(struct builder *builder, struct type *type, const struct conjunction *conjunction);
void fill_array(struct builder *builder, struct type *type, const struct conjunction *conjunction);

#endif
