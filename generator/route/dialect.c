#include "route/lowering.h"

#include <string.h>

#include "tenon/shape.h"

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[] = {"dropped", "reshaped", "unsayable", "over-limit"};

    return names[kind];
}

void add_finding(const struct draft *draft, enum finding_kind kind, const char *name, const char *keyword,
                 struct span at, const char *format, ...)
{
    struct lowering *lowering = draft->lowering;
    struct arena *lasting = lowering->model->arena;
    const char *path = draft->place.path;
    struct text message = text_new(draft->arena);
    va_list arguments;

    if (kind == FINDING_OVER_LIMIT)
        lowering->is_blocked = true;
    if (lowering->dialect->route == TENON_ROUTE_NONE)
        return;
    text_printf(&message, "%s, at %s: ", tenon_route_name(lowering->dialect->route),
                *path ? path : "the root");
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!at.source)
        at = draft->type->origin->at;
    LIST_PUSH(lasting, lowering->dialect->findings,
              (struct finding){kind, name, arena_copy(lasting, keyword, strlen(keyword)),
                               arena_copy(lasting, path, strlen(path)), at,
                               arena_copy(lasting, message.data, message.size)});
}

void restate(struct draft *draft, const char *keyword, struct span at, const char *format, ...)
{
    struct text sentence = text_new(draft->arena);
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&sentence, format, arguments);
    va_end(arguments);
    add_sentence(draft, sentence.data);
    add_finding(draft, FINDING_DROPPED, "dropped-keyword", keyword, at,
                "%s is sent only as words in the description; the parser still enforces it", keyword);
}

void restate_check(struct draft *draft, const char *keyword, struct span at, const char *start,
                   const struct type *check)
{
    struct dialect unused = {.route = TENON_ROUTE_NONE};
    struct lowering quoting = {.model = draft->lowering->model,
                               .arena = draft->arena,
                               .capabilities = &quotation_capabilities,
                               .dialect = &unused};
    const struct node *schema = lower_root(&quoting, check, (struct place){.path = ""});

    if (quoting.is_blocked)
        restate(draft, keyword, at, "A further condition (%s) applies.", keyword);
    else
        restate(draft, keyword, at, "%s the schema %s.", start, node_compact(draft->arena, schema).data);
}

static void put_root(struct draft *root)
{
    const struct model *model = root->lowering->model;
    const struct tenon_type *bare = tenon_bare_root(descriptor_of(model, model->root));
    const struct type *type = model->root;

    if (!bare && (root->lowering->shapes & TENON_SHAPE_WRAPPER)) {
        put_wrapper(root);
        return;
    }
    if (bare && !can(root, CAN_ALL_KEYWORDS))
        type = model->types.items[bare - model->descriptors];
    if (type != model->root)
        add_finding(root, FINDING_UNSAYABLE, "unsayable-untyped", "type", type->origin->at,
                    "the model can give only an object; add \"type\": \"object\" to say so");
    adopt(root, lower_root(root->lowering, type, root->place));
}

/* NULL if the route cannot carry it. */
static const struct node *lower_model(struct arena *arena, const struct model *model, struct dialect *dialect)
{
    enum tenon_route route = dialect->route;
    struct lowering lowering = {.model = model,
                                .arena = arena,
                                .capabilities = route_capabilities(route),
                                .shapes = tenon_route_shapes(route),
                                .dialect = dialect};
    struct draft root = open_draft(&lowering, model->root, (struct place){.path = ""});

    put_root(&root);

    struct node *schema = node_object(arena);
    const struct node *body = close_draft(&root);
    const struct node *definitions = lower_definitions(&lowering);

    if (route == TENON_ROUTE_NONE)
        node_add(arena, schema, "$schema", node_text(arena, "https://json-schema.org/draft/2020-12/schema"));
    for (size_t i = 0; i < body->children.count; i++)
        LIST_PUSH(arena, schema->children, body->children.items[i]);
    if (definitions)
        node_add(arena, schema, "$defs", definitions);
    if (route != TENON_ROUTE_NONE && !lowering.is_blocked)
        check_totals(&root, schema);
    return lowering.is_blocked ? NULL : schema;
}

/* The drafts are many times the size of the text, and gen lowers to every route, so they are not kept. */
const struct dialect *lower_to_route(const struct model *model, enum tenon_route route)
{
    struct dialect *dialect = NEW(model->arena, struct dialect);
    struct arena scratch = arena_beside(model->arena);

    dialect->route = route;

    const struct node *schema = lower_model(&scratch, model, dialect);

    if (schema) {
        struct tenon_string text = node_compact(&scratch, schema);

        dialect->schema = arena_copy(model->arena, text.data, text.size);
    }
    arena_free(&scratch);
    return dialect;
}

const struct node *lower_canonically(const struct model *model)
{
    return lower_model(model->arena, model, &(struct dialect){.route = TENON_ROUTE_NONE});
}

void report_obstacles(struct diagnostics *diagnostics, const struct dialect *dialect, enum severity severity)
{
    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (finding->kind != FINDING_OVER_LIMIT)
            continue;
        if (severity == SEVERITY_ERROR)
            report_error(diagnostics, finding->at, finding->name, "%s", finding->message);
        else
            report_warning(diagnostics, finding->at, finding->name, "%s", finding->message);
    }
}
