/* Looks into a stored value through its descriptor. Rules, hooks and the writer all see values this way. */
#ifndef TENON_VALUE_H
#define TENON_VALUE_H

#include <string.h>

#include "report/report.h"
#include "tenon/gen/member.h"
#include "value/stored.h"

/* No definition may nest deeper, so a value that does is taken for a cycle. */
#define TENON_MOST_VALUE_DEPTH 1024

/* What an object, array or tuple holds: the members of its struct, then the items of its list. */
struct tenon_children {
    const struct tenon_member *members;
    size_t member_count, count;
    const unsigned char *base, *items;
    const struct tenon_type *item_type;
    size_t item_size, value_offset;
    bool keyed;
};

static inline struct tenon_value tenon_whole_value(const struct tenon_judgement *judgement)
{
    return tenon_held(judgement->definition->root, judgement->root);
}

/* The step gets its key or index, and keeps its parent. */
static inline struct tenon_value tenon_child(const struct tenon_children *children, size_t index,
                                             struct tenon_path *step)
{
    struct tenon_string key = {NULL, index};
    struct tenon_value value;

    if (index < children->member_count) {
        if (children->keyed)
            key = children->members[index].key;
        value = tenon_member_value(&children->members[index], children->base);
    } else {
        const unsigned char *item = children->items + (index - children->member_count) * children->item_size;

        if (children->keyed)
            memcpy(&key, item, sizeof key);
        value = tenon_held(children->item_type, item + children->value_offset);
    }
    step->key = key.data;
    step->size = key.size;
    step->chosen = children->keyed && index >= children->member_count;
    return value;
}

/* The same, but an absent member is the default that it holds, if the judgement sees defaults. */
static inline struct tenon_value tenon_judged_child(struct tenon_judgement *judgement,
                                                    const struct tenon_children *children, size_t index,
                                                    struct tenon_path *step)
{
    struct tenon_value value = tenon_child(children, index, step);

    if (value.presence == TENON_IS_ABSENT && children->members[index].fallback && judgement->sees_defaults) {
        judgement->met_default = true;
        value.presence = TENON_IS_HELD;
        if (children->members[index].flags & TENON_MEMBER_POINTER)
            memcpy(&value.bytes, children->base + children->members[index].offset, sizeof value.bytes);
    }
    return value;
}

/* The branch in which a held union or nullable keeps its value; NULL for a bad tag. */
static inline const struct tenon_member *tenon_branch_of(struct tenon_value value)
{
    const struct tenon_choice *choice = value.type->choice;
    uint64_t tag = 1;

    if (value.type->storage == TENON_STORE_UNION)
        tag = tenon_load_unsigned(value.bytes, choice->tag_size);
    return tag - 1 < choice->branch_count ? &choice->branches[tag - 1] : NULL;
}

/* Goes through unions and nullables to the value itself. */
struct tenon_value tenon_resolve(struct tenon_value value);

static inline size_t tenon_describe_object_children(const struct tenon_object_rules *object,
                                                    struct tenon_children *children)
{
    children->members = object->members;
    children->member_count = object->member_count;
    children->item_type = object->entry_value;
    children->item_size = object->entry_size;
    children->value_offset = object->entry_value_offset;
    return object->entries_offset;
}

static inline size_t tenon_describe_array_children(const struct tenon_array_rules *array,
                                                   struct tenon_children *children)
{
    children->members = array->prefix;
    children->member_count = array->prefix_count;
    children->item_type = array->items;
    children->item_size = array->items ? array->items->size : 0;
    children->value_offset = 0;
    return array->items_offset;
}

/* False unless this is a held object, array or tuple whose list is sound. */
static inline bool tenon_children_of(struct tenon_value value, struct tenon_children *children)
{
    struct tenon_list list = {NULL, 0};
    size_t list_offset;

    if (value.presence != TENON_IS_HELD)
        return false;
    children->keyed = value.type->storage == TENON_STORE_OBJECT;
    if (children->keyed)
        list_offset = tenon_describe_object_children(value.type->object, children);
    else if (value.type->storage == TENON_STORE_ARRAY || value.type->storage == TENON_STORE_TUPLE)
        list_offset = tenon_describe_array_children(value.type->array, children);
    else
        return false;

    if (children->item_type)
        memcpy(&list, value.bytes + list_offset, sizeof list);
    children->base = value.bytes;
    children->items = (const unsigned char *)list.items;
    children->count = children->member_count + list.count;
    return list.items || list.count == 0;
}

/* Those that are not absent. */
size_t tenon_count_present(const struct tenon_children *children);

/* Its data is NULL for a bad enum. One with a single value may be left zero. */
static inline struct tenon_string tenon_text_of_enum(const struct tenon_type *type,
                                                     const unsigned char *bytes)
{
    uint64_t index = tenon_load_unsigned(bytes, type->size) - 1;
    struct tenon_string none = {NULL, 0};

    if (index == UINT64_MAX && type->allowed->string_count == 1)
        index = 0;
    return index < type->allowed->string_count ? type->allowed->strings[index] : none;
}

/* Of a held string, enum or raw value. */
static inline struct tenon_string tenon_text_of(struct tenon_value value)
{
    struct tenon_string text;

    if (value.type->storage == TENON_STORE_ENUM)
        return tenon_text_of_enum(value.type, value.bytes);
    memcpy(&text, value.bytes, sizeof text);
    if (text.size == 0)
        text.data = "";
    return text;
}

/* A number or boolean that can have one value only, and that the program left zero, stands for that value. */
static inline bool tenon_is_unset_constant(struct tenon_value value)
{
    static const unsigned char zeros[sizeof(uint64_t)] = {0};
    enum tenon_storage storage = value.type->storage;

    return value.type->allowed && value.type->allowed->other_count == 1 && storage >= TENON_STORE_BOOL &&
           storage <= TENON_STORE_DOUBLE && memcmp(value.bytes, zeros, value.type->size) == 0;
}

/* Of a held integer. */
static inline uint64_t tenon_magnitude_of(struct tenon_value value, bool *negative)
{
    int64_t integer;

    *negative = false;
    if (value.type->storage == TENON_STORE_UNSIGNED)
        return tenon_load_unsigned(value.bytes, value.type->size);
    integer = tenon_load_signed(value.bytes, value.type->size);
    *negative = integer < 0;
    return *negative ? 0 - (uint64_t)integer : (uint64_t)integer;
}

#endif
