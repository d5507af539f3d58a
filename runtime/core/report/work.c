#include "report/work.h"

#include <string.h>

#include "json/text.h"

/* How many slots in a row an entry may lie in. */
#define MEMO_WAYS 8

uint64_t tenon_work_budget(uint64_t size)
{
    uint64_t generous = 256 * size, capped = (UINT64_C(1) << 26) + 8 * size;

    return TENON_LEAST_WORK + (generous < capped ? generous : capped);
}

bool tenon_pay(struct tenon_work *work, size_t bytes)
{
    work->spent += bytes;
    if (work->spent >= work->budget && work->uncounted.data) {
        work->budget = tenon_work_budget(tenon_compact_size(work->uncounted.data, work->uncounted.size));
        work->uncounted.data = NULL;
    }
    return work->spent < work->budget;
}

bool tenon_start_memo(struct tenon_work *work, struct tenon_memory *memory, size_t size)
{
    size_t count = (TENON_MEMO_FIXED + size) / sizeof *work->memo;

    work->spent = 0;
    /* The margin is for what the memo forgets: whatever a first attempt can finish, the second must too. */
    work->budget = tenon_work_budget(size) * 3 / 2;
    work->memo = (struct tenon_memo_entry *)tenon_scratch(memory, count * sizeof *work->memo);
    work->memo_count = count;
    work->walk_end = work->payload_size = size;
    return work->memo && memset(work->memo, 0, count * sizeof *work->memo);
}

static uint64_t memo_entry_worth(const struct tenon_work *work, const struct tenon_memo_entry *entry)
{
    return entry->position > work->payload_size && entry->position <= work->walk_start ? 0 : entry->cost;
}

/* The entry itself, else the one that is least worth keeping. */
static struct tenon_memo_entry *memo_slot(const struct tenon_work *work, uint64_t position, uint32_t type)
{
    uint64_t hash = (position * UINT64_C(0x9e3779b97f4a7c15) + type) * UINT64_C(0xd6e8feb86659fd93);
    struct tenon_memo_entry *first = &work->memo[(hash >> 32) * (work->memo_count - MEMO_WAYS) >> 32];
    struct tenon_memo_entry *slot = first;

    for (struct tenon_memo_entry *entry = first; entry < first + MEMO_WAYS; entry++) {
        if (entry->position == position + 1 && entry->type == type)
            return entry;
        if (memo_entry_worth(work, entry) < memo_entry_worth(work, slot))
            slot = entry;
    }
    return slot;
}

bool tenon_recall(const struct tenon_work *work, uint64_t position, uint32_t type, uint32_t *finding)
{
    const struct tenon_memo_entry *entry = memo_slot(work, position, type);

    *finding = entry->finding;
    return entry->position == position + 1 && entry->type == type;
}

void tenon_remember(const struct tenon_work *work, uint64_t position, uint32_t type, uint32_t finding,
                    uint64_t cost)
{
    struct tenon_memo_entry entry = {position + 1, type, finding, cost};

    *memo_slot(work, position, type) = entry;
}
