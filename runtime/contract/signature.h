/* Ed25519, with keys and signatures in hex. */
#ifndef TENON_SIGNATURE_H
#define TENON_SIGNATURE_H

#include "tenon/contract.h"

#define TENON_SIGNATURE_ALGORITHM "ed25519"
#define TENON_PUBLIC_KEY_BYTES 32
#define TENON_SIGNATURE_BYTES 64

const char *tenon_public_key(const struct tenon_key *key);

bool tenon_sign(const struct tenon_key *key, struct tenon_string text,
                char signature[2 * TENON_SIGNATURE_BYTES + 1], struct tenon_error *error);

bool tenon_signature_holds(const char *public_key, const char *signature, struct tenon_string text);

#endif
