/* All that a caller can read from a parsed value, as text, so that two values can be compared. */
#ifndef FUZZ_PORTRAIT_H
#define FUZZ_PORTRAIT_H

#include "fuzz.h"
#include "tenon/gen/descriptor.h"

/* Aborts unless every string, count, flag, tag and pointer is as docs/reference/limits.md promises. */
void add_portrait(struct text *portrait, const struct tenon_type *type, const void *value);

#endif
