#include "names/scope.h"

#include <string.h>

#include "names/spelling.h"

static const char contested, taken;

static const void *owner_of(const struct scope *scope, const char *name)
{
    return table_get(&scope->owners, name, strlen(name));
}

/* Its name, and its companion's if it has one. */
struct spellings {
    const char *names[2];
    size_t count;
};

static struct spellings spellings_of(const struct scope *scope, struct claim claim)
{
    struct spellings spellings = {{claim.name}, 1};

    if (claim.companion)
        spellings.names[spellings.count++] = arena_printf(scope->arena, "%s%s", claim.name, claim.companion);
    return spellings;
}

static struct claim unreserved(const struct scope *scope, struct claim claim)
{
    if (is_reserved_word(scope->reserved, claim.name))
        claim.name = arena_printf(scope->arena, "%s_", claim.name);
    return claim;
}

struct claim suffixed(struct arena *arena, struct claim claim)
{
    claim.name = with_hash(arena, claim.name, claim.hash);
    return claim;
}

static void stake_plain(struct scope *scope, struct claim claim)
{
    struct spellings spellings = spellings_of(scope, claim);

    for (size_t i = 0; i < spellings.count; i++) {
        const char *name = spellings.names[i];
        const void *owner = owner_of(scope, name);

        if (owner != &taken && owner != claim.owner)
            table_put(scope->arena, &scope->owners, name, strlen(name), owner ? &contested : claim.owner);
    }
}

void stake(struct scope *scope, struct claim claim)
{
    stake_plain(scope, unreserved(scope, claim));
    stake_plain(scope, suffixed(scope->arena, claim));
}

static bool has_other_owner(const struct scope *scope, struct claim claim)
{
    struct spellings spellings = spellings_of(scope, claim);

    for (size_t i = 0; i < spellings.count; i++) {
        const void *owner = owner_of(scope, spellings.names[i]);

        if (owner && owner != claim.owner)
            return true;
    }
    return false;
}

bool is_uncontested(const struct scope *scope, struct claim claim)
{
    struct spellings spellings = spellings_of(scope, claim);

    for (size_t i = 0; i < spellings.count; i++)
        if (is_reserved_word(scope->reserved, spellings.names[i]))
            return false;
    return !has_other_owner(scope, claim);
}

bool seize(struct scope *scope, struct claim claim)
{
    struct spellings spellings = spellings_of(scope, claim);

    for (size_t i = 0; i < spellings.count; i++)
        if (owner_of(scope, spellings.names[i]) == &taken ||
            is_reserved_word(scope->reserved, spellings.names[i]))
            return false;
    for (size_t i = 0; i < spellings.count; i++)
        table_put(scope->arena, &scope->owners, spellings.names[i], strlen(spellings.names[i]), &taken);
    return true;
}

/*
 * Only twins, which nothing but their order tells apart, are numbered. No suffix leads out of a reserved
 * family such as M_..., but no library has a name with this hash.
 */
static struct claim last_resort(struct scope *scope, struct claim claim)
{
    const char *stem = with_long_hash(scope->arena, claim.name, claim.hash ^ claim.fingerprint);
    size_t *count = table_get(&scope->twins, stem, strlen(stem));

    if (!count)
        table_put(scope->arena, &scope->twins, stem, strlen(stem), count = NEW(scope->arena, size_t));
    do
        claim.name = ++*count == 1 ? stem : arena_printf(scope->arena, "%s_%zu", stem, *count);
    while (has_other_owner(scope, claim));
    return claim;
}

const char *settle(struct scope *scope, struct claim claim)
{
    struct claim result = unreserved(scope, claim);

    if (!is_uncontested(scope, result))
        result = suffixed(scope->arena, claim);
    if (!is_uncontested(scope, result))
        result = last_resort(scope, claim);
    seize(scope, result);
    return arena_copy(scope->lasting, result.name, strlen(result.name));
}
