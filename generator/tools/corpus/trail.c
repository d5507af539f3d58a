#include "tools/corpus/trail.h"

#include <string.h>

struct trail trail_to_child(const struct trail *parent, size_t position)
{
    return (struct trail){parent, parent->node->children.items[position].value, position};
}

const char *trail_pointer(struct arena *arena, const struct trail *trail)
{
    if (!trail->parent)
        return "";

    const struct node *holder = trail->parent->node;
    const char *pointer = trail_pointer(arena, trail->parent);

    return holder->kind == NODE_OBJECT
               ? pointer_to_key(arena, pointer, holder->children.items[trail->position].key)
               : arena_printf(arena, "%s/%zu", pointer, trail->position);
}

static struct node *copy_holder(struct arena *arena, const struct node *holder)
{
    struct node *copy = NEW(arena, struct node);
    size_t count = holder->children.count;

    copy->kind = holder->kind;
    copy->children.items = NEW_ARRAY(arena, struct node_child, count + 1);
    copy->children.count = count;
    copy->children.capacity = count + 1;
    if (count)
        memcpy(copy->children.items, holder->children.items, count * sizeof *holder->children.items);
    return copy;
}

struct node *with_child(struct arena *arena, const struct node *holder, size_t position,
                        const struct node *value)
{
    struct node *copy = copy_holder(arena, holder);

    copy->children.count += position == copy->children.count;
    copy->children.items[position].value = value;
    return copy;
}

size_t position_of_key(const struct node *object, struct tenon_string key)
{
    const struct node_child *child = node_find(object, key);

    return child ? (size_t)(child - object->children.items) : object->children.count;
}

struct node *with_key(struct arena *arena, const struct node *object, struct tenon_string key,
                      const struct node *value)
{
    size_t position = position_of_key(object, key);
    struct node *copy = with_child(arena, object, position, value);

    copy->children.items[position].key = key;
    return copy;
}

struct node *without_child(struct arena *arena, const struct node *holder, size_t position)
{
    struct node *copy = copy_holder(arena, holder);
    struct node_child *children = copy->children.items;

    memmove(children + position, children + position + 1,
            (--copy->children.count - position) * sizeof *children);
    return copy;
}

const struct node *replace_at(struct arena *arena, const struct trail *trail, const struct node *value)
{
    for (; trail->parent; trail = trail->parent)
        value = with_child(arena, trail->parent->node, trail->position, value);
    return value;
}

static void select_into(struct arena *arena, const struct trail *from, tenon_steps steps, trail_list *found)
{
    const struct node *node = from->node;

    if (!*steps && node->kind != NODE_NULL)
        LIST_PUSH(arena, *found, from);
    for (size_t i = 0; *steps && i < node->children.count; i++) {
        bool is_named = node->kind == NODE_OBJECT ? string_is(node->children.items[i].key, *steps)
                                                  : tenon_step_index(*steps) == i;

        if (is_named || strcmp(*steps, "*") == 0) {
            struct trail *child = NEW(arena, struct trail);

            *child = trail_to_child(from, i);
            select_into(arena, child, steps + 1, found);
        }
    }
}

trail_list select_trails(struct arena *arena, const struct trail *from, tenon_steps steps)
{
    trail_list found = {0};

    select_into(arena, from, steps, &found);
    return found;
}
