/* The portable kernel, which works on eight bytes in a word, and the choice among kernels. */
#include "json/scan_kernel.h"

static uint64_t portable_copy_block(const char *from, char *to, void *all_bytes)
{
    uint64_t marks = 0;

    for (int offset = 0; offset < 64; offset += 8) {
        uint64_t word = tenon_word_at(from + offset), low = word & ~TENON_HIGH_BITS;
        /* Flipping bit 1 puts the quote just after the control bytes. Each sum carries into a plain byte's
         * top. */
        uint64_t plain = ((low ^ TENON_EACH_BYTE(2)) + TENON_EACH_BYTE(0x80 - 0x21)) &
                         ((low ^ TENON_EACH_BYTE('\\')) + TENON_EACH_BYTE(0x7f));

        marks |= (~(plain | word) & TENON_HIGH_BITS) * UINT64_C(0x0002040810204081) >> 56 << offset;
        *(uint64_t *)all_bytes |= word;
        memmove(to + offset, from + offset, 8);
    }
    return marks;
}

/* A build for size takes a byte at a time. */
static bool smallest_scan(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    memset(bitmap, 0xff, TENON_SCAN_BITMAP_SIZE(size));
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)(copy[i] = input[i]);

        if (byte >= ' ' && byte != '"' && byte != '\\')
            bitmap[i / 8] &= (unsigned char)~(1u << i % 8);
    }
    memset(copy + size, 0, TENON_SCAN_COPY_SIZE(size) - size);
    return tenon_utf8_valid_size(copy, size) == size;
}

static bool portable_scan(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    uint64_t all_bytes = 0;

    if (!TENON_FOR_SPEED)
        return smallest_scan(input, size, copy, bitmap);
    tenon_copy_blocks(portable_copy_block, input, size, copy, bitmap, &all_bytes);
    return !(all_bytes & TENON_HIGH_BITS) || tenon_utf8_valid_size(copy, size) == size;
}

typedef bool kernel_function(const char *input, size_t size, char *copy, unsigned char *bitmap);

/* NULL if this build or this processor lacks it. */
static inline kernel_function *kernel_find(enum tenon_kernel kernel)
{
#ifdef TENON_HAS_AVX
    if (kernel == TENON_KERNEL_AVX2 && __builtin_cpu_supports("avx2"))
        return tenon_scan_avx2;
    /* The kernel needs no VBMI2, but processors without it slow their clocks for 512-bit work. */
    if (kernel == TENON_KERNEL_AVX512 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vbmi2"))
        return tenon_scan_avx512;
#endif
#ifdef TENON_HAS_SSE2
    if (kernel == TENON_KERNEL_SSE2)
        return tenon_scan_sse2;
#endif
#ifdef TENON_HAS_NEON
    if (kernel == TENON_KERNEL_NEON)
        return tenon_scan_neon;
#endif
    return kernel == TENON_KERNEL_PORTABLE ? portable_scan : NULL;
}

bool tenon_scan(enum tenon_kernel kernel, const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    kernel_function *scan = kernel_find(kernel);

    return (scan ? scan : portable_scan)(input, size, copy, bitmap);
}

bool tenon_kernel_available(enum tenon_kernel kernel)
{
    return kernel_find(kernel) != NULL;
}

enum tenon_kernel tenon_fastest_kernel(void)
{
    int kernel = TENON_KERNEL_COUNT - 1;

    while (!kernel_find((enum tenon_kernel)kernel))
        kernel--;
    return (enum tenon_kernel)kernel;
}
