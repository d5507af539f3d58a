#include "driver/routing.h"

#include "emit/c/routes.h"
#include "emit/gbnf/gbnf.h"

route_set routes_of_definition(const struct definition *definition)
{
    route_set routes = 0;

    for (size_t i = 0; i < definition->routes.count; i++)
        routes |= ROUTE_BIT(definition->routes.items[i]);
    return routes;
}

const struct routing *route_model(struct diagnostics *diagnostics, const struct entry *entry,
                                  route_set needed, route_set tried)
{
    struct routing *routing = NEW(entry->arena, struct routing);
    bool is_carried = true;

    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        if (!((needed | tried) & ROUTE_BIT(route)))
            continue;

        const struct dialect *dialect = lower_to_route(entry, (enum tenon_route)route);

        LIST_PUSH(entry->arena, routing->dialects, dialect);
        if (!dialect->schema && (needed & ROUTE_BIT(route))) {
            report_obstacles(diagnostics, dialect, SEVERITY_ERROR);
            is_carried = false;
        }
    }
    if (!is_carried)
        return NULL;
    routing->grammar = emit_gbnf(entry).data;
    routing->protocol = build_protocol(entry, routing->dialects.items, routing->dialects.count,
                                       is_answerable(entry) ? routing->grammar : NULL);
    return routing;
}
