/* The canonical JSON Schema: 2020-12, closed, and accepting just what the model's types accept. */
#ifndef GENERATOR_EMIT_SCHEMA_H
#define GENERATOR_EMIT_SCHEMA_H

#include "model/model.h"

/* Built anew on each call, in the model's arena. */
const struct node *canonical_schema(const struct entry *entry);

#endif
