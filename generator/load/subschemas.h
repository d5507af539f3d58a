/* A schema as a node of a graph. */
#ifndef GENERATOR_SUBSCHEMAS_H
#define GENERATOR_SUBSCHEMAS_H

#include "load/schema.h"

typedef LIST(const struct schema **) slot_list;

/* These append the places that hold a subschema: all of them, or those that apply to the same value. */
void list_subschemas(struct arena *arena, struct schema *schema, slot_list *slots);
void list_same_value_subschemas(struct arena *arena, struct schema *schema, slot_list *slots);

/* Makes it the schema true. */
void clear_schema(struct schema *schema);

/* Copies the index, the position and the place. */
void copy_identity(struct schema *to, const struct schema *from);

#endif
