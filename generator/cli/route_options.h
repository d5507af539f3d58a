/* --route, for commands that take it several times. */
#ifndef GENERATOR_ROUTE_OPTIONS_H
#define GENERATOR_ROUTE_OPTIONS_H

#include "cli/command.h"
#include "driver/routing.h"

/* Adds each route to the set. False after a usage error. */
bool option_routes(struct invocation *invocation, route_set *routes);

#endif
