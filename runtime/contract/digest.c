/* SHA-256. It needs no generated code, so the generator can be built with it alone. */
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "record.h"

#if OPENSSL_VERSION_MAJOR < 3
#error "tenon needs libcrypto from OpenSSL 3.0 or later"
#endif

/* Fetched once and kept, since looking it up takes as long as hashing a small record. */
static EVP_MD *sha256;

static void fetch_sha256(void)
{
    sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
}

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
    static CRYPTO_ONCE once = CRYPTO_ONCE_STATIC_INIT;
    unsigned char sum[SHA256_DIGEST_LENGTH];

    if (!CRYPTO_THREAD_run_once(&once, fetch_sha256) || !sha256 ||
        !EVP_Digest(bytes, size, sum, NULL, sha256, NULL))
        return false;
    tenon_hex(sum, sizeof sum, digest);
    return true;
}
