#include "digest.h"

void tenon_hex(const unsigned char *bytes, size_t size, char *text)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < size; i++) {
        *text++ = digits[bytes[i] >> 4];
        *text++ = digits[bytes[i] & 15];
    }
    *text = '\0';
}

bool tenon_hash(struct tenon_hasher *hasher, struct tenon_string text, char digest[TENON_SHA256_TEXT_SIZE])
{
    const EVP_MD *algorithm = hasher->context ? NULL : EVP_sha256(); /* NULL keeps the context's */
    unsigned char bytes[TENON_SHA256_TEXT_SIZE / 2];

    if (!hasher->context)
        hasher->context = EVP_MD_CTX_new();
    if (!hasher->context || !EVP_DigestInit_ex(hasher->context, algorithm, NULL) ||
        !EVP_DigestUpdate(hasher->context, text.data, text.size) ||
        !EVP_DigestFinal_ex(hasher->context, bytes, NULL))
        return false;
    tenon_hex(bytes, sizeof bytes, digest);
    return true;
}

void tenon_hasher_end(struct tenon_hasher *hasher)
{
    EVP_MD_CTX_free(hasher->context);
}

bool tenon_sha256(const void *bytes, size_t size, char digest[TENON_SHA256_TEXT_SIZE])
{
    struct tenon_hasher hasher = {0};
    bool hashed = tenon_hash(&hasher, (struct tenon_string){bytes, size}, digest);

    tenon_hasher_end(&hasher);
    return hashed;
}
