/* Turns a stored value into JSON. Once the buffer is full it goes on counting and checking. */
#ifndef TENON_VALUE_WRITE_H
#define TENON_VALUE_WRITE_H

#include "value/output.h"
#include "value/value.h"

struct tenon_writer {
    unsigned indent;
    uint32_t max_depth;

    /*
     * NULL, or the judge of each value that is not plainly within its bounds, lengths and counts, or that has
     * any other constraint. A string is by then known to be UTF-8. A container is yet to be written, and its
     * judge may use the room from the cursor on.
     */
    bool (*suits)(struct tenon_writer *writer, const struct tenon_type *type, const unsigned char *bytes,
                  char *at);
    size_t plain_text_bytes; /* it is also asked about any longer string */

    struct tenon_output out;
};

enum tenon_write_status tenon_run_writer(struct tenon_writer *writer, const struct tenon_type *type,
                                         const void *value, char *buffer, size_t capacity, size_t *size);

#endif
