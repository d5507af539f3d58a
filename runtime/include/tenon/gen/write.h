/* What NAME_write forwards to. */
#ifndef TENON_WRITE_H
#define TENON_WRITE_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* tenon_write, for a value that no parser has checked. */
TENON_NODISCARD enum tenon_write_status tenon_write_checked(const struct tenon_definition *definition,
                                                            const void *value, char *buffer, size_t capacity,
                                                            size_t *size);

#ifdef __cplusplus
}
#endif

#endif
