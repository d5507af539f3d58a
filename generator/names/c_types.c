#include "names/c_types.h"

struct scalar {
    const char *name, *c_type;
};

/* Zero for a type that has a tag of its own. */
static struct scalar scalar_of(const struct type *type)
{
    static const struct scalar integers[2][4] = {
        {{"int8", "int8_t"}, {"int16", "int16_t"}, {"int32", "int32_t"}, {"int64", "int64_t"}},
        {{"uint8", "uint8_t"}, {"uint16", "uint16_t"}, {"uint32", "uint32_t"}, {"uint64", "uint64_t"}},
    };
    static const struct scalar others[TYPE_CHECK + 1] = {
        [TYPE_NEVER] = {"nothing", "struct tenon_nothing"},
        [TYPE_NULL] = {"nothing", "struct tenon_nothing"},
        [TYPE_BOOLEAN] = {"bool", "bool"},
        [TYPE_NUMBER] = {"double", "double"},
        [TYPE_STRING] = {"string", "struct tenon_string"},
        [TYPE_RAW] = {"json", "struct tenon_json"},
    };
    unsigned bits = type->number.bits;

    if (type->kind != TYPE_INTEGER)
        return others[type->kind];
    return integers[type->number.is_unsigned][(bits > 8) + (bits > 16) + (bits > 32)];
}

const char *scalar_name(const struct type *type)
{
    return scalar_of(type).name;
}

const char *c_type_name(struct arena *arena, const struct type *type)
{
    if (scalar_of(type).c_type)
        return scalar_of(type).c_type;
    return arena_printf(arena, "%s %s", type->kind == TYPE_ENUM ? "enum" : "struct", type->c_name);
}

const char *entry_type_name(const struct entry *entry)
{
    return root_is_wrapped(entry) ? arena_printf(entry->arena, "struct %s", entry->name)
                                  : c_type_name(entry->arena, entry->root);
}

const member_list *stored_members(const struct type *type)
{
    static const member_list none;

    return type->kind == TYPE_OBJECT  ? &type->object.members
           : type->kind == TYPE_TUPLE ? &type->array.prefix
           : type->kind == TYPE_UNION ? &type->choice.branches
                                      : &none;
}
