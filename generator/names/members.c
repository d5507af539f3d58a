/* The names within a struct: members or a tuple's items, their flags, and the list of entries. */
#include "names/passes.h"
#include "names/scope.h"
#include "names/spelling.h"

/* A member's claims. Only a titled item has a second one: its position. */
struct entrant {
    struct member *member;
    struct claim claim, fallback;
};

static struct entrant enter_member(const struct namer *namer, struct member *member)
{
    const char *words = is_plain_identifier(member->key) && member->key.size <= LONGEST_NAME
                            ? arena_copy(namer->arena, member->key.data, member->key.size)
                            : spell_keeping_case(namer->arena, member->key);
    struct claim claim = {.owner = member,
                          .name = as_member_name(namer->arena, words, namer->macro_prefix),
                          .hash = hash_spelling(member->key)};

    return (struct entrant){member, claim, claim};
}

static struct entrant enter_item(const struct namer *namer, struct member *item, size_t index)
{
    const char *title = title_as_name(namer->arena, item->annotations.title);
    const char *position = arena_printf(namer->arena, "item_%zu", index);
    struct claim claim = {.owner = item, .name = position, .hash = hash_spelling(string_of(position))};
    struct entrant entrant = {item, claim, claim};

    if (title)
        entrant.claim.name = as_member_name(namer->arena, title, namer->macro_prefix);
    return entrant;
}

static struct claim presence_claim(struct arena *arena, const struct member *member, struct claim claim)
{
    claim.owner = &member->c_flag;
    claim.name = arena_printf(arena, "has_%s", claim.name);
    return claim;
}

static struct claim null_claim(struct arena *arena, const struct member *member, struct claim claim)
{
    claim.owner = &member->c_null_flag;
    claim.name = arena_printf(arena, "%s_is_null", claim.name);
    return claim;
}

static void stake_flags(struct scope *scope, const struct member *member, struct claim claim)
{
    if (member_has_flag(member))
        stake(scope, presence_claim(scope->arena, member, claim));
    if (member_has_null_flag(member))
        stake(scope, null_claim(scope->arena, member, claim));
}

static void stake_with_flags(struct scope *scope, const struct member *member, struct claim claim)
{
    stake(scope, claim);
    stake_flags(scope, member, claim);
    if (is_reserved_word(scope->reserved, claim.name)) {
        claim.name = arena_printf(scope->arena, "%s_", claim.name);
        stake_flags(scope, member, claim);
    }
}

static void stake_entrant(const struct namer *namer, struct scope *scope, struct entrant entrant)
{
    struct member *member = entrant.member;
    const struct node *choice = member->annotations.c_name;

    if (choice) {
        member->c_name = entrant.claim.name =
            take_chosen_member(namer->diagnostics, scope, choice, namer->macro_prefix);
        stake_flags(scope, member, entrant.claim);
        return;
    }
    stake_with_flags(scope, member, entrant.claim);
    if (entrant.fallback.name != entrant.claim.name)
        stake_with_flags(scope, member, entrant.fallback);
}

static void settle_entrant(struct scope *scope, struct entrant entrant)
{
    struct member *member = entrant.member;
    struct claim claim = is_uncontested(scope, entrant.claim) ? entrant.claim : entrant.fallback;

    if (!member->annotations.c_name)
        member->c_name = settle(scope, claim);
    claim.name = member->c_name;
    if (member_has_flag(member))
        member->c_flag = settle(scope, presence_claim(scope->arena, member, claim));
    if (member_has_null_flag(member))
        member->c_null_flag = settle(scope, null_claim(scope->arena, member, claim));
}

void name_members(const struct namer *namer, struct type *type)
{
    struct arena scratch = arena_beside(namer->scratch);
    struct scope scope = {.arena = &scratch, .lasting = namer->arena, .reserved = namer->reserved};
    member_list *members = type->kind == TYPE_TUPLE ? &type->array.prefix : &type->object.members;
    struct entrant *entrants = NEW_ARRAY(&scratch, struct entrant, members->count);
    struct claim entries = {.owner = type, .name = members->count ? "other_members" : "items"};

    if (type->kind == TYPE_TUPLE)
        seize(&scope, (struct claim){.name = "rest"});
    if (type->object.entry_value)
        stake(&scope, entries);
    for (size_t i = 0; i < members->count; i++) {
        entrants[i] = type->kind == TYPE_TUPLE ? enter_item(namer, &members->items[i], i)
                                               : enter_member(namer, &members->items[i]);
        stake_entrant(namer, &scope, entrants[i]);
    }
    for (size_t i = 0; i < members->count; i++)
        settle_entrant(&scope, entrants[i]);
    if (type->object.entry_value)
        type->object.c_entries = settle(&scope, entries);
    arena_free(&scratch);
}
