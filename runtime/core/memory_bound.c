#include "report/report.h"

static uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* The size is below 2^63. */
static uint64_t height_of(struct tenon_memory_line line, uint64_t size)
{
    return size && line.per_byte > UINT64_MAX / size ? UINT64_MAX
                                                     : saturating_sum(line.fixed, line.per_byte * size);
}

size_t tenon_memory_bound(const struct tenon_definition *definition, size_t size)
{
    const struct tenon_memory_needs *needs = &definition->memory;
    /* A larger payload is refused unread. */
    uint64_t read = size < definition->max_output_bytes ? size : definition->max_output_bytes;
    struct tenon_memory_line work = {0, needs->work_per_byte};
    struct tenon_memory_line second_attempt = {TENON_MEMO_FIXED + 2 * TENON_ALIGNMENT,
                                               2}; /* a compact text, and the memo */

    if (read > UINT64_MAX / 2)
        return SIZE_MAX;

    uint64_t by_text = height_of(needs->by_text, read), by_schema = height_of(needs->by_schema, read);
    uint64_t total = saturating_sum(TENON_MEMORY_FOR(read, TENON_ROOM_FOR_VIOLATIONS),
                                    by_text < by_schema ? by_text : by_schema);

    if (height_of(work, read) >= TENON_LEAST_WORK)
        total = saturating_sum(total, height_of(second_attempt, read));
    return total == (size_t)total ? (size_t)total : SIZE_MAX;
}
