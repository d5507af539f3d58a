/* Decides whether a rejected answer is sent back, and words the order that goes with it. */
#ifndef TENON_CLIENT_REPAIR_H
#define TENON_CLIENT_REPAIR_H

#include "buffer.h"
#include "tenon/client.h"

/* Zeroed, it is ready. */
struct tenon_repair {
    const struct tenon_receipt *rejected;     /* the answer that is being repaired, or NULL */
    struct tenon_bytes candidate, correction; /* the next request's two further turns */
    size_t count, bytes_spent;                /* of the repairs that have been asked for */
    bool lost_content;                        /* as tenon_mend found it for the last attempt */
};

/* How the question stands, since nothing here reads a clock or asks the caller. */
struct tenon_patience {
    uint64_t ms_left;
    bool cancelled, timed_out;
};

enum tenon_repair_plan {
    TENON_PLAN_REPAIR,
    TENON_PLAN_STOP,
    TENON_PLAN_NO_MEMORY
};

/* The receipt must live as long as the repair. On a stop, says why. */
enum tenon_repair_plan tenon_plan_repair(struct tenon_repair *repair, const struct tenon_client *client,
                                         const struct tenon_receipt *last, struct tenon_patience patience,
                                         enum tenon_repair_stop *stop);

/* Appends the result of a call whose arguments were rejected. */
void tenon_word_rejected_call(struct tenon_bytes *out, const struct tenon_receipt *receipt);

void tenon_repair_free(struct tenon_repair *repair);

#endif
