/* Reads and writes the parts of a value whose C type only a descriptor knows. */
#ifndef TENON_STORED_H
#define TENON_STORED_H

#include "tenon/gen/descriptor.h"
#include "tenon/gen/read.h"

union tenon_sized_integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
};

/* An integer, enum or tag of 1, 2, 4 or 8 bytes. tenon_store_integer writes one. */
static inline uint64_t tenon_load_unsigned(const void *place, size_t size)
{
    union tenon_sized_integer value = {0};

    switch (size) {
    case 1:
        memcpy(&value, place, 1);
        return value.u8;
    case 2:
        memcpy(&value, place, 2);
        return value.u16;
    case 4:
        memcpy(&value, place, 4);
        return value.u32;
    default:
        memcpy(&value, place, 8);
        return value.u64;
    }
}

static inline int64_t tenon_load_signed(const void *place, size_t size)
{
    int64_t whole;

    if (size == sizeof whole)
        return *(int64_t *)memcpy(&whole, place, sizeof whole);

    int64_t sign = INT64_C(1) << (8 * size - 1);

    return ((int64_t)tenon_load_unsigned(place, size) ^ sign) - sign;
}

#endif
