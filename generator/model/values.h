/* The values of enum and const, compared as JSON Schema compares them. */
#ifndef GENERATOR_VALUES_H
#define GENERATOR_VALUES_H

#include "model/merge/conjunction.h"
#include "support/table.h"

struct tenon_string normal_form(struct arena *arena, const struct node *value);

bool is_in_set(struct arena *arena, const struct table *set, const struct node *value);

/* Adds the value to the set. False if it was there already. */
bool add_to_set(struct arena *arena, struct table *set, const struct node *value);

/* An array of the distinct values of these JSON types that every part allows; NULL if none lists any. */
const struct node *common_values(struct arena *arena, const struct conjunction *conjunction,
                                 unsigned json_types);

#endif
