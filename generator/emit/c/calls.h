/* What a tools list adds to a module. Each of these writes nothing for a module without tools. */
#ifndef GENERATOR_EMIT_C_CALLS_H
#define GENERATOR_EMIT_C_CALLS_H

#include "emit/writer.h"
#include "model/model.h"

/* For NAME.h, after the types. */
void emit_call_declarations(struct writer *w, const struct model *model);

/* For NAME.c, after the definitions. */
void emit_call_parser(struct writer *w, const struct model *model);

/* For NAME_routes.c, after the protocols. */
void emit_toolset(struct writer *w, const struct model *model);

#endif
