#include "load/pointer.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW_KEYS = 16,
    MAX_INDEX_DIGITS = 9
};

bool split_pointer(struct arena *arena, struct tenon_string pointer, step_list *steps)
{
    char *out = arena_alloc(arena, pointer.size + 1, 1);

    if (pointer.size > 0 && pointer.data[0] != '/')
        return false;
    for (size_t i = 1; i <= pointer.size; i++) {
        const char *start = out;

        for (; i < pointer.size && pointer.data[i] != '/'; i++)
            if (pointer.data[i] != '~')
                *out++ = pointer.data[i];
            else if (++i < pointer.size && (pointer.data[i] == '0' || pointer.data[i] == '1'))
                *out++ = pointer.data[i] == '0' ? '~' : '/';
            else
                return false;
        LIST_PUSH(arena, *steps, (struct tenon_string){start, (size_t)(out - start)});
        out++;
    }
    return true;
}

void text_add_step(struct text *text, struct tenon_string step)
{
    text_add_char(text, '/');
    for (size_t i = 0; i < step.size; i++)
        if (step.data[i] == '~' || step.data[i] == '/')
            text_add(text, step.data[i] == '~' ? "~0" : "~1");
        else
            text_add_char(text, step.data[i]);
}

const char *pointer_to_key(struct arena *arena, const char *pointer, struct tenon_string key)
{
    struct text longer = text_new(arena);

    text_add(&longer, pointer);
    text_add_step(&longer, key);
    return longer.data;
}

size_t step_index(struct tenon_string step)
{
    bool is_index = step.size > 0 && step.size <= MAX_INDEX_DIGITS &&
                    strspn(step.data, "0123456789") == step.size && (step.data[0] != '0' || step.size == 1);

    return is_index ? strtoul(step.data, NULL, 10) : SIZE_MAX;
}

static const struct table *index_keys(struct arena *arena, struct table *indexes, const struct node *object)
{
    struct table *keys = table_get(indexes, &object, sizeof object);

    if (keys)
        return keys;
    keys = NEW(arena, struct table);
    for (size_t i = 0; i < object->children.count; i++) {
        const struct node_child *child = &object->children.items[i];

        table_put(arena, keys, child->key.data, child->key.size, child->value);
    }
    table_put(arena, indexes, &object, sizeof object, keys);
    return keys;
}

const struct node *node_step(struct arena *arena, struct table *indexes, const struct node *node,
                             struct tenon_string step)
{
    if (node->kind == NODE_ARRAY)
        return step_index(step) < node->children.count ? node->children.items[step_index(step)].value : NULL;
    if (node->children.count > FEW_KEYS)
        return table_get(index_keys(arena, indexes, node), step.data, step.size);

    const struct node_child *child = node_find(node, step);

    return child ? child->value : NULL;
}
