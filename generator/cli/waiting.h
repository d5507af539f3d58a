/* While a command waits for a model: its progress on a terminal, and Ctrl-C as a cancellation. */
#ifndef GENERATOR_WAITING_H
#define GENERATOR_WAITING_H

#include <signal.h>

#include "cli/sketch.h"

struct waiting {
    sigset_t interrupt, mask_before;
    bool on_terminal, has_shown;
    struct sketch *sketch; /* NULL unless the answer is drawn */
    size_t rows_drawn;     /* above the line of progress */
};

void start_waiting(struct waiting *waiting, struct tenon_client *client);

/* On a terminal, also draws the answer as it comes. */
void draw_while_waiting(struct waiting *waiting, struct tenon_client *client, struct arena *arena);

/* Takes the progress off the terminal, until there is more to wait for. */
void hide_waiting(struct waiting *waiting);

/* True once for each Ctrl-C. */
bool was_interrupted(struct waiting *waiting);

void stop_waiting(struct waiting *waiting);

#endif
