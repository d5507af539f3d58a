/*
 * Many transfers on one thread. libcurl is told just which sockets are ready, since curl_multi_perform would
 * poll each transfer's by itself.
 */
#ifndef GENERATOR_POOL_H
#define GENERATOR_POOL_H

#include <poll.h>

#include "ask/services.h"
#include "support/arena.h"

/* It must not move once it is open. */
struct pool {
    struct tenon_http http;
    struct arena *arena;
    LIST(struct pollfd) sockets, ready;
    uint64_t timer_ns; /* when libcurl wants to be called; UINT64_MAX for never */
};

bool open_pool(struct arena *arena, struct pool *pool);

/* Moves transfers on, after waiting for one to be ready, but not beyond that time. */
void drive_pool(struct pool *pool, uint64_t until_ns);

/* A transfer that has finished, with libcurl's code; NULL if there is none. */
struct tenon_transfer *take_finished(struct pool *pool, CURLcode *code);

void close_pool(struct pool *pool);

#endif
