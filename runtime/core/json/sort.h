/* Sorting and searching without the heap, which libc's qsort may use. */
#ifndef TENON_SORT_H
#define TENON_SORT_H

#include <string.h>

#include "tenon/gen/read.h"

/* In place, in n log n steps whatever the input. Not stable. */
void tenon_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *a, const void *b, void *context), void *context);

/* Most keys are short enough to compare without a call. */
static inline bool tenon_same_bytes(const char *a, const char *b, size_t size)
{
    if (!TENON_FOR_SPEED || size > 16)
        return !size || memcmp(a, b, size) == 0;
    if (size >= 8)
        return memcmp(a, b, 8) == 0 && memcmp(a + size - 8, b + size - 8, 8) == 0;
    if (size >= 4)
        return memcmp(a, b, 4) == 0 && memcmp(a + size - 4, b + size - 4, 4) == 0;
    return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
}

static inline bool tenon_same_string(struct tenon_string a, struct tenon_string b)
{
    return a.size == b.size && tenon_same_bytes(a.data, b.data, a.size);
}

/* By size and then by bytes, as the descriptors' tables are ordered. */
static inline int tenon_compare_strings(struct tenon_string a, struct tenon_string b)
{
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    if (!TENON_FOR_SPEED)
        return a.size ? memcmp(a.data, b.data, a.size) : 0;
    if (a.size && *a.data != *b.data)
        return (unsigned char)*a.data - (unsigned char)*b.data;
    return tenon_same_bytes(a.data, b.data, a.size) ? 0 : memcmp(a.data, b.data, a.size);
}

/* One of 64 bits, which is the same for equal strings and mostly not for others. */
static inline uint64_t tenon_bit_of(struct tenon_string string)
{
    size_t mixed =
        string.size ? (unsigned char)string.data[0] * 5u + (unsigned char)string.data[string.size - 1] : 0;

    return UINT64_C(1) << (mixed + 9 * string.size) % 64;
}

/* In the three that follow, every item starts with a struct tenon_string. */
void tenon_sort_strings(void *items, size_t count, size_t item_size);

/* The index of the item with that string, or count. Without an order, the items themselves are sorted. */
uint32_t tenon_search_strings(const void *items, const uint32_t *order, uint32_t count, size_t item_size,
                              struct tenon_string wanted);

/* A string that stands twice, or NULL. It reorders the items if there are more than TENON_FEW_STRINGS. */
const struct tenon_string *tenon_find_repeat(void *items, size_t count, size_t item_size);
#define TENON_FEW_STRINGS 128

#endif
