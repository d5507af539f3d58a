/* While a command waits for a model: a line of progress on a terminal, and Ctrl-C as a cancellation. */
#ifndef GENERATOR_WAITING_H
#define GENERATOR_WAITING_H

#include <signal.h>

#include "tenon/client.h"

struct waiting {
    sigset_t interrupt, mask_before;
    bool on_terminal, has_shown;
};

void start_waiting(struct waiting *waiting, struct tenon_client *client);

/* Takes the line of progress off the terminal, until there is more to wait for. */
void hide_waiting(struct waiting *waiting);

/* True once for each Ctrl-C. */
bool was_interrupted(struct waiting *waiting);

void stop_waiting(struct waiting *waiting);

#endif
