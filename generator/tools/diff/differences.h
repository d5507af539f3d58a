/* How two types differ in their own keywords. */
#ifndef GENERATOR_DIFFERENCES_H
#define GENERATOR_DIFFERENCES_H

#include "tools/diff/comparison.h"

/* Neither is nullable or a union. The types of members and items are not compared. */
difference_list list_differences(struct comparison *comparison, const struct type *const types[2]);
difference_list list_assertion_differences(struct comparison *comparison, const struct type *const types[2]);

/* The other type's class with the same pattern, or like this one without any; else NULL. */
const struct key_class *matching_class(const struct type *other, const struct key_class *class);

/* Whether it accepts every value of its JSON types. */
bool takes_everything(const struct type *type);

#endif
