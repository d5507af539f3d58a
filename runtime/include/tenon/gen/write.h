/* The writer that checks no constraint. */
#ifndef TENON_WRITE_H
#define TENON_WRITE_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* tenon_write, with a line for each member and item, and so many spaces for each level. 0 is compact. */
TENON_NODISCARD enum tenon_write_status tenon_write_indented(const struct tenon_type *type, const void *value,
                                                             unsigned indent, char *buffer, size_t capacity,
                                                             size_t *size);

#ifdef __cplusplus
}
#endif

#endif
