/* Ed25519, with keys and signatures in hex. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/pem.h>

#include "record.h"

struct tenon_key {
    EVP_PKEY *key;
    char public_key[2 * TENON_PUBLIC_KEY_BYTES + 1];
};

static EVP_PKEY *read_pem(const char *pem, size_t size)
{
    char no_passphrase[] = ""; /* or libcrypto would ask on the terminal */
    BIO *input = size <= INT_MAX ? BIO_new_mem_buf(pem, (int)size) : NULL;
    EVP_PKEY *key;

    ERR_set_mark();
    key = input ? PEM_read_bio_PrivateKey(input, NULL, NULL, no_passphrase) : NULL;
    if (input && !key && BIO_reset(input) > 0)
        key = PEM_read_bio_PUBKEY(input, NULL, NULL, no_passphrase);
    ERR_pop_to_mark();
    BIO_free(input);
    return key;
}

struct tenon_key *tenon_key_read(const char *pem, size_t size, struct tenon_error *error)
{
    struct tenon_key *key = calloc(1, sizeof *key);
    unsigned char bytes[TENON_PUBLIC_KEY_BYTES];
    size_t count = sizeof bytes;

    if (key)
        key->key = read_pem(pem, size);
    if (key && key->key && EVP_PKEY_is_a(key->key, "ED25519") &&
        EVP_PKEY_get_raw_public_key(key->key, bytes, &count) == 1) {
        tenon_hex(bytes, sizeof bytes, key->public_key);
        return key;
    }
    tenon_key_free(key);
    tenon_fail(error,
               "not an unencrypted Ed25519 key in PEM; make one with: openssl genpkey -algorithm ed25519");
    return NULL;
}

void tenon_key_free(struct tenon_key *key)
{
    if (key)
        EVP_PKEY_free(key->key);
    free(key);
}

const char *tenon_public_key(const struct tenon_key *key)
{
    return key->public_key;
}

bool tenon_sign(const struct tenon_key *key, struct tenon_string text,
                char signature[2 * TENON_SIGNATURE_BYTES + 1], struct tenon_error *error)
{
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    unsigned char bytes[TENON_SIGNATURE_BYTES];
    size_t count = sizeof bytes;
    bool made = context && EVP_DigestSignInit(context, NULL, NULL, NULL, key->key) == 1 &&
                EVP_DigestSign(context, bytes, &count, (const unsigned char *)text.data, text.size) == 1;

    EVP_MD_CTX_free(context);
    if (made)
        tenon_hex(bytes, sizeof bytes, signature);
    return made || tenon_fail(error, "cannot sign with this key; signing needs the private one");
}

/* Only one spelling counts, so that no edit of a receipt goes unseen. */
static bool read_hex(const char *text, unsigned char *bytes, size_t size)
{
    return strspn(text, "0123456789abcdef") == 2 * size && text[2 * size] == '\0' &&
           OPENSSL_hexstr2buf_ex(bytes, size, NULL, text, '\0');
}

bool tenon_signature_holds(const char *public_key, const char *signature, struct tenon_string text)
{
    unsigned char key_bytes[TENON_PUBLIC_KEY_BYTES], bytes[TENON_SIGNATURE_BYTES];
    EVP_MD_CTX *context;
    EVP_PKEY *key;
    bool holds;

    if (!read_hex(public_key, key_bytes, sizeof key_bytes) || !read_hex(signature, bytes, sizeof bytes))
        return false;
    context = EVP_MD_CTX_new();
    key = EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, NULL, key_bytes, sizeof key_bytes);
    holds = context && key && EVP_DigestVerifyInit(context, NULL, NULL, NULL, key) == 1 &&
            EVP_DigestVerify(context, bytes, sizeof bytes, (const unsigned char *)text.data, text.size) == 1;
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(key);
    return holds;
}
