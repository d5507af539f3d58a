/* The values of enum and const, compared as JSON Schema compares them. */
#ifndef GENERATOR_VALUES_H
#define GENERATOR_VALUES_H

#include "support/node.h"
#include "support/table.h"

struct tenon_string normal_form(struct arena *arena, const struct node *value);

bool is_in_set(struct arena *arena, const struct table *set, const struct node *value);

/* Adds the value to the set. False if it was there already. */
bool add_to_set(struct arena *arena, struct table *set, const struct node *value);

#endif
