/* Puts SIMDe's models in place of the intrinsics, so that the AVX-512 kernel's source runs on any x86-64. */
#ifndef TESTS_SIMULATED_IMMINTRIN_H
#define TESTS_SIMULATED_IMMINTRIN_H

#pragma GCC system_header

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#define target(features) unused
#define __builtin_cpu_supports(feature) 1

#endif
