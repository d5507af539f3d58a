/* The structs and enums of NAME.h, in the layout that the descriptors assume. */
#ifndef GENERATOR_C_TYPES_H
#define GENERATOR_C_TYPES_H

#include "emit/writer.h"
#include "model/model.h"

void emit_types(struct writer *w, const struct model *model);

#endif
