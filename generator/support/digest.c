#include "support/digest.h"

#include "tenon/contract.h"

const char *sha256_of(struct arena *arena, struct tenon_string text)
{
    char *digest = NEW_ARRAY(arena, char, TENON_SHA256_TEXT_SIZE);

    if (!tenon_sha256(text.data, text.size, digest))
        exit_out_of_memory();
    return digest;
}
