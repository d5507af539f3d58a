#include "cli/waiting.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

/* It erases from the second column, since tmux saves a screen that is erased from its corner. */
#define CLEAR_ROWS_ABOVE "\r\033[%zuA \033[J\r"

enum {
    QUIET_MS = 200,
    USUAL_WIDTH = 80,
    USUAL_HEIGHT = 24
};

static struct winsize terminal_size(void)
{
    struct winsize size;

    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0)
        return size;
    return (struct winsize){.ws_col = USUAL_WIDTH, .ws_row = USUAL_HEIGHT};
}

static void erase(struct waiting *waiting)
{
    if (waiting->rows_drawn > 0)
        fprintf(stderr, CLEAR_ROWS_ABOVE, waiting->rows_drawn);
    else if (waiting->has_shown)
        fputs(CLEAR_LINE, stderr);
    waiting->rows_drawn = 0;
    waiting->has_shown = false;
}

/* No row may wrap or scroll away, or it could not be erased. */
static void show(struct waiting *waiting, const struct tenon_progress *progress)
{
    const char *activity = progress->pausing       ? "waiting to try again"
                           : progress->attempt > 1 ? "waiting for a repair"
                                                   : "waiting for the answer";
    struct winsize size = terminal_size();
    const char *rows = waiting->sketch ? sketch_rows(waiting->sketch, size.ws_col, size.ws_row - 1U) : "";
    char line[USUAL_WIDTH];

    snprintf(line, sizeof line, "%s: %.1f s, %zu bytes", activity, (double)progress->elapsed_ms / 1000,
             progress->response_bytes);
    erase(waiting);
    fprintf(stderr, "%s%.*s", rows, size.ws_col - 1, line);
    for (; *rows; rows++)
        waiting->rows_drawn += *rows == '\n';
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

void draw_while_waiting(struct waiting *waiting, struct tenon_client *client, struct arena *arena)
{
    if (!waiting->on_terminal)
        return;
    waiting->sketch = NEW(arena, struct sketch);
    client->viewer = start_sketch(waiting->sketch, arena);
}

void hide_waiting(struct waiting *waiting)
{
    erase(waiting);
    if (waiting->sketch)
        text_truncate(&waiting->sketch->json, 0);
}

void stop_waiting(struct waiting *waiting)
{
    hide_waiting(waiting);
    pthread_sigmask(SIG_SETMASK, &waiting->mask_before, NULL);
}
