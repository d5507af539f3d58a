/* Decides whether a rejected answer is sent back, and words the order that goes with it. */
#ifndef TENON_CLIENT_REPAIR_H
#define TENON_CLIENT_REPAIR_H

#include "ask/call.h"

struct tenon_repair {
    struct tenon_bytes candidate, correction; /* the next request's two further turns */
    size_t bytes_spent;
};

enum tenon_next_step {
    TENON_STEP_REPAIR,
    TENON_STEP_STOP,
    TENON_STEP_NO_MEMORY
};

/* Looks at the client's attempts so far. On a stop, says why. */
enum tenon_next_step tenon_plan_repair(struct tenon_repair *repair, struct tenon_call *call,
                                       enum tenon_repair_stop *stop);

void tenon_repair_free(struct tenon_repair *repair);

#endif
