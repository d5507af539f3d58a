/*
 * Sizes and offsets, as on a 64-bit target. They place values that are parsed in this process and bound
 * memory on every target; generated descriptors use offsetof instead.
 */
#include "model/stages.h"

enum {
    POINTER_SIZE = 8,
    LIST_SIZE = 16, /* and a string's */
    ENUM_SIZE = 4,
    /* A larger member is held by pointer, so that a root is safe on the stack however definitions nest. */
    MAX_INLINE_SIZE = 16 * 1024,
    MAX_STRUCT_SIZE = 1 << 28
};

struct extent {
    uint64_t size;
    uint32_t alignment;
};

static uint64_t align(uint64_t offset, uint32_t alignment)
{
    return (offset + alignment - 1) / alignment * alignment;
}

static uint32_t append(struct extent *extent, uint32_t size, uint32_t alignment)
{
    uint64_t offset = align(extent->size, alignment);

    extent->size = offset + size;
    extent->alignment = alignment > extent->alignment ? alignment : extent->alignment;
    return (uint32_t)offset;
}

static void append_fields(struct extent *extent, member_list *fields)
{
    for (size_t i = 0; i < fields->count; i++) {
        struct member *field = &fields->items[i];
        const struct type *value = member_value_type(field);
        bool is_nullable = value != field->type;

        field->by_pointer = field->by_pointer || value->size > MAX_INLINE_SIZE;
        field->offset = field->by_pointer ? append(extent, POINTER_SIZE, POINTER_SIZE)
                                          : append(extent, value->size, value->alignment);
        if (!field->required && is_nullable)
            append(extent, 1, 1); /* TENON_TWO_FLAGS */
        if (!field->required || is_nullable)
            field->has_offset = append(extent, 1, 1);
        if (!field->required && is_nullable)
            field->null_offset = append(extent, 1, 1);
    }
}

static void append_branches(struct extent *extent, member_list *branches)
{
    uint32_t size = 0, alignment = 1;

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *branch = branches->items[i].type;

        size = branch->size > size ? branch->size : size;
        alignment = branch->alignment > alignment ? branch->alignment : alignment;
    }

    uint32_t offset = append(extent, size, alignment);

    for (size_t i = 0; i < branches->count; i++)
        branches->items[i].offset = offset;
}

static struct extent measure(struct type *type)
{
    struct extent extent = {0, 1};

    switch (type->kind) {
    case TYPE_NEVER:
    case TYPE_NULL:
    case TYPE_BOOLEAN:
    case TYPE_CHECK:
        break;
    case TYPE_INTEGER:
        return (struct extent){type->number.bits / 8, type->number.bits / 8};
    case TYPE_NUMBER:
        return (struct extent){sizeof(double), sizeof(double)};
    case TYPE_ENUM:
        return (struct extent){ENUM_SIZE, ENUM_SIZE};
    case TYPE_STRING:
    case TYPE_RAW:
    case TYPE_ARRAY:
        return (struct extent){LIST_SIZE, POINTER_SIZE};
    case TYPE_OBJECT:
        append_fields(&extent, &type->object.members);
        if (type->object.entry_value)
            type->object.entries_offset = append(&extent, LIST_SIZE, POINTER_SIZE);
        break;
    case TYPE_TUPLE:
        append_fields(&extent, &type->array.prefix);
        if (type->array.items)
            type->array.items_offset = append(&extent, LIST_SIZE, POINTER_SIZE);
        break;
    case TYPE_NULLABLE:
        append_branches(&extent, &type->choice.branches);
        type->choice.branches.items[0].has_offset = append(&extent, 1, 1);
        break;
    case TYPE_UNION:
        append(&extent, ENUM_SIZE, ENUM_SIZE);
        append_branches(&extent, &type->choice.branches);
        break;
    }
    extent.size = extent.size ? align(extent.size, extent.alignment) : type->kind != TYPE_CHECK;
    return extent;
}

void lay_out(struct diagnostics *diagnostics, const type_list *types)
{
    for (size_t i = 0; i < types->count; i++) {
        struct type *type = types->items[i];
        struct extent extent = measure(type);

        if (extent.size > MAX_STRUCT_SIZE) {
            report_error(
                diagnostics, type->origin->at, "struct-too-large",
                "this schema's struct would take more than 256 MiB; group its members in smaller objects");
            return;
        }
        type->size = (uint32_t)extent.size;
        type->alignment = extent.alignment;
    }
    for (size_t i = 0; i < types->count; i++) {
        struct object_facet *object = &types->items[i]->object;

        if (object->entry_value) {
            object->entry_value_offset = LIST_SIZE;
            object->entry_size = (uint32_t)align(LIST_SIZE + object->entry_value->size, POINTER_SIZE);
        }
    }
}
