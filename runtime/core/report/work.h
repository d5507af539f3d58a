/* What reading a payload again may cost, and the memo that spares a second attempt from repeating itself. */
#ifndef TENON_WORK_H
#define TENON_WORK_H

#include "tenon/gen/memory.h"

#define TENON_LEAST_WORK (UINT64_C(1) << 22)

struct tenon_memo_entry {
    uint64_t position; /* from 1; 0 in an empty entry */
    uint32_t type, finding;
    uint64_t cost; /* of finding it */
};

struct tenon_work {
    uint64_t spent, budget;        /* in bytes */
    struct tenon_string uncounted; /* the payload, until the budget has to follow its size */

    /* A cache. The payload has the first positions, and each text that is walked gets a range after those. */
    struct tenon_memo_entry *memo; /* NULL in the first attempt */
    size_t memo_count, payload_size;
    uint64_t walk_start, walk_end; /* of the latest walk; the entries of earlier ones are stale */
};

/* For a payload of that size. A large one gets less for each byte. */
uint64_t tenon_work_budget(uint64_t size);

/* False if the budget is spent. White space adds nothing to it. */
bool tenon_pay(struct tenon_work *work, size_t bytes);

/* Starts the second attempt, on a compact payload. False without memory. */
bool tenon_start_memo(struct tenon_work *work, struct tenon_memory *memory, size_t size);

/* These need a memo. A type is a number that is the same in every run. */
bool tenon_recall(const struct tenon_work *work, uint64_t position, uint32_t type, uint32_t *finding);
void tenon_remember(const struct tenon_work *work, uint64_t position, uint32_t type, uint32_t finding,
                    uint64_t cost);

#endif
