/* Puts SIMDe's models in place of the intrinsics, so that the AVX-512 kernel's source runs on any x86-64. */
#ifndef TESTS_SIMULATED_IMMINTRIN_H
#define TESTS_SIMULATED_IMMINTRIN_H

#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe has no model of this one. */
#undef _mm512_maskz_loadu_epi8
static inline simde__m512i _mm512_maskz_loadu_epi8(uint64_t mask, const void *from)
{
    char bytes[64] = {0};

    for (int i = 0; i < 64; i++)
        if (mask >> i & 1)
            bytes[i] = ((const char *)from)[i];
    return simde_mm512_loadu_si512(bytes);
}

#define target(features) unused
#define __builtin_cpu_supports(feature) 1

#endif
