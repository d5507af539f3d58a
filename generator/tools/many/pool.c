#include "tools/many/pool.h"

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *context, void *unused)
{
    struct pool *pool = context;
    size_t i = 0;

    (void)easy, (void)unused;
    while (i < pool->sockets.count && pool->sockets.items[i].fd != socket)
        i++;
    if (i == pool->sockets.count)
        LIST_PUSH(pool->arena, pool->sockets, (struct pollfd){.fd = socket});
    if (what == CURL_POLL_REMOVE)
        pool->sockets.items[i] = pool->sockets.items[--pool->sockets.count];
    else
        pool->sockets.items[i].events =
            (short)((what & CURL_POLL_IN ? POLLIN : 0) | (what & CURL_POLL_OUT ? POLLOUT : 0));
    return 0;
}

static int set_timer(CURLM *multi, long ms, void *context)
{
    struct pool *pool = context;

    (void)multi;
    pool->timer_ns = ms < 0 ? UINT64_MAX : tenon_now_ns() + (uint64_t)ms * TENON_NS_PER_MS;
    return 0;
}

#define SET(option, value) \
    (tenon_libcurl()->multi_setopt(pool->http.multi, CURLMOPT_##option, value) == CURLM_OK)

bool open_pool(struct arena *arena, struct pool *pool)
{
    *pool = (struct pool){.arena = arena, .timer_ns = UINT64_MAX};
    return tenon_http_open(&pool->http) && SET(SOCKETFUNCTION, watch_socket) && SET(SOCKETDATA, pool) &&
           SET(TIMERFUNCTION, set_timer) && SET(TIMERDATA, pool);
}

static void act(struct pool *pool, curl_socket_t socket, int events)
{
    int running;

    tenon_libcurl()->multi_socket_action(pool->http.multi, socket,
                                         (events & (POLLIN | POLLHUP) ? CURL_CSELECT_IN : 0) |
                                             (events & POLLOUT ? CURL_CSELECT_OUT : 0) |
                                             (events & (POLLERR | POLLNVAL) ? CURL_CSELECT_ERR : 0),
                                         &running);
}

static void act_on_timer(struct pool *pool)
{
    if (pool->timer_ns > tenon_now_ns())
        return;
    pool->timer_ns = UINT64_MAX;
    act(pool, CURL_SOCKET_TIMEOUT, 0);
}

void drive_pool(struct pool *pool, uint64_t until_ns)
{
    uint64_t now = tenon_now_ns(), end = pool->timer_ns < until_ns ? pool->timer_ns : until_ns;
    int ms = end > now ? (int)((end - now - 1) / TENON_NS_PER_MS + 1) : 0;

    pool->ready.count = 0;
    if (poll(pool->sockets.items, (nfds_t)pool->sockets.count, ms) > 0)
        for (size_t i = 0; i < pool->sockets.count; i++)
            if (pool->sockets.items[i].revents)
                LIST_PUSH(pool->arena, pool->ready, pool->sockets.items[i]);
    /* Acting changes the list of sockets. */
    for (size_t i = 0; i < pool->ready.count; i++)
        act(pool, pool->ready.items[i].fd, pool->ready.items[i].revents);
    act_on_timer(pool);
}

struct tenon_transfer *take_finished(struct pool *pool, CURLcode *code)
{
    int left;
    char *transfer = NULL;
    const CURLMsg *message = tenon_libcurl()->multi_info_read(pool->http.multi, &left);

    if (!message)
        return NULL;
    *code = message->data.result;
    tenon_libcurl()->easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
    return (struct tenon_transfer *)(void *)transfer;
}

void close_pool(struct pool *pool)
{
    tenon_http_close(&pool->http);
}
