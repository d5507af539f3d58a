/* Counts each ask once, in the tally of its first attempt, whichever of its lines are left and in any order.
 */
#ifndef GENERATOR_ASKS_H
#define GENERATOR_ASKS_H

#include "tools/stats/tally.h"

struct first_attempt {
    uint64_t id;
    struct tally *tally;
};

struct last_attempt {
    struct first_attempt stand_in; /* for a first attempt that was torn, or rotated away */
    enum ending ending;
    const char *stop; /* of an ask that was not accepted */
};

/* Those with a repair, which another release of the model may have answered. Set arena and leave the rest
 * zero. */
struct asks {
    struct arena *arena;
    LIST(struct first_attempt) begun;
    LIST(struct last_attempt) ended;
};

void follow_ask(struct asks *asks, struct tally *tally, const struct tenon_log_line *line);

/* Call these once, after the last attempt: the first, and then the second for each tally before any merge. */
void close_asks(struct asks *asks);
void settle_endings(struct tally *tally);

#endif
