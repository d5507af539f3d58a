/* Reads and writes the parts of a value whose C type only a descriptor knows. */
#ifndef TENON_STORED_H
#define TENON_STORED_H

#include "tenon/gen/descriptor.h"
#include "tenon/gen/read.h"

/* An integer, enum or tag of 1, 2, 4 or 8 bytes. tenon_store_integer writes one. */
uint64_t tenon_load_unsigned(const void *place, size_t size);
int64_t tenon_load_signed(const void *place, size_t size);

#endif
