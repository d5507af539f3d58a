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

/*
 * Puts the schema in the text, unless the route cannot carry it. The drafts are many times its size, and gen
 * lowers to every route, so they are not kept.
 */
static bool print_dialect(const struct entry *entry, struct dialect *dialect, struct memo *memo,
                          struct text *text)
{
    struct arena scratch = arena_beside(entry->arena);
    struct lowering lowering = start_lowering(&scratch, entry, dialect), again;

    lowering.memo = memo;
    again = lowering;

    const struct node *schema = lower_model(&lowering);

    if (schema && lowering.passes_inline_limits) {
        dialect->findings.count = 0;
        dialect->has_obstacle = false;
        again.refers_to_records = true;
        schema = lower_model(&again);
    }
    text_truncate(text, 0);
    if (schema)
        text_add_compact(text, schema);
    arena_free(&scratch);
    return schema != NULL;
}

const struct dialect *lower_to_route(const struct entry *entry, enum tenon_route route)
{
    struct dialect *dialect = NEW(entry->arena, struct dialect);
    struct arena scratch = arena_beside(entry->arena);
    struct text text = text_new(&scratch);

    dialect->route = route;
    if (print_dialect(entry, dialect, NULL, &text))
        dialect->schema = arena_copy(entry->arena, text.data, text.size);
    arena_free(&scratch);
    return dialect;
}

struct dialect lower_quietly(const struct entry *entry, enum tenon_route route, struct memo *memo)
{
    struct dialect dialect = {.route = route, .omits_findings = true};
    struct text *text = ready_memo(memo);

    if (print_dialect(entry, &dialect, entry->definition->is_joint ? memo : NULL, text))
        dialect.schema = text->data;
    return dialect;
}

bool are_lowered_alike(enum tenon_route a, enum tenon_route b)
{
    return route_capabilities(a) == route_capabilities(b) && tenon_route_shapes(a) == tenon_route_shapes(b);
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
