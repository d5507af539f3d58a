#include "route/lowering.h"

#include "tenon/gen/shape.h"

static void put_root(struct draft *root)
{
    const struct entry *entry = root->lowering->entry;
    const struct type *type = offered_root(root);

    if ((root->lowering->shapes & TENON_SHAPE_WRAPPER) &&
        !tenon_bare_root(descriptor_of(entry->model, entry->root))) {
        put_wrapper(root);
        return;
    }
    if (type != entry->root)
        add_finding(root, FINDING_UNSAYABLE, "unsayable-untyped", "type", type->origin->at,
                    "the model can give only an object; add \"type\": \"object\" to say so");
    adopt(root, lower_root(root->lowering, type, root->use));
}

static struct lowering start_lowering(struct arena *arena, const struct entry *entry, struct dialect *dialect)
{
    return (struct lowering){.entry = entry,
                             .arena = arena,
                             .capabilities = route_capabilities(dialect->route),
                             .shapes = tenon_route_shapes(dialect->route),
                             .dialect = dialect};
}

/* NULL if the route cannot carry it. */
static const struct node *lower_model(struct lowering *lowering)
{
    struct arena *arena = lowering->arena;
    enum tenon_route route = lowering->dialect->route;
    struct draft root = open_draft(lowering, lowering->entry->root, (struct use){.path = ""});

    if (route != TENON_ROUTE_NONE)
        check_answerable(&root);
    put_root(&root);

    struct node *schema = node_object(arena);
    const struct node *body = close_draft(&root);
    const struct node *definitions = lower_definitions(lowering);

    if (route == TENON_ROUTE_NONE)
        node_add(arena, schema, "$schema", node_text(arena, "https://json-schema.org/draft/2020-12/schema"));
    for (size_t i = 0; i < body->children.count; i++)
        LIST_PUSH(arena, schema->children, body->children.items[i]);
    if (definitions)
        node_add(arena, schema, "$defs", definitions);
    if (route != TENON_ROUTE_NONE && !lowering->is_blocked)
        check_totals(&root, schema);
    return lowering->is_blocked ? NULL : schema;
}

/* The drafts are many times the size of the text, and gen lowers to every route, so they are not kept. */
static void fill_dialect(const struct entry *entry, struct dialect *dialect)
{
    struct arena scratch = arena_beside(entry->arena);
    struct lowering lowering = start_lowering(&scratch, entry, dialect);
    const struct node *schema = lower_model(&lowering);

    if (schema && lowering.passes_inline_limits) {
        dialect->findings.count = 0;
        lowering = start_lowering(&scratch, entry, dialect);
        lowering.refers_to_records = true;
        schema = lower_model(&lowering);
    }
    if (schema) {
        struct tenon_string text = node_compact(&scratch, schema);

        dialect->schema = arena_copy(entry->arena, text.data, text.size);
    }
    arena_free(&scratch);
}

const struct dialect *lower_to_route(const struct entry *entry, enum tenon_route route)
{
    struct dialect *dialect = NEW(entry->arena, struct dialect);

    dialect->route = route;
    fill_dialect(entry, dialect);
    return dialect;
}

static bool lower_alike(enum tenon_route a, enum tenon_route b)
{
    return route_capabilities(a) == route_capabilities(b) && tenon_route_shapes(a) == tenon_route_shapes(b);
}

void lower_to_every_route(const struct entry *entry, struct dialect dialects[TENON_ROUTE_COUNT])
{
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        enum tenon_route first = TENON_ROUTE_NONE + 1;

        while (!lower_alike(first, route))
            first++;
        dialects[route] = (struct dialect){.route = route, .omits_findings = true};
        if (first == route)
            fill_dialect(entry, &dialects[route]);
        else
            dialects[route].schema = dialects[first].schema;
    }
}

const struct node *lower_canonically(const struct entry *entry)
{
    struct dialect canonical = {.route = TENON_ROUTE_NONE};
    struct lowering lowering = start_lowering(entry->arena, entry, &canonical);

    return lower_model(&lowering);
}

bool is_answerable(const struct entry *entry)
{
    struct dialect canonical = {.route = TENON_ROUTE_NONE};
    struct lowering lowering = start_lowering(entry->arena, entry, &canonical);
    struct draft root = open_draft(&lowering, entry->root, (struct use){.path = ""});

    check_answerable(&root);
    return !lowering.is_blocked;
}
