/* The stages that every command shares: load, model, canonical schema, digest, and on request the routes. */
#ifndef GENERATOR_COMPILE_H
#define GENERATOR_COMPILE_H

#include "route/dialect.h"

/* The argument is DEF as the user wrote it. NULL if any error was reported. */
const struct entry *compile(struct diagnostics *diagnostics, const char *argument,
                            const struct load_options *options, const char *name);
const struct entry *compile_definition(struct diagnostics *diagnostics, const struct definition *definition,
                                       const char *name);

/* The last stage, for an entry that has its name: its digests, and a parser. */
void complete_entry(struct entry *entry, struct memo *memo);

/*
 * What NAME_routes.c would hold, around model->parser: the dialects of the definition's routes, or if it
 * names none, of every route that can carry the schema. The wanted route, unless it is TENON_ROUTE_NONE, is
 * among them too. NULL after an error: a named route cannot carry the schema.
 */
struct tenon_protocol *compile_protocol(struct diagnostics *diagnostics, const struct entry *entry,
                                        enum tenon_route wanted);

#endif
