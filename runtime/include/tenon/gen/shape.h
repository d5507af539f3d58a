/* Where a route's dialect changes a value's shape. The generator and the parser both decide by these. */
#ifndef TENON_SHAPE_H
#define TENON_SHAPE_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Under TENON_SHAPE_NULLS. A member that can be null keeps its null. */
static inline bool tenon_null_is_absence(const struct tenon_member *member)
{
    return (member->flags & (TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE)) == TENON_MEMBER_OPTIONAL &&
           !(member->type->json_types & TENON_JSON_NULL);
}

/* Under TENON_SHAPE_PAIRS: a map, or a raw object that cannot be taken for an array. */
bool tenon_is_paired(const struct tenon_type *type);

/* Under TENON_SHAPE_SPILL: a record whose members are too few for its minProperties has this one more. */
#define TENON_SPILL_KEY "_other_keys"
bool tenon_spills(const struct tenon_type *type);

/* Under TENON_SHAPE_FILLER: a record that can only be empty has this member. */
#define TENON_FILLER_KEY "_empty"
bool tenon_needs_filler(const struct tenon_type *type);

/* Whether Anthropic takes the key among a tool's properties: ^[a-zA-Z0-9_.-]{1,64}$. */
bool tenon_is_tool_key(const char *key, size_t size);

/* Under TENON_SHAPE_WRAPPER: the record that stands bare for this root, or NULL if the root is wrapped. */
const struct tenon_type *tenon_bare_root(const struct tenon_type *root);

#ifdef __cplusplus
}
#endif

#endif
