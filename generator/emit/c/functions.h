/* The functions that a program calls: their prototypes for NAME.h, and their bodies for NAME.c. */
#ifndef GENERATOR_C_FUNCTIONS_H
#define GENERATOR_C_FUNCTIONS_H

#include "emit/writer.h"
#include "model/model.h"

void emit_prototypes(struct writer *w, const struct model *model);

/* Goes after NAME_definition. */
void emit_functions(struct writer *w, const struct model *model);

#endif
