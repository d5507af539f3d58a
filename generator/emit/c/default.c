/* Reads a value that the engine parsed in this process, by the model's layout, and prints it by name. */
#include "emit/c/tables.h"

#include <string.h>

#include "names/names.h"
#include "value/stored.h"

typedef const unsigned char *stored_bytes;

static const char *value_of(struct default_printer *printer, const struct type *type, stored_bytes at);

static struct arena *arena_of(const struct default_printer *printer)
{
    return printer->constants->w->text.arena;
}

static const char *string_at(const struct default_printer *printer, stored_bytes at)
{
    struct tenon_string string;

    memcpy(&string, at, sizeof string);
    return string.data ? c_counted_string(printer->constants->w, string) : "{NULL, 0}";
}

static const char *pointer_to(struct default_printer *printer, const struct type *type, stored_bytes at)
{
    struct arena *arena = arena_of(printer);
    const void *key[] = {type, at};
    const char *pointer = at ? table_get(&printer->printed, key, sizeof key) : "NULL";

    if (!pointer) {
        pointer = declare_constant(printer->constants, c_type_name(arena, type), "default",
                                   value_of(printer, type, at));
        table_put(arena, &printer->printed, key, sizeof key, pointer);
    }
    return pointer;
}

static struct tenon_list list_at(stored_bytes at)
{
    struct tenon_list list;

    memcpy(&list, at, sizeof list);
    return list;
}

static const char *list_value(struct default_printer *printer, const struct type *item, stored_bytes at)
{
    struct arena *arena = arena_of(printer);
    struct tenon_list list = list_at(at);
    const void *key[] = {item, list.items, NULL};
    const char *name = list.count ? table_get(&printer->printed, key, sizeof key) : "NULL";
    struct initialiser items = {.arena = arena};

    if (!name) {
        for (size_t i = 0; i < list.count; i++)
            add_item(&items, value_of(printer, item, (stored_bytes)list.items + i * item->size));
        name = declare_array(printer->constants, c_type_name(arena, item), "default", &items);
        table_put(arena, &printer->printed, key, sizeof key, name);
    }
    return arena_printf(arena, "{%s, %zu}", name, list.count);
}

static const char *entries_value(struct default_printer *printer, const struct object_facet *object,
                                 stored_bytes at)
{
    struct arena *arena = arena_of(printer);
    struct tenon_list list = list_at(at + object->entries_offset);
    struct initialiser entries = {.arena = arena};

    for (size_t i = 0; i < list.count; i++) {
        stored_bytes entry = (stored_bytes)list.items + i * object->entry_size;
        const char *key = string_at(printer, entry);

        add_item(&entries,
                 arena_printf(arena, "{%s, %s}", key,
                              value_of(printer, object->entry_value, entry + object->entry_value_offset)));
    }

    const char *name = declare_array(printer->constants, arena_printf(arena, "struct %s", object->c_entry),
                                     "default", &entries);

    return arena_printf(arena, "{%s, %zu}", name ? name : "NULL", list.count);
}

static void add_member(struct default_printer *printer, struct initialiser *fields,
                       const struct member *member, stored_bytes at)
{
    const struct type *type = member_value_type(member);
    stored_bytes pointer;

    if (member->by_pointer) {
        memcpy(&pointer, at + member->offset, sizeof pointer);
        add_field(fields, member->c_name, pointer_to(printer, type, pointer));
    } else {
        add_field(fields, member->c_name, value_of(printer, type, at + member->offset));
    }
    add_flag(fields, member->c_flag, member_has_flag(member) && at[member->has_offset]);
    add_flag(fields, member->c_null_flag, member_has_null_flag(member) && at[member->null_offset]);
}

static const char *struct_value(struct default_printer *printer, const struct type *type, stored_bytes at)
{
    const member_list *members = type->kind == TYPE_TUPLE ? &type->array.prefix : &type->object.members;
    struct initialiser fields = {.arena = arena_of(printer)};

    if (type->object.entry_value && members->count == 0)
        return entries_value(printer, &type->object, at);
    for (size_t i = 0; i < members->count; i++)
        add_member(printer, &fields, &members->items[i], at);
    if (type->object.entry_value)
        add_field(&fields, type->object.c_entries, entries_value(printer, &type->object, at));
    if (type->kind == TYPE_TUPLE && type->array.items)
        add_field(&fields, "rest", list_value(printer, type->array.items, at + type->array.items_offset));
    return fields.items.count ? braced_densely(&fields) : "{{0}}";
}

static const char *union_value(struct default_printer *printer, const struct type *type, stored_bytes at)
{
    uint64_t tag = tenon_load_unsigned(at, sizeof(uint32_t));

    if (tag == 0)
        return arena_printf(arena_of(printer), "{.tag = (enum %s_tag)0}", type->c_name);

    const struct member *branch = &type->choice.branches.items[tag - 1];

    return arena_printf(arena_of(printer), "{.tag = %s, .as = {.%s = %s}}", branch->c_tag, branch->c_name,
                        value_of(printer, branch->type, at + branch->offset));
}

static const char *nullable_value(struct default_printer *printer, const struct type *type, stored_bytes at)
{
    return arena_printf(arena_of(printer), "{%s, %s}", value_of(printer, type->inner, at),
                        at[type->choice.branches.items[0].has_offset] ? "true" : "false");
}

static const char *number_value(struct arena *arena, const struct type *type, stored_bytes at)
{
    double value;

    if (type->kind == TYPE_INTEGER)
        return type->number.is_unsigned ? c_unsigned(arena, tenon_load_unsigned(at, type->size))
                                        : c_signed(arena, tenon_load_signed(at, type->size));
    memcpy(&value, at, sizeof value);
    return c_double(arena, value);
}

static const char *enum_value(struct arena *arena, const struct type *type, stored_bytes at)
{
    uint64_t value = tenon_load_unsigned(at, type->size);

    return value ? type->c_constants[value - 1] : arena_printf(arena, "(enum %s)0", type->c_name);
}

static const char *value_of(struct default_printer *printer, const struct type *type, stored_bytes at)
{
    switch (type->kind) {
    case TYPE_BOOLEAN:
        return *at ? "true" : "false";
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return number_value(arena_of(printer), type, at);
    case TYPE_STRING:
    case TYPE_RAW:
        return string_at(printer, at);
    case TYPE_ENUM:
        return enum_value(arena_of(printer), type, at);
    case TYPE_OBJECT:
    case TYPE_TUPLE:
        return struct_value(printer, type, at);
    case TYPE_ARRAY:
        return list_value(printer, type->array.items, at);
    case TYPE_NULLABLE:
        return nullable_value(printer, type, at);
    case TYPE_UNION:
        return union_value(printer, type, at);
    default:
        return "{0}";
    }
}

const char *declare_default(struct default_printer *printer, const struct member *member)
{
    if (!member->fallback)
        return NULL;

    struct arena *arena = arena_of(printer);
    const struct type *type = member_value_type(member);
    const char *pointer = pointer_to(printer, type, member->fallback);

    if (!member->by_pointer)
        return pointer;
    return declare_constant(printer->constants, arena_printf(arena, "%s *", c_type_name(arena, type)),
                            "default", pointer);
}
