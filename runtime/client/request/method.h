/* Settles how a model is held to the definition, from the route, the model's id and the caller's wish. */
#ifndef TENON_CLIENT_METHOD_H
#define TENON_CLIENT_METHOD_H

#include "provider.h"

struct tenon_plan {
    enum tenon_method method;            /* never TENON_METHOD_AUTO */
    const struct tenon_carrier *carrier; /* at most one of these two is set */
    const struct tenon_tooling *tooling;
    const struct tenon_tool_clash *tool_clash; /* set if the method would shut out the caller's tools */
    const char *notice;                        /* why the method is not the route's usual one, or NULL */
    uint32_t default_max_tokens;
    bool lifts_limits; /* the model takes any number of optional properties and unions, and more tools */
};

bool tenon_plan_method(enum tenon_route route, const char *model, enum tenon_method wish,
                       struct tenon_plan *plan, struct tenon_error *error);

#endif
