/* What the generated enum conversions and map lookups forward to. */
#ifndef TENON_LOOKUP_H
#define TENON_LOOKUP_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NULL if the number is none of the enum's. */
const char *tenon_enum_to_text(const struct tenon_type *type, size_t value);

/* 0 if the text is NULL or none of the enum's. */
size_t tenon_enum_from_text(const struct tenon_type *type, const char *text);

/* The value of the object's entry that has the key, or NULL. */
const void *tenon_find_entry(const struct tenon_type *type, const void *object, const char *key);

/* Fills the index, which has room for a number for each entry, with those numbers in the order of their keys.
 */
void tenon_index_entries(const struct tenon_type *type, const void *object, uint32_t *index);

/* tenon_find_entry by bisection. */
const void *tenon_find_indexed_entry(const struct tenon_type *type, const void *object, const uint32_t *index,
                                     const char *key);

#ifdef __cplusplus
}
#endif

#endif
