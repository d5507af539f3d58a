/* Writes what holds no other value, and asks the writer's judge about all that is not plainly right. */
#ifndef TENON_VALUE_WRITE_SCALAR_H
#define TENON_VALUE_WRITE_SCALAR_H

#include "tenon/gen/write.h"
#include "value/constraints.h"
#include "value/value.h"

TENON_INLINE bool tenon_may_write(struct tenon_writer *writer, char *at, struct tenon_value value,
                                  bool is_plain)
{
    return TENON_LIKELY(is_plain) || !writer->suits || writer->suits(writer, value.type, value.bytes, at);
}

/* A number, a boolean, null or raw JSON. */
tenon_part_writer tenon_write_scalar;

#endif
