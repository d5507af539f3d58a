/* The schema's bounds as macros, such as TICKET_TITLE_MAX_LENGTH. */
#ifndef GENERATOR_C_BOUNDS_H
#define GENERATOR_C_BOUNDS_H

#include "emit/writer.h"
#include "model/names.h"

/* For the members of the struct with that tag. The names are claimed in the scope. */
void emit_bounds(struct writer *w, struct scope *macros, const char *tag, const member_list *members);

#endif
