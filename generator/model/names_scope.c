#include "model/names_scope.h"

#include <string.h>

#include "model/names_reserved.h"
#include "model/names_spelling.h"

enum {
    MOST_SHORT_HASHES = 4 /* that are tried, before a suffix of twice the length */
};

bool try_claim(struct scope *scope, struct claim claim)
{
    const char *names[1 + COUNT_OF(claim.companions)] = {claim.name};
    size_t count = 1;

    for (size_t i = 0; i < COUNT_OF(claim.companions); i++)
        if (claim.companions[i].before)
            names[count++] = arena_printf(scope->arena, "%s%s%s", claim.companions[i].before, claim.name,
                                          claim.companions[i].after);
    for (size_t i = 0; i < count; i++)
        if (table_get(&scope->taken, names[i], strlen(names[i])) ||
            is_reserved_word(scope->reserved, names[i]))
            return false;
    for (size_t i = 0; i < count; i++)
        table_put(scope->arena, &scope->taken, names[i], strlen(names[i]), names[i]);
    return true;
}

/* Only equal spellings or equal hashes get here, and they go on from where the last one stopped. */
static const char *claim_with_further_hash(struct scope *scope, struct claim claim, uint32_t first_hash)
{
    const char *name = claim.name;
    uint32_t *hash = table_get(&scope->last_hashes, name, strlen(name));

    if (!hash) {
        hash = arena_copy(scope->arena, &first_hash, sizeof first_hash);
        table_put(scope->arena, &scope->last_hashes, name, strlen(name), hash);
    }
    for (unsigned tries = 1;; tries++) {
        *hash = *hash * 1664525u + 1013904223u;
        claim.name = with_hash(scope->arena, name, *hash);
        if (try_claim(scope, claim))
            return claim.name;
        if (tries % MOST_SHORT_HASHES == 0)
            name = claim.name;
    }
}

const char *claim_name(struct scope *scope, struct claim claim, struct tenon_string spelling)
{
    if (is_reserved_word(scope->reserved, claim.name))
        claim.name = arena_printf(scope->arena, "%s_", claim.name);
    if (try_claim(scope, claim))
        return claim.name;

    uint32_t hash = hash_spelling(spelling);

    claim.name = with_hash(scope->arena, claim.name, hash);
    return try_claim(scope, claim) ? claim.name : claim_with_further_hash(scope, claim, hash);
}
