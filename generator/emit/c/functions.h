/* The functions that a program calls: their prototypes for NAME.h, and their bodies for NAME.c. */
#ifndef GENERATOR_C_FUNCTIONS_H
#define GENERATOR_C_FUNCTIONS_H

#include "emit/writer.h"
#include "model/model.h"

/* Wrapped, if it is long, with the parameters under one another's start. */
const char *c_signature(struct arena *arena, const char *head, const char *parameters);

void emit_prototypes(struct writer *w, const struct entry *entry);

/* Goes after the entry's definition. */
void emit_functions(struct writer *w, const struct entry *entry);

/* The same for the functions that belong to types: those of enums and maps. */
void emit_helper_prototypes(struct writer *w, const struct model *model);
void emit_helpers(struct writer *w, const struct model *model);

#endif
