/* Changes that leave acceptance alone: to defaults and branches, and to what the model is told. */
#include "tools/diff/comparison.h"

#include <string.h>

static void note_interface(struct comparison *comparison, const char *path, const char *message)
{
    add_change(comparison,
               (struct change){
                   .path = path, .kind = CHANGE_C_INTERFACE, .breaks = BREAKS_CALLERS, .message = message});
}

static void note_prompt(struct comparison *comparison, const char *path, const char *message)
{
    add_change(comparison, (struct change){.path = path, .kind = CHANGE_PROMPT, .message = message});
}

static bool differ(struct arena *arena, const struct node *older, const struct node *newer)
{
    if (older && newer && older->kind == NODE_STRING && newer->kind == NODE_STRING)
        return !string_equal(older->text, newer->text);
    return older && newer ? !string_equal(node_compact(arena, older), node_compact(arena, newer))
                          : older != newer;
}

static void compare_words(struct comparison *comparison, const char *path, const struct annotations *older,
                          const struct annotations *newer)
{
    if (differ(comparison->arena, older->description, newer->description))
        note_prompt(comparison, path, "the description changed");
    if (differ(comparison->arena, older->title, newer->title))
        note_prompt(comparison, path, "the title changed");
    if (differ(comparison->arena, older->examples, newer->examples))
        note_prompt(comparison, path, "the examples changed");
}

static void compare_member(struct comparison *comparison, const char *path, const struct member *older,
                           const struct member *newer)
{
    if ((older->fallback || newer->fallback) &&
        differ(comparison->arena, older->annotations.fallback, newer->annotations.fallback))
        note_interface(comparison, path, "the default that fills it when it is absent changed");
    compare_words(comparison, path, &older->annotations, &newer->annotations);
}

static void compare_members(struct comparison *comparison, const char *path, const struct type *older,
                            const struct type *newer)
{
    const struct member *previous = NULL;
    bool is_reordered = false;

    for (size_t i = 0; i < older->object.members.count; i++) {
        const struct member *member = &older->object.members.items[i];
        const struct member *twin =
            member_named(comparison->sides[NEWER].sampler->auditor, newer, member->key);

        if (!twin)
            continue;
        compare_member(comparison, pointer_to_key(comparison->arena, path, member->key), member, twin);
        is_reordered |= previous && twin < previous;
        previous = twin;
    }
    if (is_reordered)
        note_prompt(comparison, path, "the members stand in another order");
}

static const char *branch_name(const struct site *site)
{
    const struct type *holder = site->step == SITE_BRANCH ? site->parent->type : NULL;

    for (size_t i = 0; holder && holder->kind == TYPE_UNION && i < holder->choice.branches.count; i++)
        if (holder->choice.branches.items[i].type == site->type)
            return holder->choice.branches.items[i].c_name;
    return NULL;
}

void compare_branch_names(struct comparison *comparison, const struct pair *branches)
{
    const char *older = branch_name(branches->sites[OLDER]), *newer = branch_name(branches->sites[NEWER]);

    if (older && newer && strcmp(older, newer) != 0)
        note_interface(comparison, branches->sites[NEWER]->path,
                       arena_printf(comparison->arena, "what as.%s held is now in as.%s", older, newer));
}

void compare_surface(struct comparison *comparison, const char *path, const struct type *older,
                     const struct type *newer)
{
    compare_words(comparison, path, &older->annotations, &newer->annotations);
    if (older->kind != newer->kind)
        return;
    compare_members(comparison, path, older, newer);
}
