/* What has been worked out about a definition's descriptors, by their address and a variant. */
#ifndef TENON_MASK_MEMO_H
#define TENON_MASK_MEMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct memo_entry {
    const void *subject;
    uint32_t variant, number;
    void *block; /* from malloc, or NULL */
};

/* Starts as zeros. */
struct memo {
    struct memo_entry *entries;
    size_t count, capacity;
};

/* NULL if there is none. */
const struct memo_entry *tenon_look_up(const struct memo *memo, const void *subject, uint32_t variant);

/* Takes over the block. False without memory. */
bool tenon_memorize(struct memo *memo, struct memo_entry entry);

void tenon_free_memo(struct memo *memo);

#endif
