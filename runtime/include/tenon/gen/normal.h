/* The normal form of a JSON value: two values are equal in JSON Schema just if their normal forms are. */
#ifndef TENON_NORMAL_H
#define TENON_NORMAL_H

#include "tenon/gen/memory.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TENON_NORMAL_FIXED 64
#define TENON_NORMAL_PER_BYTE 6

/* Free memory that is always enough to normalise a text of that size. */
size_t tenon_normal_memory(size_t size);

/* Takes valid JSON, and puts its normal form, which is not text, at the low end. False without memory. */
bool tenon_normalize(struct tenon_memory *memory, const char *json, size_t size, struct tenon_string *normal);

#ifdef __cplusplus
}
#endif

#endif
