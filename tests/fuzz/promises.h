/* What holds after any parse, for any definition. */
#ifndef FUZZ_PROMISES_H
#define FUZZ_PROMISES_H

#include "fuzz.h"
#include "tenon/gen/descriptor.h"

struct verdict {
    enum tenon_status status;
    const char *portrait; /* of the status, with the violations or the value */
    const char *written;  /* NULL unless it was accepted */
    size_t used;
    size_t count; /* of the violations */
    bool has_more;

    /* If it was rejected: the first violation's, and the messages of them all. */
    enum tenon_stage stage;
    const char *code, *path, *messages;
};

/*
 * Parses by the engine alone, by the fast lane on another kernel, and with too little memory, and then writes
 * and parses again. Aborts unless they all agree. The options are a parser's settable fields.
 */
struct verdict check_promises(struct arena *arena, const struct tenon_definition *definition,
                              const struct tenon_parser *options, struct tenon_string json, uint64_t random);

#endif
