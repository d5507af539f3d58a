#include "route/lowering.h"

#include <string.h>

#include "tenon/gen/shape.h"

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[] = {"dropped", "reshaped", "unsayable", "over-some-limit", "over-limit"};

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

const struct type *offered_root(const struct draft *root)
{
    const struct model *model = root->lowering->model;
    const struct tenon_type *bare = tenon_bare_root(descriptor_of(model, model->root));

    return bare && !can(root, CAN_ALL_KEYWORDS) ? model->types.items[bare - model->descriptors] : model->root;
}

static void put_root(struct draft *root)
{
    const struct model *model = root->lowering->model;
    const struct type *type = offered_root(root);

    if ((root->lowering->shapes & TENON_SHAPE_WRAPPER) &&
        !tenon_bare_root(descriptor_of(model, model->root))) {
        put_wrapper(root);
        return;
    }
    if (type != model->root)
        add_finding(root, FINDING_UNSAYABLE, "unsayable-untyped", "type", type->origin->at,
                    "the model can give only an object; add \"type\": \"object\" to say so");
    adopt(root, lower_root(root->lowering, type, root->place));
}

static struct lowering start_lowering(struct arena *arena, const struct model *model, struct dialect *dialect)
{
    return (struct lowering){.model = model,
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
    struct draft root = open_draft(lowering, lowering->model->root, (struct place){.path = ""});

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
const struct dialect *lower_to_route(const struct model *model, enum tenon_route route)
{
    struct dialect *dialect = NEW(model->arena, struct dialect);
    struct arena scratch = arena_beside(model->arena);

    dialect->route = route;

    struct lowering lowering = start_lowering(&scratch, model, dialect);
    const struct node *schema = lower_model(&lowering);

    if (schema && lowering.passes_inline_limits) {
        dialect->findings.count = 0;
        lowering = start_lowering(&scratch, model, dialect);
        lowering.refers_to_records = true;
        schema = lower_model(&lowering);
    }
    if (schema) {
        struct tenon_string text = node_compact(&scratch, schema);

        dialect->schema = arena_copy(model->arena, text.data, text.size);
    }
    arena_free(&scratch);
    return dialect;
}

const struct node *lower_canonically(const struct model *model)
{
    struct dialect canonical = {.route = TENON_ROUTE_NONE};
    struct lowering lowering = start_lowering(model->arena, model, &canonical);

    return lower_model(&lowering);
}

bool is_answerable(const struct model *model)
{
    struct dialect canonical = {.route = TENON_ROUTE_NONE};
    struct lowering lowering = start_lowering(model->arena, model, &canonical);
    struct draft root = open_draft(&lowering, model->root, (struct place){.path = ""});

    check_answerable(&root);
    return !lowering.is_blocked;
}

enum finding_kind worst_finding(const struct dialect *dialect)
{
    enum finding_kind worst = FINDING_DROPPED;

    for (size_t i = 0; i < dialect->findings.count; i++)
        if (dialect->findings.items[i].kind > worst)
            worst = dialect->findings.items[i].kind;
    return worst;
}

void report_obstacles(struct diagnostics *diagnostics, const struct dialect *dialect, enum severity severity)
{
    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (finding->kind != (dialect->schema ? FINDING_OVER_SOME_LIMIT : FINDING_OVER_LIMIT))
            continue;
        if (severity == SEVERITY_ERROR)
            report_error(diagnostics, finding->at, finding->name, "%s", finding->message);
        else
            report_warning(diagnostics, finding->at, finding->name, "%s", finding->message);
    }
}
