#include "tenon/gen/call.h"

#include <string.h>

static enum tenon_status refuse_call(struct tenon_parser *parser, const char *name)
{
    static const struct tenon_violation unknown = {TENON_STAGE_STRUCTURE,
                                                   "",
                                                   "unknown_tool",
                                                   "",
                                                   "expected the name of one of the tools",
                                                   TENON_NO_OFFSET,
                                                   0,
                                                   0};

    if (!parser)
        return TENON_MISUSE;
    parser->violations = name ? &unknown : NULL;
    parser->violation_count = name ? 1 : 0;
    parser->more_violations = false;
    parser->misuse = name ? NULL : "the tool's name is NULL";
    parser->hooks_release = NULL;
    return name ? TENON_REJECTED : TENON_MISUSE;
}

enum tenon_status tenon_parse_call(const struct tenon_callee *callees, size_t count,
                                   struct tenon_parser *parser, const char *name, const char *json,
                                   size_t size, void *out, size_t *tag)
{
    enum tenon_status status;
    size_t index = 0;

    *tag = 0;
    while (name && index < count && strcmp(callees[index].name, name) != 0)
        index++;
    if (!name || index == count)
        return refuse_call(parser, name);
    /* Callers and providers leave the arguments out when there are none. */
    status = tenon_parse(callees[index].definition, parser, size ? json : "{}", size ? size : 2, out);
    if (status == TENON_ACCEPTED)
        *tag = index + 1;
    return status;
}
