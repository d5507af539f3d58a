/* A call of one of a list's tools, by its name. */
#ifndef TENON_GEN_CALL_H
#define TENON_GEN_CALL_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_callee {
    const char *name;
    const struct tenon_definition *definition; /* of its arguments */
};

/* What NAME_call_parse forwards to. *tag becomes 1 + the callee's index if the call is accepted, else 0. */
TENON_NODISCARD enum tenon_status tenon_parse_call(const struct tenon_callee *callees, size_t count,
                                                   struct tenon_parser *parser, const char *name,
                                                   const char *json, size_t size, void *out, size_t *tag);

#ifdef __cplusplus
}
#endif

#endif
