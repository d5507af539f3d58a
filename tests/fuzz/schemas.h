/* Random parts of definitions. Most are well formed, so that they reach the model and the back ends. */
#ifndef FUZZ_SCHEMAS_H
#define FUZZ_SCHEMAS_H

#include "fuzz.h"

/* Each is JSON text. */
const char *draw_definition(struct arena *arena, uint64_t *random);
const char *draw_schema(struct arena *arena, uint64_t *random);

#endif
