/*
 * Where JSON is written. A piece is written without a test on each byte, once there is room for the largest.
 * Near the end of the caller's buffer, and past it, pieces go to a spare one and are moved or only counted.
 */
#ifndef TENON_GEN_OUTPUT_H
#define TENON_GEN_OUTPUT_H

#include "tenon/gen/read.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TENON_PIECE_BYTES 512

struct tenon_output {
    char *end;       /* of the buffer that the cursor is in */
    char *buffer;    /* the caller's */
    size_t capacity; /* without the byte for the NUL */
    size_t size;     /* of the text before the spare buffer, once that is in use */
    bool uses_spare;
    char spare[TENON_PIECE_BYTES];
};

/* Brings the size up to date, and goes on in the spare buffer. */
char *tenon_flush_output(struct tenon_output *out, char *at);

/* The size is at most TENON_PIECE_BYTES. */
TENON_INLINE char *tenon_make_room(struct tenon_output *out, char *at, size_t size)
{
    return TENON_LIKELY((size_t)(out->end - at) >= size) ? at : tenon_flush_output(out, at);
}

#ifdef __cplusplus
}
#endif

#endif
