#include "model/link/origins.h"

/*
 * A schema without a parent is known by its node alone, whatever the reference to it called it. So is a base
 * as a branch of its own family.
 */
static struct text position_of(struct arena *arena, const struct schema *schema, const struct schema *parent)
{
    const void *anchors[] = {schema->node, parent};
    struct text position = text_new(arena);

    text_append(&position, anchors, sizeof anchors);
    if (parent && !(schema->node && schema->node == parent->node)) {
        text_add_char(&position, (char)schema->place);
        text_append(&position, schema->step.data, schema->step.size);
    }
    return position;
}

/* The root of one entry is a named schema to the others. */
static void add_root(struct origins *origins, const struct definition *definition)
{
    struct schema *root = arena_copy(origins->arena, definition->root, sizeof *root);
    struct text position = position_of(origins->arena, root, NULL);

    root->parent = NULL;
    root->place = definition->key ? PLACE_DEFINITION : PLACE_ROOT;
    root->step = string_of(definition->key ? definition->key : "");
    if (!table_get(&origins->by_position, position.data, position.size))
        table_put(origins->arena, &origins->by_position, position.data, position.size, root);
}

struct origins new_origins(struct arena *arena, const entry_list *alone)
{
    struct origins origins = {.arena = arena};

    for (size_t i = 0; i < alone->count; i++)
        add_root(&origins, alone->items[i]->definition);
    return origins;
}

/* A tool's $defs and titles are its own affair, so they must not contest those of another tool. */
static void confine_to_tool(struct origins *origins, const struct entry *entry, struct schema *origin)
{
    const struct schema *root = entry->definition->root;

    if (!entry->definition->tool || origin->at.source != root->at.source)
        return;
    if (!origin->parent)
        origin->parent = module_origin(origins, entry, root);
    if (origin->place != PLACE_BRANCH && origin->place != PLACE_DEFINITION)
        origin->annotations.title = NULL;
}

const struct schema *module_origin(struct origins *origins, const struct entry *entry,
                                   const struct schema *schema)
{
    struct schema *origin = table_get(&origins->by_reading, &schema, sizeof schema);

    if (origin)
        return origin;

    const struct schema *parent = schema->parent ? module_origin(origins, entry, schema->parent) : NULL;
    struct text position = position_of(origins->arena, schema, parent);

    origin = table_get(&origins->by_position, position.data, position.size);
    if (!origin) {
        origin = arena_copy(origins->arena, schema, sizeof *schema);
        origin->parent = parent;
        confine_to_tool(origins, entry, origin);
        table_put(origins->arena, &origins->by_position, position.data, position.size, origin);
    }
    table_put(origins->arena, &origins->by_reading, &schema, sizeof schema, origin);
    return origin;
}
