#include <time.h>

#include "ask/services.h"

enum {
    WATCH_MS = 90
};

uint64_t tenon_now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 * TENON_NS_PER_MS + (uint64_t)now.tv_nsec;
}

uint64_t tenon_ms_since(uint64_t ns)
{
    return (tenon_now_ns() - ns) / TENON_NS_PER_MS;
}

uint64_t tenon_ms_left(const struct tenon_watch *watch)
{
    uint64_t allowed = watch->client->timeout_ms, elapsed = tenon_ms_since(watch->started_ns);

    return allowed == 0 ? UINT64_MAX : allowed > elapsed ? allowed - elapsed : 0;
}

bool tenon_goes_on(struct tenon_watch *watch)
{
    const struct tenon_client *client = watch->client;

    watch->asked_ns = tenon_now_ns();
    watch->progress.elapsed_ms = (watch->asked_ns - watch->started_ns) / TENON_NS_PER_MS;
    watch->cancelled =
        watch->cancelled || (client->watch && !client->watch(&watch->progress, client->watch_context));
    watch->timed_out = tenon_ms_left(watch) == 0;
    return !watch->cancelled && !watch->timed_out;
}

bool tenon_still_goes_on(struct tenon_watch *watch)
{
    if (watch->cancelled)
        return false;
    return (tenon_ms_since(watch->asked_ns) < WATCH_MS && tenon_ms_left(watch) > 0) || tenon_goes_on(watch);
}
