/* The C types of values, and what their structs hold. */
#ifndef GENERATOR_NAMES_C_TYPES_H
#define GENERATOR_NAMES_C_TYPES_H

#include "model/model.h"

/* "string", "int64" or the like for a type that has no tag of its own, else NULL. */
const char *scalar_name(const struct type *type);

/* An object's members, a tuple's items or a union's branches. None for another type. */
const member_list *stored_members(const struct type *type);

static inline bool is_numeric(const struct type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_NUMBER;
}

/* Such as "int64_t" or "struct invoice_line". Not for a check. */
const char *c_type_name(struct arena *arena, const struct type *type);

/* The principal root is no struct of its own, so struct NAME holds it as the member "value". */
static inline bool root_is_wrapped(const struct entry *entry)
{
    enum type_kind kind = entry->root->kind;

    return !entry->key && kind != TYPE_OBJECT && kind != TYPE_TUPLE && kind != TYPE_NULLABLE &&
           kind != TYPE_UNION;
}

/* What stands for the entry's own schema: its root, or what that is when it is not null. */
static inline struct type *entry_value_type(const struct entry *entry)
{
    return entry->key && entry->root->inner ? entry->root->inner : entry->root;
}

/* What the entry's functions take. */
const char *entry_type_name(const struct entry *entry);

/* Whether the struct has has_NAME and NAME_is_null for a member, or for a tuple's item. */
static inline bool member_has_flag(const struct member *member)
{
    return !member->required || member->type->kind == TYPE_NULLABLE;
}

static inline bool member_has_null_flag(const struct member *member)
{
    return !member->required && member->type->kind == TYPE_NULLABLE;
}

#endif
