/* The routes by name. Include tenon.h, not this. */
#ifndef TENON_ROUTE_H
#define TENON_ROUTE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "openai-chat"; NULL for TENON_ROUTE_NONE and for what is no route. */
const char *tenon_route_name(enum tenon_route route);

/* TENON_ROUTE_NONE if no route has that name. */
enum tenon_route tenon_route_named(const char *name);

#ifdef __cplusplus
}
#endif

#endif
