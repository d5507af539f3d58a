/* Where a route's dialect changes a value's shape. The generator and every reader decide by these. */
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
#define TENON_PAIR_KEY "key"
#define TENON_PAIR_VALUE "value"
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
#define TENON_WRAPPER_KEY TENON_PAIR_VALUE
const struct tenon_type *tenon_bare_root(const struct tenon_type *root);

/* What a reader asks. Shapes are a set of TENON_SHAPE_..., which this gives for an answer. */
unsigned tenon_answer_shapes(const struct tenon_definition *definition, enum tenon_route route);

static inline bool tenon_comes_wrapped(unsigned shapes, const struct tenon_type *root)
{
    return shapes & TENON_SHAPE_WRAPPER && !tenon_bare_root(root);
}

static inline bool tenon_comes_as_pairs(unsigned shapes, const struct tenon_type *type)
{
    return shapes & TENON_SHAPE_PAIRS && tenon_is_paired(type);
}

static inline bool tenon_comes_as_null(unsigned shapes, const struct tenon_member *absent)
{
    return shapes & TENON_SHAPE_NULLS && tenon_null_is_absence(absent);
}

/* Whether a record is surely one object of its members, for a reader in a hurry. */
static inline bool tenon_comes_as_members(unsigned shapes, const struct tenon_type *record)
{
    return !shapes ||
           (!(shapes & TENON_SHAPE_FILLER) && record->object->member_count && !record->object->min_count);
}

/* TENON_SPILL_KEY or TENON_FILLER_KEY, if the record has that member too; else NULL. */
const char *tenon_added_key(unsigned shapes, const struct tenon_type *record);

/* How many of the record's aliases hold: all or none. */
uint32_t tenon_aliases_in_force(unsigned shapes, const struct tenon_type *root,
                                const struct tenon_type *record);

/* NULL if the key is no alias. */
const struct tenon_key_alias *tenon_alias_named(unsigned shapes, const struct tenon_type *root,
                                                const struct tenon_type *record, struct tenon_string key);

/* The JSON types that text which opens with this bracket can stand for, as a value of the type. */
uint32_t tenon_types_behind(unsigned shapes, const struct tenon_type *type, char bracket);

/* How many of a union's branches that text can stand for. *branch is the last of them. */
uint32_t tenon_branches_behind(unsigned shapes, const struct tenon_type *type, char bracket,
                               uint32_t *branch);

#ifdef __cplusplus
}
#endif

#endif
