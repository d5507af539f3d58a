/*
 * The two passes of tenon_scan, written once. A kernel supplies what happens to one block of 64 bytes, and
 * the compiler folds that into these loops.
 */
#ifndef TENON_SCAN_KERNEL_H
#define TENON_SCAN_KERNEL_H

#include "tenon/gen/read.h"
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

/* Copies a block, which may be onto itself, and returns its bitmap. It ORs the bytes into the kernel's own.
 */
typedef uint64_t tenon_block_copier(const char *from, char *to, void *all_bytes);

/* A window is a block and the three bytes before it. */
typedef bool tenon_window_test(const char *window);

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

TENON_SCAN_INLINE void tenon_copy_whole_blocks(tenon_block_copier *copy_block, const char *input, size_t size,
                                               char *copy, unsigned char *bitmap, void *all_bytes)
{
    for (size_t i = 0; i < size / 64 * 8; i += 8)
        tenon_store_marks(bitmap + i, copy_block(input + 8 * i, copy + 8 * i, all_bytes));
}

/* Takes the marks of the block in which the text ends. */
TENON_SCAN_INLINE void tenon_end_bitmap(unsigned char *bitmap, size_t size, uint64_t marks)
{
    tenon_store_marks(bitmap + size / 64 * 8, marks | UINT64_MAX << size % 64);
    memset(bitmap + size / 64 * 8 + 8, 0xff, TENON_SCAN_BITMAP_SIZE(0) - 8);
}

TENON_SCAN_INLINE void tenon_copy_blocks(tenon_block_copier *copy_block, const char *input, size_t size,
                                         char *copy, unsigned char *bitmap, void *all_bytes)
{
    size_t whole = size / 64 * 64;
    uint64_t marks;

    tenon_copy_whole_blocks(copy_block, input, size, copy, bitmap, all_bytes);
    /* In halves, since compilers clear anything larger with a slow string instruction. */
    memset(copy + whole, 0, 64);
    memset(copy + whole + 64, 0, 64);
    if (whole > 0) {
        /* The last 64 bytes overlap what is done, so the tail needs no loop and nothing is read back. */
        marks = copy_block(input + size - 64, copy + size - 64, all_bytes) >> 1 >> (63 - size % 64);
    } else {
        if (size > 0)
            memcpy(copy, input, size);
        marks = copy_block(copy, copy, all_bytes);
    }
    tenon_end_bitmap(bitmap, size, marks);
}

/*
 * Whether the copy is UTF-8. The NULs after it expose a sequence that is cut short. No branch can foresee
 * which windows go past ASCII, so in each stretch of 64 those are first noted in a word, and then checked.
 */
TENON_SCAN_INLINE bool tenon_check_blocks(tenon_window_test *is_past_ascii, tenon_window_test *is_utf8,
                                          const char *copy, size_t size)
{
    bool valid = true;

    if ((copy[0] | copy[1] | copy[2]) & 0x80) {
        char start[3 + 64] = {0};

        memcpy(start + 3, copy, 64);
        valid = is_utf8(start);
    }
    for (size_t left = (size + 63) / 64, count; left > 0; left -= count, copy += 64 * count) {
        uint64_t noted = 0;

        count = left < 64 ? left : 64;
        for (size_t i = count; i-- > 0;)
            noted += noted + is_past_ascii(copy + 64 * i);
        for (; noted; noted &= noted - 1)
            valid &= is_utf8(copy + 64 * tenon_lowest_bit(noted));
    }
    return valid;
}

#endif
