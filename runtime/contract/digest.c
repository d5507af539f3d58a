/*
 * These calls run the same code as EVP's, but allocate nothing and start no provider. Starting one takes half
 * of a short command's time, and looking it up for each record as long as hashing 500 bytes.
 */
#define OPENSSL_SUPPRESS_DEPRECATED
#include "digest.h"

#include <openssl/sha.h>

void tenon_hex(const unsigned char *bytes, size_t size, char *text)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < size; i++) {
        *text++ = digits[bytes[i] >> 4];
        *text++ = digits[bytes[i] & 15];
    }
    *text = '\0';
}

bool tenon_sha256(const void *bytes, size_t size, char digest[TENON_SHA256_TEXT_SIZE])
{
    unsigned char sum[SHA256_DIGEST_LENGTH];
    SHA256_CTX context;

    if (!SHA256_Init(&context) || !SHA256_Update(&context, bytes, size) || !SHA256_Final(sum, &context))
        return false;
    tenon_hex(sum, sizeof sum, digest);
    return true;
}
