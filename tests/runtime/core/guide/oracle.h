/* Holds a stream to the parser. Tests, the fuzzer and the check of the corpora all use it. */
#ifndef TESTS_GUIDE_ORACLE_H
#define TESTS_GUIDE_ORACLE_H

#include "support/text.h"
#include "tenon/gen/descriptor.h"

struct stream_findings {
    const char *failure; /* the promise that was broken, or NULL */
    bool is_accepted, has_stopped;
    size_t taken;                       /* of the bytes */
    size_t finished_count, piece_count; /* of the values that were compared with the final one */
};

/*
 * Streams the text by bytes with a listener, in random chunks with and without peeks, and in too little
 * memory, and follows it with a guide that backtracks. The options are a parser's settable fields.
 */
struct stream_findings check_stream(struct arena *arena, const struct tenon_definition *definition,
                                    const struct tenon_parser *options, struct tenon_string json,
                                    uint64_t *random);

#endif
