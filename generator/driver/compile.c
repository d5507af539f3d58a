#include "driver/compile.h"

#include "driver/routing.h"
#include "support/digest.h"

const struct compilation *compile(struct diagnostics *diagnostics, const char *argument,
                                  const struct load_options *options, const char *name)
{
    arena_limit(diagnostics->arena);

    const struct definition *definition = load_definition(diagnostics, argument, options);

    return definition ? compile_definition(diagnostics, definition, name) : NULL;
}

const struct compilation *compile_definition(struct diagnostics *diagnostics,
                                             const struct definition *definition, const char *name)
{
    struct compilation *compilation = NEW(diagnostics->arena, struct compilation);

    compilation->model = build_model(diagnostics, definition, name);
    if (!compilation->model)
        return NULL;
    compilation->schema_text = string_of(lower_to_route(compilation->model, TENON_ROUTE_NONE)->schema);
    compilation->model->parser->schema_sha256 = sha256_of(diagnostics->arena, compilation->schema_text);
    return compilation;
}

struct tenon_protocol *compile_protocol(struct diagnostics *diagnostics,
                                        const struct compilation *compilation, enum tenon_route wanted)
{
    const struct model *model = compilation->model;
    route_set named = routes_of_definition(model->definition);
    route_set needed = named | (wanted == TENON_ROUTE_NONE ? 0 : ROUTE_BIT(wanted));
    const struct routing *routing = route_model(diagnostics, model, needed, named ? 0 : EVERY_ROUTE);

    return routing ? arena_copy(model->arena, routing->protocol, sizeof *routing->protocol) : NULL;
}
