/* Makes the simplest type that holds any of several. */
#ifndef GENERATOR_UNION_H
#define GENERATOR_UNION_H

#include "model/merge/builder.h"

/* With must_be_new, the result is shared with nothing, so that the caller may add assertions to it. */
struct type *unite(struct builder *builder, const member_list *branches, const char *keyword,
                   const struct schema *origin, bool must_be_new);

/* Looks for a member whose value tells the union's object branches apart. Their members must be complete. */
void find_discriminator(struct arena *arena, struct type *type);

#endif
