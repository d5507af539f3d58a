#include <string.h>

#include "tenon/gen/descriptor.h"
#include "tenon/gen/scan.h"

void tenon_parser_init(struct tenon_parser *parser, void *memory, size_t size)
{
    memset(parser, 0, sizeof *parser);
    parser->kernel = tenon_fastest_kernel();
    parser->memory = (unsigned char *)memory;
    parser->capacity = memory ? size : 0;
}

const char *tenon_status_name(enum tenon_status status)
{
    static const char *const names[] = {"accepted",       "rejected",  "out_of_memory", "misuse", "refused",
                                        "provider_error", "no_output", "cancelled",     "called"};

    return (size_t)status < sizeof names / sizeof *names ? names[status] : "unknown";
}

const char *tenon_stage_name(enum tenon_stage stage)
{
    static const char *const names[] = {"unknown",   "envelope",  "syntax",
                                        "structure", "semantics", "evidence"};

    return names[(size_t)stage < sizeof names / sizeof *names ? (size_t)stage : 0];
}

static uint64_t saturating_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

size_t tenon_memory_bound(const struct tenon_definition *definition, size_t size)
{
    const struct tenon_memory_needs *needs = &definition->memory;
    /* A larger payload is refused unread. */
    uint64_t read = size < definition->max_output_bytes ? size : definition->max_output_bytes, total;

    if (read > UINT64_MAX / 2 || (read && needs->per_byte > UINT64_MAX / read))
        return SIZE_MAX;
    total = saturating_sum(needs->fixed, needs->per_byte * read);
    if (needs->most && total > needs->most)
        total = needs->most;
    total = saturating_sum(TENON_MEMORY_FOR(read, 0), total);
    return total == (size_t)total ? (size_t)total : SIZE_MAX;
}
