#include "load/joint.h"

#include "load/loader.h"

/* What the entries reach, one after another. */
struct tour {
    struct arena scratch;
    bool *is_unsettled; /* by a schema's index, like the next */
    const struct definition **last_visitor;
    slot_list slots;
};

/*
 * A schema is named after its place in its parent only if that was read too, which a pointer into the middle
 * of another schema leaves open.
 */
static bool reaches_only_settled(struct tour *tour, struct definition *definition)
{
    slot_list *slots = &tour->slots;

    slots->count = 0;
    LIST_PUSH(&tour->scratch, *slots, &definition->root);
    for (size_t i = 0; i < slots->count; i++) {
        struct schema *schema = (struct schema *)*slots->items[i];

        if (tour->is_unsettled[schema->index])
            return false;
        if (tour->last_visitor[schema->index] != definition)
            list_subschemas(&tour->scratch, schema, slots);
        tour->last_visitor[schema->index] = definition;
    }
    for (size_t i = 0; i < slots->count; i++) {
        const struct schema *parent = (*slots->items[i])->parent;

        if (parent && tour->last_visitor[parent->index] != definition)
            return false;
    }
    return !definition->root->parent;
}

/* Heirs are sought around the root and around each base, so only those around the root are always found. */
static bool finds_the_same_heirs(const struct loader *loader, const struct definition *definition)
{
    size_t around_root = 0;

    for (const struct scope *scope = definition->bookmark->root.scope; scope; scope = scope->outer)
        around_root += table_get(&loader->searched, &scope, sizeof scope) != NULL;
    return !loader->searched.count ||
           (!loader->has_unsettled_family && around_root == loader->searched.count &&
            definition->bookmark->root.scope == loader->definition_scope);
}

static void leave_out_unserved(const struct loader *loader, const definition_list *copies)
{
    size_t count = loader->definition->schemas.count;
    struct tour tour = {.scratch = arena_beside(loader->arena)};

    tour.is_unsettled = NEW_ARRAY(&tour.scratch, bool, count);
    tour.last_visitor = NEW_ARRAY(&tour.scratch, const struct definition *, count);
    for (size_t i = 0; i < loader->unsettled.count; i++)
        tour.is_unsettled[loader->unsettled.items[i]->index] = true;
    for (size_t i = 0; i < copies->count; i++)
        if (!finds_the_same_heirs(loader, copies->items[i]) || !reaches_only_settled(&tour, copies->items[i]))
            copies->items[i] = NULL;
    arena_free(&tour.scratch);
}

static struct definition *joint_copy(struct arena *arena, const struct definition *definition)
{
    struct definition *copy = arena_copy(arena, definition, sizeof *definition);

    copy->is_joint = true;
    return copy;
}

static struct definition *read_root(struct loader *loader, const struct definition *definition)
{
    struct definition *copy = joint_copy(loader->arena, definition);
    size_t errors_before = loader->diagnostics->error_count;

    copy->root = queue_use(loader, definition->bookmark->root);
    loader->has_unsettled_family |= loader->diagnostics->error_count > errors_before;
    read_queued_schemas(loader);
    return copy;
}

definition_list read_jointly(struct diagnostics *diagnostics, const definition_list *definitions)
{
    struct loader loader = new_loader(diagnostics, joint_copy(diagnostics->arena, definitions->items[0]));
    definition_list copies = {0};

    loader.definition_scope = loader.definition->bookmark->root.scope;
    for (size_t i = 0; i < definitions->count; i++)
        LIST_PUSH(loader.arena, copies, read_root(&loader, definitions->items[i]));
    for (size_t i = 0; i < copies.count; i++)
        copies.items[i]->schemas = loader.definition->schemas;
    settle_strings(&loader, &copies);
    if (!check_cycles(&loader))
        return (definition_list){NEW_ARRAY(loader.arena, struct definition *, copies.count), copies.count,
                                 copies.count};
    leave_out_unserved(&loader, &copies);
    return copies;
}
