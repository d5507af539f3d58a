#include "driver/routing.h"

#include "emit/gbnf/gbnf.h"
#include "support/digest.h"

route_set routes_of_definition(const struct definition *definition)
{
    route_set routes = 0;

    for (size_t i = 0; i < definition->routes.count; i++)
        routes |= ROUTE_BIT(definition->routes.items[i]);
    return routes;
}

/* Dialects without a schema are left out. The grammar may be NULL. */
static const struct tenon_protocol *build_protocol(const struct entry *entry,
                                                   const struct dialect *const *dialects,
                                                   size_t dialect_count, const char *grammar)
{
    struct arena *arena = entry->arena;
    struct tenon_protocol *protocol = NEW(arena, struct tenon_protocol);
    struct tenon_dialect *sent = NEW_ARRAY(arena, struct tenon_dialect, dialect_count);

    protocol->definition = entry->parser;
    protocol->schema = lower_to_route(entry, TENON_ROUTE_NONE)->schema;
    protocol->dialects = sent;
    protocol->grammar = grammar;
    protocol->grammar_sha256 = grammar ? sha256_of(arena, string_of(grammar)) : NULL;
    for (size_t i = 0; i < dialect_count; i++) {
        if (!dialects[i]->schema)
            continue;

        const char *text = dialects[i]->schema;

        sent[protocol->dialect_count++] =
            (struct tenon_dialect){dialects[i]->route, text, sha256_of(arena, string_of(text)), NULL};
    }
    return protocol;
}

/* Adds the grammar and the protocol to the dialects. */
static void complete_routing(const struct entry *entry, struct routing *routing)
{
    struct arena scratch = arena_beside(entry->arena);
    struct entry passing = *entry;

    passing.arena = &scratch;

    struct tenon_string grammar = emit_gbnf(&passing);

    routing->grammar = arena_copy(entry->arena, grammar.data, grammar.size);
    routing->protocol = build_protocol(entry, routing->dialects.items, routing->dialects.count,
                                       is_answerable(&passing) ? routing->grammar : NULL);
    arena_free(&scratch);
}

const struct routing *route_entry(struct diagnostics *diagnostics, const struct entry *entry,
                                  route_set needed, route_set tried)
{
    struct routing *routing = NEW(entry->arena, struct routing);
    bool is_carried = true;

    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        if (!((needed | tried) & ROUTE_BIT(route)))
            continue;

        const struct dialect *dialect = lower_to_route(entry, (enum tenon_route)route);

        LIST_PUSH(entry->arena, routing->dialects, dialect);
        routing->skipped |= dialect->schema ? 0 : ROUTE_BIT(route);
        if (!dialect->schema && (needed & ROUTE_BIT(route))) {
            report_obstacles(diagnostics, dialect, SEVERITY_ERROR);
            is_carried = false;
        }
    }
    if (!is_carried)
        return NULL;
    complete_routing(entry, routing);
    return routing;
}
