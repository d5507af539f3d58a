/* All that is sent to providers: in memory for the commands, and as NAME_routes.c for programs. */
#ifndef GENERATOR_C_ROUTES_H
#define GENERATOR_C_ROUTES_H

#include "emit/writer.h"
#include "route/dialect.h"

/* Dialects without a schema are left out. The grammar may be NULL. The definition is the model's parser. */
const struct tenon_protocol *build_protocol(const struct entry *entry, const struct dialect *const *dialects,
                                            size_t dialect_count, const char *grammar);

/* What follows the banner of NAME_routes.c. NAME.h declares NAME_protocol and NAME_definition. */
void emit_c_routes(struct writer *w, const struct entry *entry, const struct tenon_protocol *protocol);

#endif
