/*
 * In each block, every backslash is replaced by the byte that its escape stands for, and then the letters of
 * the escapes are squeezed out. No branch depends on where they stand.
 */
#include "json/escapes.h"

#include "json/scan_kernel.h"

#if TENON_FOR_SPEED && (defined(TENON_HAS_AVX) || defined(TENON_HAS_NEON))

#define ESCAPES_BLOCK TENON_ESCAPES_PADDING

/* By the low four bits of half the letter, rounded up. There is no room for \b, and '"' fills the gaps. */
static const char escape_letters[16] = {'"', '"', '"', 'f', '"', '"', '"',  'n',
                                        '/', 'r', 't', '"', '"', '"', '\\', '"'};
static const char escape_meanings[16] = {0, '"', 0, '\f', 0, 0, 0, '\n', '/', '\r', '\t', 0, 0, 0, '\\', 0};

/* For each set of eight bits, the places of those that are clear, a byte each. */
#define ESCAPES_KEEP(set, place, later) \
    ((set) >> (place)&1 ? 0 : (place)) | (later) << ((set) >> (place)&1 ? 0 : 8)
#define ESCAPES_KEEP_2(set, place, later) (ESCAPES_KEEP(set, place, (ESCAPES_KEEP(set, (place) + 1, later))))
#define ESCAPES_KEPT(set)  \
    ESCAPES_KEEP_2(set, 0, \
                   ESCAPES_KEEP_2(set, 2, ESCAPES_KEEP_2(set, 4, ESCAPES_KEEP_2(set, 6, UINT64_C(0)))))
#define ESCAPES_KEPT_4(set) \
    ESCAPES_KEPT(set), ESCAPES_KEPT((set) + 1), ESCAPES_KEPT((set) + 2), ESCAPES_KEPT((set) + 3)
#define ESCAPES_KEPT_16(set) \
    ESCAPES_KEPT_4(set), ESCAPES_KEPT_4((set) + 4), ESCAPES_KEPT_4((set) + 8), ESCAPES_KEPT_4((set) + 12)
#define ESCAPES_KEPT_64(set)                                                        \
    ESCAPES_KEPT_16(set), ESCAPES_KEPT_16((set) + 16), ESCAPES_KEPT_16((set) + 32), \
        ESCAPES_KEPT_16((set) + 48)

static const uint64_t kept_places[256] = {ESCAPES_KEPT_64(0), ESCAPES_KEPT_64(64), ESCAPES_KEPT_64(128),
                                          ESCAPES_KEPT_64(192)};

/* A bit for each byte of a block. */
struct escape_marks {
    uint32_t backslashes;
    uint32_t stops;         /* quotes and control bytes */
    uint32_t before_letter; /* the next byte is among escape_letters */
};

#ifdef TENON_HAS_AVX
#include <immintrin.h>

#define ESCAPES_TARGET __attribute__((target("avx2")))

bool tenon_takes_escapes(enum tenon_kernel kernel)
{
    return (kernel == TENON_KERNEL_AVX2 || kernel == TENON_KERNEL_AVX512) && __builtin_cpu_supports("avx2");
}

ESCAPES_TARGET static inline __m256i look_up_escapes(const char *table, __m256i rows)
{
    return _mm256_shuffle_epi8(
        _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)(const void *)table)), rows);
}

ESCAPES_TARGET static inline struct escape_marks translate_block(const char *at, char *translated)
{
    __m256i bytes = _mm256_loadu_si256((const __m256i *)(const void *)at);
    __m256i next = _mm256_loadu_si256((const __m256i *)(const void *)(at + 1));
    __m256i rows = _mm256_avg_epu8(next, _mm256_setzero_si256());
    __m256i backslashes = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\\'));
    __m256i stops =
        _mm256_subs_epu8(_mm256_set1_epi8((char)(0x80 + 0x20)), _mm256_xor_si256(bytes, _mm256_set1_epi8(2)));
    struct escape_marks marks = {
        (uint32_t)_mm256_movemask_epi8(backslashes), (uint32_t)_mm256_movemask_epi8(stops),
        (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(look_up_escapes(escape_letters, rows), next))};

    _mm256_storeu_si256((__m256i *)(void *)translated,
                        _mm256_blendv_epi8(bytes, look_up_escapes(escape_meanings, rows), backslashes));
    return marks;
}

