/* Which routes an entry is lowered to, and the result. */
#ifndef GENERATOR_ROUTING_H
#define GENERATOR_ROUTING_H

#include "route/dialect.h"

typedef uint32_t route_set;

#define ROUTE_BIT(route) ((route_set)1 << (route))
#define EVERY_ROUTE (ROUTE_BIT(TENON_ROUTE_COUNT) - ROUTE_BIT(TENON_ROUTE_NONE + 1))

struct routing {
    LIST(const struct dialect *) dialects; /* in the routes' own order, also those that have no schema */
    route_set skipped;                     /* tried, and unable to carry the schema */
    const char *grammar;                   /* which the protocol lacks if no answer could be accepted */
    const struct tenon_protocol *protocol;
};

route_set routes_of_definition(const struct definition *definition);

/* NULL, after an error, if a needed route cannot carry the schema. Those that are only tried may fail. */
const struct routing *route_entry(struct diagnostics *diagnostics, const struct entry *entry,
                                  route_set needed, route_set tried);

#endif
