/* Holds the writer that gen emits for a definition to the general one. */
#ifndef TESTS_LANE_WRITERS_H
#define TESTS_LANE_WRITERS_H

#include "tenon/gen/descriptor.h"

typedef enum tenon_write_status own_writer(const void *value, char *buffer, size_t capacity, size_t *size);

/* Defines write_NAME, which is NAME_write as an own_writer. */
#define OWN_WRITER(name)                                                                          \
    static enum tenon_write_status write_##name(const void *value, char *buffer, size_t capacity, \
                                                size_t *size)                                     \
    {                                                                                             \
        return name##_write(value, buffer, capacity, size);                                       \
    }

/* Whether both give the same status, size and text, in a buffer of the exact size and in one of any. */
bool writers_agree(const struct tenon_definition *definition, own_writer *write, const void *value,
                   uint64_t *random);

/* Changes one scalar, flag, tag or count of a parsed value, so that it may no longer be valid. */
void spoil_value(const struct tenon_type *type, void *value, uint64_t *random);

#endif
