/* The names within a struct: members, a tuple's items, a union's branches and the list of entries. */
#include <string.h>

#include "model/names_passes.h"
#include "model/names_reserved.h"
#include "model/names_spelling.h"

static bool starts_with(const char *name, const char *prefix)
{
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* The generated macros and the runtime's start so, and never end in an underscore. */
static bool could_be_our_macro(const struct namer *namer, const char *name)
{
    return (starts_with(name, namer->macro_prefix) || starts_with(name, "TENON_")) &&
           name[strlen(name) - 1] != '_';
}

static const char *usable(const struct namer *namer, const char *words)
{
    if (words[0] >= '0' && words[0] <= '9')
        return arena_printf(namer->arena, "n%s", words);
    return could_be_our_macro(namer, words) ? arena_printf(namer->arena, "%s_", words) : words;
}

static struct claim claim_with_flags(const struct member *member, const char *name)
{
    struct claim claim = {.name = name};

    if (member_has_flag(member))
        claim.companions[0] = (struct companion){"has_", ""};
    if (member_has_null_flag(member))
        claim.companions[1] = (struct companion){"", "_is_null"};
    return claim;
}

/* The author's choice is never adjusted. */
static void claim_chosen_names(const struct namer *namer, struct scope *scope, member_list *members)
{
    for (size_t i = 0; i < members->count; i++) {
        struct member *member = &members->items[i];
        const struct node *chosen = member->annotations.c_name;

        member->c_name = chosen ? chosen->text.data : NULL;
        if (!chosen || (!could_be_our_macro(namer, member->c_name) &&
                        try_claim(scope, claim_with_flags(member, member->c_name))))
            continue;

        bool is_reserved =
            could_be_our_macro(namer, member->c_name) || is_reserved_word(namer->reserved, member->c_name);

        report_error(namer->diagnostics, chosen->at, "name-clash", "the c_name '%s' %s; choose another",
                     member->c_name,
                     is_reserved ? "is a keyword or macro of C, C++ or libc"
                                 : "clashes with another member of the same struct, or with its flags");
    }
}

static void name_object_members(const struct namer *namer, struct scope *scope, struct object_facet *object)
{
    claim_chosen_names(namer, scope, &object->members);
    for (size_t i = 0; i < object->members.count; i++) {
        struct member *member = &object->members.items[i];
        const char *words = is_plain_identifier(member->key) && member->key.size <= LONGEST_NAME
                                ? arena_copy(namer->arena, member->key.data, member->key.size)
                                : spell_keeping_case(namer->arena, member->key);

        if (!member->c_name)
            member->c_name = claim_name(scope, claim_with_flags(member, usable(namer, words)), member->key);
    }
}

static void name_object(const struct namer *namer, struct scope *scope, struct object_facet *object)
{
    /* The list is named first, so that no later member can rename it. */
    if (object->entry_value) {
        object->c_entries = object->members.count ? "other_members" : "items";
        try_claim(scope, (struct claim){.name = object->c_entries});
    }
    name_object_members(namer, scope, object);
}

static void name_tuple(const struct namer *namer, struct scope *scope, member_list *items)
{
    try_claim(scope, (struct claim){.name = "rest"});
    claim_chosen_names(namer, scope, items);
    for (size_t i = 0; i < items->count; i++) {
        struct member *item = &items->items[i];
        const char *title = title_as_name(namer->arena, &item->annotations);
        const char *position = arena_printf(namer->arena, "item_%zu", i);

        if (item->c_name)
            continue;
        if (title && try_claim(scope, claim_with_flags(item, usable(namer, title))))
            item->c_name = usable(namer, title);
        else
            item->c_name = claim_name(scope, claim_with_flags(item, position), string_of(position));
    }
}

/* What a branch's suffix is made from, if it needs one. */
static struct tenon_string branch_spelling(struct arena *arena, const struct type *branch)
{
    struct text spelling = text_new(arena);

    if (branch->origin->place != PLACE_BRANCH)
        text_append(&spelling, branch->origin->step.data, branch->origin->step.size);
    if (branch->values)
        text_add(&spelling, node_compact(arena, branch->values).data);
    for (size_t i = 0; i < branch->string.patterns.count; i++)
        text_add(&spelling, branch->string.patterns.items[i]->source.data);
    for (size_t i = 0; i < branch->object.members.count; i++) {
        const struct member *member = &branch->object.members.items[i];

        if (member->required)
            text_append(&spelling, member->key.data, member->key.size);
        if (member->required && member->type->is_const)
            text_add(&spelling, node_compact(arena, member->type->values).data);
    }
    return text_string(&spelling);
}

static void name_branches(const struct namer *namer, struct scope *scope, struct type *type)
{
    const char **words = describe_branches(namer->arena, type);

    for (size_t i = 0; i < type->choice.branches.count; i++) {
        struct member *branch = &type->choice.branches.items[i];
        struct claim claim = {.name = usable(namer, words[i])};

        branch->c_name = try_claim(scope, claim)
                             ? claim.name
                             : claim_name(scope, claim, branch_spelling(namer->arena, branch->type));
    }
}

void name_members(const struct namer *namer, struct type *type)
{
    struct scope scope = {.arena = namer->arena, .reserved = namer->reserved};

    if (type->kind == TYPE_OBJECT)
        name_object(namer, &scope, &type->object);
    else if (type->kind == TYPE_TUPLE)
        name_tuple(namer, &scope, &type->array.prefix);
    else if (type->kind == TYPE_UNION)
        name_branches(namer, &scope, type);
    else if (type->kind == TYPE_NULLABLE && type->choice.branches.count)
        type->choice.branches.items[0].c_name = "value";

    const member_list lists[] = {type->object.members, type->array.prefix, type->choice.branches};

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            struct member *member = &lists[i].items[j];

            member->c_flag = arena_printf(namer->arena, "has_%s", member->c_name);
            member->c_null_flag = arena_printf(namer->arena, "%s_is_null", member->c_name);
        }
    }
}
