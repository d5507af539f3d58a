/* Turns a stored value into JSON. Once the buffer is full it goes on counting and checking. */
#ifndef TENON_VALUE_WRITE_H
#define TENON_VALUE_WRITE_H

#include "tenon/gen/write.h"

enum tenon_write_status tenon_run_writer(struct tenon_writer *writer, tenon_part_writer *write,
                                         const struct tenon_type *type, const void *value, char *buffer,
                                         size_t capacity, size_t *size);

#endif
