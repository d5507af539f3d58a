#include "memo.h"

#include <stdlib.h>

#define FIRST_CAPACITY 64

/* The entry, or the empty one where it belongs. */
static struct memo_entry *slot_for(const struct memo *memo, const void *subject, uint32_t variant)
{
    size_t at = (size_t)(((uintptr_t)subject + variant) * UINT64_C(0x9e3779b97f4a7c15) >> 32);

    for (;; at++) {
        struct memo_entry *entry = &memo->entries[at & (memo->capacity - 1)];

        if (!entry->subject || (entry->subject == subject && entry->variant == variant))
            return entry;
    }
}

const struct memo_entry *tenon_look_up(const struct memo *memo, const void *subject, uint32_t variant)
{
    const struct memo_entry *entry = memo->count ? slot_for(memo, subject, variant) : NULL;

    return entry && entry->subject ? entry : NULL;
}

static bool enlarge(struct memo *memo)
{
    struct memo larger = {NULL, memo->count, memo->capacity ? 2 * memo->capacity : FIRST_CAPACITY};

    if (!(larger.entries = calloc(larger.capacity, sizeof *larger.entries)))
        return false;
    for (size_t i = 0; i < memo->capacity; i++)
        if (memo->entries[i].subject)
            *slot_for(&larger, memo->entries[i].subject, memo->entries[i].variant) = memo->entries[i];
    free(memo->entries);
    *memo = larger;
    return true;
}

bool tenon_memorize(struct memo *memo, struct memo_entry entry)
{
    if (2 * memo->count >= memo->capacity && !enlarge(memo)) {
        free(entry.block);
        return false;
    }
    *slot_for(memo, entry.subject, entry.variant) = entry;
    memo->count++;
    return true;
}

void tenon_free_memo(struct memo *memo)
{
    for (size_t i = 0; i < memo->capacity; i++)
        free(memo->entries[i].block);
    free(memo->entries);
}
