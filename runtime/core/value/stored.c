#include "value/stored.h"

#include <string.h>

union sized_integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
};

uint64_t tenon_load_unsigned(const void *place, size_t size)
{
    union sized_integer value = {0};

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

int64_t tenon_load_signed(const void *place, size_t size)
{
    uint64_t bits = tenon_load_unsigned(place, size), sign = UINT64_C(1) << (8 * size - 1);

    return bits & sign ? -(int64_t)(~bits & (sign - 1)) - 1 : (int64_t)bits;
}
