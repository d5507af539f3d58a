/* What a schema, as written, says of the property that a discriminator names. */
#ifndef GENERATOR_TAG_VALUES_H
#define GENERATOR_TAG_VALUES_H

#include "load/loader.h"

/* The values that a discriminator adds for a schema: at most one is set, and neither if it has its own. */
struct tag_values {
    const struct node *added;     /* an array */
    const struct node *unmatched; /* the enum that it lists, none of which is its name */
};

/* The base has the discriminator. Without an array of values from a mapping, the schema's name is the value.
 */
struct tag_values find_tag_values(struct loader *loader, struct target schema, struct target base,
                                  const struct node *mapped);

#endif
