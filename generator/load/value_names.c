/* The names that OpenAPI's generators and form builders give to the values of an enum. */
#include "load/readers.h"

static void add_name(struct arena *arena, struct node *names, const struct node *name,
                     const struct node *value)
{
    if (name && value && name->kind == NODE_STRING)
        node_add_key(arena, names, name->text, value);
}

void read_value_names(struct reading *reading, const struct node_child *pair, void *field)
{
    struct arena *arena = reading->loader->arena;
    const struct node *values = node_get(reading->node, "enum"), *list = pair->value;
    struct node *names = node_object(arena);

    if (!values || values->kind != NODE_ARRAY || list->kind != NODE_ARRAY)
        return;
    if (list->children.count != values->children.count) {
        report_warning(reading->loader->diagnostics, pair->key_at, "ignored-keyword",
                       "'%s' is left out: it takes one name for each value of 'enum'", pair->key.data);
        return;
    }
    for (size_t i = 0; i < list->children.count; i++)
        add_name(arena, names, list->children.items[i].value, values->children.items[i].value);
    *(const struct node **)field = names;
}

void read_named_values(struct reading *reading, const struct node_child *pair, void *field)
{
    struct arena *arena = reading->loader->arena;
    const struct node *list = node_get(pair->value, "values");
    struct node *names = node_object(arena);

    for (size_t i = 0; list && i < list->children.count; i++) {
        const struct node *item = list->children.items[i].value;

        add_name(arena, names, node_get(item, "name"), node_get(item, "value"));
    }
    if (names->children.count)
        *(const struct node **)field = names;
}
