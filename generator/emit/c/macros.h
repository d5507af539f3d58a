/* A schema's numbers as macros: bounds, such as TICKET_TITLE_MAX_LENGTH, and the named values of integers. */
#ifndef GENERATOR_C_MACROS_H
#define GENERATOR_C_MACROS_H

#include "emit/writer.h"
#include "model/type.h"
#include "support/table.h"

/* Types may share a macro, so those in the set are left out, and the others join it. */
void emit_macros(struct writer *w, struct table *defined, const struct type *type);

#endif
