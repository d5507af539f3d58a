/* The NEON kernel, for little-endian AArch64. */
#include "json/scan_kernel.h"

#ifdef TENON_HAS_NEON
#include <arm_neon.h>

static inline uint8x16_t neon_load(const char *bytes)
{
    return vld1q_u8((const uint8_t *)bytes);
}

/* Leaves each marked byte as its bit of the bitmap, ready to be summed. */
static inline uint8x16_t neon_copy(uint8x16_t bytes, char *to)
{
    uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    /* Flipping bit 1 puts the quote just after the control bytes. */
    uint8x16_t low = vcleq_u8(veorq_u8(bytes, vdupq_n_u8(2)), vdupq_n_u8(0x20));

    vst1q_u8((uint8_t *)to, bytes);
    return vandq_u8(vorrq_u8(low, vceqq_u8(bytes, vdupq_n_u8('\\'))), weights);
}

static inline uint64_t neon_copy_block(const char *from, char *to, void *all_bytes)
{
    uint8x16_t a = neon_load(from), b = neon_load(from + 16), c = neon_load(from + 32),
               d = neon_load(from + 48);
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(neon_copy(a, to), neon_copy(b, to + 16)),
                                vpaddq_u8(neon_copy(c, to + 32), neon_copy(d, to + 48)));
    uint8x16_t *all = (uint8x16_t *)all_bytes;

    *all = vorrq_u8(*all, vorrq_u8(vorrq_u8(a, b), vorrq_u8(c, d)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}

static inline uint8x16_t neon_look_up(int table, uint8x16_t halves)
{
    return vqtbl1q_u8(vld1q_u8(tenon_utf8_faults[table]), halves);
}

static inline uint8x16_t neon_faults(const char *window)
{
    uint8x16_t before = neon_load(window + 2);
    uint8x16_t faults = vandq_u8(
        vandq_u8(neon_look_up(0, vshrq_n_u8(before, 4)), neon_look_up(1, vandq_u8(before, vdupq_n_u8(0x0f)))),
        neon_look_up(2, vshrq_n_u8(neon_load(window + 3), 4)));
    uint8x16_t expected = vorrq_u8(vcgeq_u8(neon_load(window), vdupq_n_u8(0xf0)),
                                   vcgeq_u8(neon_load(window + 1), vdupq_n_u8(0xe0)));

    return veorq_u8(faults, vandq_u8(expected, vdupq_n_u8(0x80)));
}

static inline bool neon_is_past_ascii(const char *window)
{
    uint8x16_t any = neon_load(window);

    for (int offset = 0; offset < 64; offset += 16)
        any = vorrq_u8(any, neon_load(window + 3 + offset));
    return vmaxvq_u8(any) >= 0x80;
}

static inline bool neon_is_utf8(const char *window)
{
    uint8x16_t faults = vdupq_n_u8(0);

    for (int offset = 0; offset < 64; offset += 16)
        faults = vorrq_u8(faults, neon_faults(window + offset));
    return vmaxvq_u8(faults) == 0;
}

bool tenon_scan_neon(const char *input, size_t size, char *copy, unsigned char *bitmap)
{
    uint8x16_t all_bytes = vdupq_n_u8(0);

    tenon_copy_blocks(neon_copy_block, input, size, copy, bitmap, &all_bytes);
    return vmaxvq_u8(all_bytes) < 0x80 || tenon_check_blocks(neon_is_past_ascii, neon_is_utf8, copy, size);
}
#endif
