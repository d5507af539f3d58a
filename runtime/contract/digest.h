/* SHA-256. It needs no generated code, so the generator can be built with it alone. */
#ifndef TENON_DIGEST_H
#define TENON_DIGEST_H

#include <openssl/evp.h>

#include "tenon/contract.h"

/* Setting up a context costs as much as a small digest, so a record's digests share one. Start it zeroed. */
struct tenon_hasher {
    EVP_MD_CTX *context;
};

bool tenon_hash(struct tenon_hasher *hasher, struct tenon_string text, char digest[TENON_SHA256_TEXT_SIZE]);
void tenon_hasher_end(struct tenon_hasher *hasher);

/* Lower case, and a NUL. */
void tenon_hex(const unsigned char *bytes, size_t size, char *text);

#endif
