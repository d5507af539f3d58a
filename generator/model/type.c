#include "model/type.h"

static void add_child(struct arena *arena, const struct type *parent, struct type *child, type_list *children)
{
    /* The check that accepts anything describes its own contents, which is no recursion. */
    bool is_anything = child == parent && parent->kind == TYPE_CHECK && parent->array.items == parent &&
                       parent->array.implicit_items;

    if (child && !is_anything)
        LIST_PUSH(arena, *children, child);
}

static void add_members(struct arena *arena, const struct type *parent, const member_list *members,
                        type_list *children)
{
    for (size_t i = 0; i < members->count; i++)
        add_child(arena, parent, members->items[i].type, children);
}

void list_children(struct arena *arena, const struct type *type, type_list *children)
{
    add_members(arena, type, &type->object.members, children);
    if (type->object.classes.count > 1 && type->object.entry_value)
        add_child(arena, type, type->object.entry_value, children);
    else
        for (size_t i = 0; i < type->object.classes.count; i++)
            add_child(arena, type, type->object.classes.items[i].type, children);
    add_members(arena, type, &type->array.prefix, children);
    add_child(arena, type, type->array.items, children);
    add_members(arena, type, &type->choice.branches, children);
    add_child(arena, type, type->object.names, children);
    for (size_t i = 0; i < type->assertions.count; i++)
        for (size_t j = 0; j < type->assertions.items[i].operands.count; j++)
            add_child(arena, type, type->assertions.items[i].operands.items[j], children);
}