ESCAPES_TARGET static inline void pick_from_eight(char *out, const char *eight, const uint64_t *places)
{
    _mm_storel_epi64((__m128i *)(void *)out,
                     _mm_shuffle_epi8(_mm_loadl_epi64((const __m128i *)(const void *)eight),
                                      _mm_loadl_epi64((const __m128i *)(const void *)places)));
}
#else
#include <arm_neon.h>

#define ESCAPES_TARGET

bool tenon_takes_escapes(enum tenon_kernel kernel)
{
    return kernel == TENON_KERNEL_NEON;
}

static inline uint32_t marks_of_lanes(uint8x16_t lanes)
{
    uint8x16_t bits = vandq_u8(lanes, vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201))));

    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
}

static inline struct escape_marks translate_block(const char *at, char *translated)
{
    const uint8x16_t letters = vld1q_u8((const uint8_t *)escape_letters);
    const uint8x16_t meanings = vld1q_u8((const uint8_t *)escape_meanings);
    struct escape_marks marks = {0, 0, 0};

    for (int i = 0; i < ESCAPES_BLOCK; i += 16) {
        uint8x16_t bytes = vld1q_u8((const uint8_t *)at + i), next = vld1q_u8((const uint8_t *)at + i + 1);
        uint8x16_t rows = vandq_u8(vrshrq_n_u8(next, 1), vdupq_n_u8(15));
        uint8x16_t backslashes = vceqq_u8(bytes, vdupq_n_u8('\\'));

        marks.backslashes |= marks_of_lanes(backslashes) << i;
        marks.stops |= marks_of_lanes(vcleq_u8(veorq_u8(bytes, vdupq_n_u8(2)), vdupq_n_u8(0x20))) << i;
        marks.before_letter |= marks_of_lanes(vceqq_u8(vqtbl1q_u8(letters, rows), next)) << i;
        vst1q_u8((uint8_t *)translated + i, vbslq_u8(backslashes, vqtbl1q_u8(meanings, rows), bytes));
    }
    return marks;
}

static inline void pick_from_eight(char *out, const char *eight, const uint64_t *places)
{
    vst1_u8((uint8_t *)out, vtbl1_u8(vld1_u8((const uint8_t *)eight), vcreate_u8(*places)));
}
#endif

/* Copies a block but for those bytes. It may spoil what follows them, up to the size of a block. */
ESCAPES_TARGET static inline void squeeze_block(char *out, const char *block, uint32_t dropped)
{
#pragma GCC unroll 4
    for (unsigned i = 0; i < ESCAPES_BLOCK; i += 8)
        pick_from_eight(out + i - __builtin_popcount(dropped & ((1u << i) - 1)), block + i,
                        &kept_places[dropped >> i & 0xff]);
}

/* Of backslashes in a row, every second one is the letter of an escape. A borrow finds where each row starts.
 */
static inline uint64_t starts_of_escapes(uint64_t backslashes)
{
    const uint64_t odd = TENON_EACH_BYTE(0xaa);

    return backslashes & (((backslashes << 1 | odd) - backslashes) ^ odd);
}

ESCAPES_TARGET char *tenon_take_escapes(char *at, char **decoded)
{
    char block[ESCAPES_BLOCK], rest[ESCAPES_BLOCK], *out = decoded ? *decoded : NULL;
    uint64_t letters = 0; /* the last may lie in the next block */
    uint32_t halts;

    for (;; at += ESCAPES_BLOCK, letters >>= ESCAPES_BLOCK) {
        struct escape_marks marks = translate_block(at, block);
        uint64_t starts = starts_of_escapes(marks.backslashes & ~letters);

        letters |= starts << 1;
        halts = (uint32_t)((starts & ~marks.before_letter) | (marks.stops & ~letters));
        if (halts)
            break;
        if (out) {
            squeeze_block(out, block, (uint32_t)letters);
            out += ESCAPES_BLOCK - __builtin_popcount((uint32_t)letters);
        }
    }
    at += tenon_lowest_bit(halts);
    if (out) {
        memcpy(rest, at, sizeof rest);
        squeeze_block(out, block, (uint32_t)letters);
        memcpy(at, rest, sizeof rest);
        *decoded = out + __builtin_popcount(~(uint32_t)letters & ~halts & (halts - 1));
    }
    return at;
}
#else
bool tenon_takes_escapes(enum tenon_kernel kernel)
{
    (void)kernel;
    return false;
}

char *tenon_take_escapes(char *at, char **decoded)
{
    (void)decoded;
    return at;
}
#endif
