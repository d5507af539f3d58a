/* C names. Each comes from its own spelling or place in the source, and no edit passes it to another. */
#ifndef GENERATOR_NAMES_H
#define GENERATOR_NAMES_H

#include "model/model.h"
#include "support/table.h"

/*
 * Sets model->name and every C name of the model's types, which are final. A name that C cannot take is
 * adjusted. Lists and entries of the same C type may share one tag.
 *
 * Some tags follow from others: TAG_tag is a union's enum, TAG_rest a tuple's list, and ENTRY_list the list
 * of entries beside an object's members. A map with no members is its own list: its c_entries is "items".
 */
void name_model(struct diagnostics *diagnostics, struct model *model, const char *name);

/* The name as an identifier, which may still be one that C, libc or the runtime has taken. */
const char *name_as_identifier(struct arena *arena, const char *name);

/* NAME.h or struct NAME would clash with C, libc or the runtime. */
bool is_reserved_model_name(struct arena *arena, const char *identifier);

/* The prefix of C names and files, for a definition of that name. */
const char *model_name_from(struct arena *arena, const char *wanted);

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

/* The root is no struct of its own, so struct NAME holds it as the member "value". */
static inline bool root_is_wrapped(const struct model *model)
{
    enum type_kind kind = model->root->kind;

    return kind != TYPE_OBJECT && kind != TYPE_TUPLE && kind != TYPE_NULLABLE && kind != TYPE_UNION;
}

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
