/* All that is sent to providers, for NAME_routes.c. */
#ifndef GENERATOR_EMIT_C_ROUTES_H
#define GENERATOR_EMIT_C_ROUTES_H

#include "emit/writer.h"
#include "model/model.h"

/* In bytes, of all their schemas, dialects and grammars. */
size_t size_of_texts(const struct tenon_protocol *const *protocols, size_t count);

/* There is a protocol for each entry. */
void emit_protocols(struct writer *w, const struct model *model,
                    const struct tenon_protocol *const *protocols);

#endif
