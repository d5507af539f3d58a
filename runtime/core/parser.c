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
