/* Mends a rejected answer with just the blamed values of its repair. */
#ifndef TENON_CLIENT_MERGE_H
#define TENON_CLIENT_MERGE_H

#include "buffer.h"

/* Zeroed, it is ready. */
struct tenon_merge {
    struct tenon_bytes text; /* compact JSON, in the route's dialect */
    bool is_reply;           /* it is what the reply says anyway */
    bool lost_content;       /* a fault stays, since the reply dropped or moved something valid with it */
};

/* Both payloads must have passed the syntax stage. False for lack of memory. */
bool tenon_merge(struct tenon_merge *merge, const struct tenon_receipt *answer,
                 const struct tenon_receipt *reply);

#endif
