/*
 * The two passes of tenon_scan, written once. A kernel supplies what happens to one block of 64 bytes, and
 * the compiler folds that into these loops.
 */
#ifndef TENON_SCAN_KERNEL_H
#define TENON_SCAN_KERNEL_H

#include "tenon/gen/scan.h"

#include <string.h>

#if defined(__GNUC__) && defined(__SSE2__)
#define TENON_HAS_SSE2
/* GCC misaligns wider vectors on Windows' stack, and Clang cannot always ask there what the processor has. */
#if !defined(_WIN32) && !defined(__CYGWIN__)
#define TENON_HAS_AVX
#endif
#elif defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define TENON_HAS_NEON
#endif

#ifdef __GNUC__
#define TENON_SCAN_INLINE static inline __attribute__((always_inline))
#else
#define TENON_SCAN_INLINE static inline
#endif

#define TENON_HIGH_BITS UINT64_C(0x8080808080808080)

/* Copies a block, which may be onto itself, and returns its bitmap. A high bit leaves *high non-zero. */
typedef uint64_t tenon_block_copier(const char *from, char *to, uint64_t *high);

/* Whether each byte of the block at window + 3 may follow the three before it in UTF-8. */
typedef bool tenon_block_checker(const char *window);

bool tenon_scan_sse2(const char *input, size_t size, char *copy, unsigned char *bitmap);
bool tenon_scan_avx2(const char *input, size_t size, char *copy, unsigned char *bitmap);
bool tenon_scan_avx512(const char *input, size_t size, char *copy, unsigned char *bitmap);
bool tenon_scan_neon(const char *input, size_t size, char *copy, unsigned char *bitmap);

/*
 * Keiser and Lemire's check of a pair of bytes: three tables, by the first byte's high and low half and the
 * second's high half, give the faults that each allows, and a fault that all three allow is real.
 *
 *   0x01 a lead without a continuation   0x08 past U+10FFFF         0x40 overlong in four, or past U+10FFFF
 *   0x02 a continuation after ASCII      0x10 a surrogate           0x80 two continuations, which is right
 *   0x04 overlong in three bytes         0x20 overlong in two            just where an earlier lead asks
 */
#if defined(TENON_HAS_AVX) || defined(TENON_HAS_NEON)
static const uint8_t tenon_utf8_faults[3][16] = {
    {0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x80, 0x80, 0x80, 0x80, 0x21, 0x01, 0x15, 0x49},
    {0xe7, 0xa3, 0x83, 0x83, 0x8b, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xcb, 0xdb, 0xcb, 0xcb},
    {0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0xe6, 0xae, 0xba, 0xba, 0x01, 0x01, 0x01, 0x01},
};
#endif

TENON_SCAN_INLINE void tenon_store_marks(unsigned char *bitmap, uint64_t marks)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(bitmap, &marks, sizeof marks);
#else
    for (int i = 0; i < 8; i++)
        bitmap[i] = (unsigned char)(marks >> 8 * i);
#endif
}

/* Returns whether any byte has its high bit set. */
TENON_SCAN_INLINE bool tenon_copy_blocks(tenon_block_copier *copy_block, const char *input, size_t size,
                                         char *copy, unsigned char *bitmap)
{
    size_t blocks = size / 64, rest = size % 64;
    uint64_t high = 0, marks;

    for (size_t i = 0; i < blocks; i++)
        tenon_store_marks(bitmap + 8 * i, copy_block(input + 64 * i, copy + 64 * i, &high));
    /* In halves, since compilers clear anything larger with a slow string instruction. */
    memset(copy + 64 * blocks, 0, 64);
    memset(copy + 64 * blocks + 64, 0, 64);
    if (blocks > 0) {
        /* The last 64 bytes overlap what is done, so the tail needs no loop and nothing is read back. */
        marks = copy_block(input + size - 64, copy + size - 64, &high) >> 1 >> (63 - rest);
    } else {
        if (size > 0)
            memcpy(copy, input, size);
        marks = copy_block(copy, copy, &high);
    }
    tenon_store_marks(bitmap + 8 * blocks, marks | UINT64_MAX << rest);
    tenon_store_marks(bitmap + 8 * blocks + 8, UINT64_MAX);
    return high != 0;
}

/* The NULs after the copy expose a sequence that is cut short. */
TENON_SCAN_INLINE bool tenon_check_blocks(tenon_block_checker *check_block, const char *copy, size_t size)
{
    bool valid = true;

    if ((copy[0] | copy[1] | copy[2]) & 0x80) {
        char start[3 + 64] = {0};

        memcpy(start + 3, copy, 64);
        valid = check_block(start);
    }
    for (size_t offset = 0; offset < size; offset += 64)
        valid &= check_block(copy + offset);
    return valid;
}

#endif
