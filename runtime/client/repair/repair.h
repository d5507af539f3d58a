/* Decides whether a rejected answer is sent back, and words the order that goes with it. */
#ifndef TENON_CLIENT_REPAIR_H
#define TENON_CLIENT_REPAIR_H

#include "buffer.h"
#include "tenon/client.h"

struct tenon_repair {
    struct tenon_bytes candidate, correction; /* the next request's two further turns */
    size_t bytes_spent;
    bool lost_content; /* as tenon_mend found it for the last attempt */
};

/* How the call stands, since nothing here reads a clock or asks the caller. */
struct tenon_patience {
    uint64_t ms_left;
    bool cancelled, timed_out;
};

enum tenon_next_step {
    TENON_STEP_REPAIR,
    TENON_STEP_STOP,
    TENON_STEP_NO_MEMORY
};

/* Looks at the client's attempts so far. On a stop, says why. */
enum tenon_next_step tenon_plan_repair(struct tenon_repair *repair, const struct tenon_client *client,
                                       struct tenon_patience patience, enum tenon_repair_stop *stop);

void tenon_repair_free(struct tenon_repair *repair);

#endif
