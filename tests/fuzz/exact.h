/* Decimal numbers of any size in libcrypto's integers: an oracle that shares no code with the runtime. */
#ifndef FUZZ_EXACT_H
#define FUZZ_EXACT_H

#include <openssl/bn.h>

#include "fuzz.h"

/* sign * digits * 10^exponent. The digits end in no zero. */
struct exact {
    int sign;
    const char *digits;
    BIGNUM *exponent;
};

/* The exponent lives as long as the pool. */
struct exact exact_of(struct arena *arena, BN_CTX *pool, const char *text);

/* -1, 0 or 1. */
int exact_compare(BN_CTX *pool, struct exact a, struct exact b);

bool exact_is_integer(struct exact number);
bool exact_is_multiple(BN_CTX *pool, struct exact number, struct exact divisor);

#endif
