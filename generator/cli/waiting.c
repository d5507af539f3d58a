#include "cli/waiting.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

enum {
    QUIET_MS = 200
};

static void show(struct waiting *waiting, const struct tenon_progress *progress)
{
    const char *activity = progress->pausing       ? "waiting to try again"
                           : progress->attempt > 1 ? "waiting for a repair"
                                                   : "waiting for the answer";

    fprintf(stderr, CLEAR_LINE "%s: %.1f s, %zu bytes", activity, (double)progress->elapsed_ms / 1000,
            progress->response_bytes);
    waiting->has_shown = true;
}

/* The signal is blocked and looked for, which needs no handler. A second one ends the process. */
bool was_interrupted(struct waiting *waiting)
{
    sigset_t pending;
    int taken;

    if (sigpending(&pending) != 0 || !sigismember(&pending, SIGINT))
        return false;
    sigwait(&waiting->interrupt, &taken);
    pthread_sigmask(SIG_SETMASK, &waiting->mask_before, NULL);
    return true;
}

static bool watch(const struct tenon_progress *progress, void *context)
{
    struct waiting *waiting = context;

    if (waiting->on_terminal && progress->elapsed_ms >= QUIET_MS)
        show(waiting, progress);
    return !was_interrupted(waiting);
}

void start_waiting(struct waiting *waiting, struct tenon_client *client)
{
    const char *terminal = getenv("TERM");

    *waiting = (struct waiting){.on_terminal =
                                    isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)};
    sigemptyset(&waiting->interrupt);
    sigaddset(&waiting->interrupt, SIGINT);
    pthread_sigmask(SIG_BLOCK, &waiting->interrupt, &waiting->mask_before);
    client->watch = watch;
    client->watch_context = waiting;
}

void hide_waiting(struct waiting *waiting)
{
    if (waiting->has_shown)
        fputs(CLEAR_LINE, stderr);
    waiting->has_shown = false;
}

void stop_waiting(struct waiting *waiting)
{
    hide_waiting(waiting);
    pthread_sigmask(SIG_SETMASK, &waiting->mask_before, NULL);
}
