#include "value/value.h"

#include "value/stored.h"

const struct tenon_member *tenon_branch_of(struct tenon_value value)
{
    const struct tenon_choice *choice = value.type->choice;
    uint64_t tag = 1;

    if (value.type->storage == TENON_STORE_UNION)
        tag = tenon_load_unsigned(value.bytes, choice->tag_size);
    return tag - 1 < choice->branch_count ? &choice->branches[tag - 1] : NULL;
}

struct tenon_value tenon_resolve(struct tenon_value value)
{
    while (value.presence == TENON_IS_HELD) {
        enum tenon_storage storage = value.type->storage;

        if (storage == TENON_STORE_NOTHING) {
            value.presence = value.type->json_types & TENON_JSON_NULL ? TENON_IS_NULL : TENON_IS_BROKEN;
        } else if (storage == TENON_STORE_UNION || storage == TENON_STORE_NULLABLE) {
            const struct tenon_member *branch = tenon_branch_of(value);

            if (branch)
                value = tenon_member_value(branch, value.bytes);
            else
                value.presence = TENON_IS_BROKEN;
        } else {
            break;
        }
    }
    return value;
}

static size_t describe_object_children(const struct tenon_object_rules *object,
                                       struct tenon_children *children)
{
    children->members = object->members;
    children->member_count = object->member_count;
    children->item_type = object->entry_value;
    children->item_size = object->entry_size;
    children->value_offset = object->entry_value_offset;
    return object->entries_offset;
}

static size_t describe_array_children(const struct tenon_array_rules *array, struct tenon_children *children)
{
    children->members = array->prefix;
    children->member_count = array->prefix_count;
    children->item_type = array->items;
    children->item_size = array->items ? array->items->size : 0;
    children->value_offset = 0;
    return array->items_offset;
}

bool tenon_children_of(struct tenon_value value, struct tenon_children *children)
{
    struct tenon_list list = {NULL, 0};
    size_t list_offset;

    if (value.presence != TENON_IS_HELD)
        return false;
    children->keyed = value.type->storage == TENON_STORE_OBJECT;
    if (children->keyed)
        list_offset = describe_object_children(value.type->object, children);
    else if (value.type->storage == TENON_STORE_ARRAY || value.type->storage == TENON_STORE_TUPLE)
        list_offset = describe_array_children(value.type->array, children);
    else
        return false;

    if (children->item_type)
        memcpy(&list, value.bytes + list_offset, sizeof list);
    children->base = value.bytes;
    children->items = (const unsigned char *)list.items;
    children->count = children->member_count + list.count;
    return list.items || list.count == 0;
}

struct tenon_string tenon_text_of_enum(const struct tenon_type *type, const unsigned char *bytes)
{
    uint64_t index = tenon_load_unsigned(bytes, type->size) - 1;
    struct tenon_string none = {NULL, 0};

    if (index == UINT64_MAX && type->allowed->string_count == 1)
        index = 0;
    return index < type->allowed->string_count ? type->allowed->strings[index] : none;
}

uint64_t tenon_magnitude_of(struct tenon_value value, bool *negative)
{
    int64_t integer;

    *negative = false;
    if (value.type->storage == TENON_STORE_UNSIGNED)
        return tenon_load_unsigned(value.bytes, value.type->size);
    integer = tenon_load_signed(value.bytes, value.type->size);
    *negative = integer < 0;
    return *negative ? 0 - (uint64_t)integer : (uint64_t)integer;
}
