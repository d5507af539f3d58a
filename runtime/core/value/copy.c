/* Copies a value into one block: its struct, then its lists and what it points at, and last its text. */
#include "tenon/gen/memory.h"
#include "value/value.h"

/* One walk measures, with no block, and a second copies. */
struct copier {
    unsigned char *block;
    size_t data_size, text_size; /* so far; while copying, the text's counts from the start of the block */
};

/* Each of these gets the place that the copy of its value has, which is NULL while measuring. */
static bool copy_value(struct copier *copier, struct tenon_value value, unsigned char *place,
                       uint32_t depth_left);

static unsigned char *place_at(unsigned char *place, size_t offset)
{
    return place ? place + offset : NULL;
}

/* Copies what a pointer points at, and makes the pointer's own copy point there. */
static unsigned char *copy_data(struct copier *copier, const void *data, size_t size, unsigned char *pointer)
{
    size_t offset = tenon_aligned(copier->data_size);
    unsigned char *copy = size ? place_at(copier->block, offset) : NULL;

    if (size)
        copier->data_size = offset + size;
    if (copy)
        memcpy(copy, data, size);
    if (pointer)
        memcpy(pointer, (const void *)&copy, sizeof copy);
    return copy;
}

static bool copy_text(struct copier *copier, const unsigned char *bytes, unsigned char *place)
{
    struct tenon_string text;

    memcpy(&text, bytes, sizeof text);
    if (!text.data && text.size)
        return false;
    if (place) {
        char *copy = (char *)copier->block + copier->text_size;

        memcpy(copy, text.size ? text.data : "", text.size);
        copy[text.size] = '\0';
        text.data = copy;
        memcpy(place, &text, sizeof text);
    }
    copier->text_size += text.size + 1;
    return true;
}

/* One that is absent or null holds a blank or a default, and those are constants. */
static bool copy_member(struct copier *copier, const struct tenon_member *member, const unsigned char *holder,
                        unsigned char *holder_place, uint32_t depth_left)
{
    struct tenon_value value = tenon_member_value(member, holder);
    unsigned char *place = place_at(holder_place, member->offset);

    if (value.presence != TENON_IS_HELD)
        return value.presence != TENON_IS_BROKEN;
    if (member->flags & TENON_MEMBER_POINTER)
        place = copy_data(copier, value.bytes, member->type->size, place);
    return copy_value(copier, value, place, depth_left);
}

static bool copy_children(struct copier *copier, struct tenon_value value, unsigned char *place,
                          uint32_t depth_left)
{
    struct tenon_children children;

    if (depth_left == 0 || !tenon_children_of(value, &children))
        return false;
    for (size_t i = 0; i < children.member_count; i++)
        if (!copy_member(copier, &children.members[i], value.bytes, place, depth_left - 1))
            return false;
    if (!children.item_type)
        return true;

    size_t size = (children.count - children.member_count) * children.item_size;
    size_t list_offset =
        children.keyed ? value.type->object->entries_offset : value.type->array->items_offset;
    unsigned char *items = copy_data(copier, children.items, size, place_at(place, list_offset));

    for (size_t at = 0; at < size; at += children.item_size) {
        struct tenon_value item = tenon_held(children.item_type, children.items + at + children.value_offset);

        if ((children.keyed && !copy_text(copier, children.items + at, place_at(items, at))) ||
            !copy_value(copier, item, place_at(items, at + children.value_offset), depth_left - 1))
            return false;
    }
    return true;
}

static bool copy_value(struct copier *copier, struct tenon_value value, unsigned char *place,
                       uint32_t depth_left)
{
    const struct tenon_member *branch;

    switch (value.type->storage) {
    case TENON_STORE_STRING:
    case TENON_STORE_RAW:
        return copy_text(copier, value.bytes, place);
    case TENON_STORE_OBJECT:
    case TENON_STORE_ARRAY:
    case TENON_STORE_TUPLE:
        return copy_children(copier, value, place, depth_left);
    case TENON_STORE_NULLABLE:
    case TENON_STORE_UNION:
        branch = tenon_branch_of(value);
        return branch && copy_member(copier, branch, value.bytes, place, depth_left);
    default:
        return true;
    }
}

size_t tenon_copy(const struct tenon_definition *definition, const void *value, void *buffer, size_t capacity)
{
    const struct tenon_type *type = definition->root;
    size_t size = definition->size;
    struct copier copier = {NULL, size, 0};

    if (!value || !copy_value(&copier, tenon_held(type, value), NULL, TENON_MOST_VALUE_DEPTH))
        return 0;
    if (!buffer || capacity < copier.data_size + copier.text_size)
        return copier.data_size + copier.text_size;
    copier.block = (unsigned char *)memcpy(buffer, value, size);
    copier.text_size = copier.data_size;
    copier.data_size = size;
    (void)copy_value(&copier, tenon_held(type, value), copier.block, TENON_MOST_VALUE_DEPTH);
    return copier.text_size;
}
