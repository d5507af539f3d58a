/* What the header says about a value, so that a reader need not open the schema. */
#ifndef GENERATOR_C_PROSE_H
#define GENERATOR_C_PROSE_H

#include "model/type.h"

/* The author's description, then the key if C spells it otherwise, the constraints and the default. */
struct tenon_string member_prose(struct arena *arena, const struct member *member);

/* The author's description, then the constraints that every user of the type shares. */
struct tenon_string type_prose(struct arena *arena, const struct type *type);

/* A value as JSON, cut if it is long. */
const char *brief_json(struct arena *arena, const struct node *value);

#endif
