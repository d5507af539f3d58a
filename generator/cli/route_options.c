#include "cli/route_options.h"

bool option_routes(struct invocation *invocation, route_set *routes)
{
    word_list names = option_values(invocation, "--route");
    enum tenon_route route;

    for (size_t i = 0; i < names.count; i++) {
        if (!read_route(invocation, names.items[i], &route))
            return false;
        *routes |= ROUTE_BIT(route);
    }
    return true;
}
