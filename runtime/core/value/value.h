/* Looks into a stored value through its descriptor. Rules, hooks and the writer all see values this way. */
#ifndef TENON_VALUE_H
#define TENON_VALUE_H

#include <string.h>

#include "report/report.h"

/* No definition may nest deeper, so a value that does is taken for a cycle. */
#define TENON_MOST_VALUE_DEPTH 1024

enum tenon_presence {
    TENON_IS_ABSENT,
    TENON_IS_NULL,
    TENON_IS_HELD,
    TENON_IS_BROKEN /* a bad tag, or a NULL pointer where a value is needed */
};

struct tenon_value {
    enum tenon_presence presence;
    const struct tenon_type *type;
    const unsigned char *bytes; /* only if it is held */
};

/* What an object, array or tuple holds: the members of its struct, then the items of its list. */
struct tenon_children {
    const struct tenon_member *members;
    size_t member_count, count;
    const unsigned char *base, *items;
    const struct tenon_type *item_type;
    size_t item_size, value_offset;
    bool keyed;
};

static inline struct tenon_value tenon_held(const struct tenon_type *type, const void *bytes)
{
    struct tenon_value value = {TENON_IS_HELD, type, (const unsigned char *)bytes};

    return value;
}

static inline struct tenon_value tenon_whole_value(const struct tenon_judgement *judgement)
{
    return tenon_held(judgement->definition->root, judgement->root);
}

static inline struct tenon_value tenon_member_value(const struct tenon_member *member,
                                                    const unsigned char *base)
{
    const uint32_t both = TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE;
    struct tenon_value value = tenon_held(member->type, base + member->offset);

    if ((member->flags & both) && !base[member->has_offset]) {
        value.presence = member->flags & TENON_MEMBER_OPTIONAL ? TENON_IS_ABSENT : TENON_IS_NULL;
    } else if ((member->flags & both) == both && base[member->null_offset]) {
        value.presence = TENON_IS_NULL;
    } else if (member->flags & TENON_MEMBER_POINTER) {
        memcpy(&value.bytes, base + member->offset, sizeof value.bytes);
        if (!value.bytes)
            value.presence = TENON_IS_BROKEN;
    }
    return value;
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
const struct tenon_member *tenon_branch_of(struct tenon_value value);

/* Goes through unions and nullables to the value itself. */
struct tenon_value tenon_resolve(struct tenon_value value);

/* False unless this is a held object, array or tuple whose list is sound. */
bool tenon_children_of(struct tenon_value value, struct tenon_children *children);

/* Its data is NULL for a bad enum. One with a single value may be left zero. */
struct tenon_string tenon_text_of_enum(const struct tenon_type *type, const unsigned char *bytes);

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
uint64_t tenon_magnitude_of(struct tenon_value value, bool *negative);

#endif
