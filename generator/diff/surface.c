#include "diff/surface.h"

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

static void compare_name(struct comparison *comparison, const char *path, const char *older,
                         const char *newer)
{
    if (older && newer && strcmp(older, newer) != 0)
        note_interface(comparison, path,
                       arena_printf(comparison->arena, "%s is now called %s", older, newer));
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
    compare_name(comparison, path, older->c_name, newer->c_name);
    if (older->required != newer->required)
        note_interface(comparison, path,
                       arena_printf(comparison->arena,
                                    newer->required ? "%s is no longer optional" : "%s may now be absent",
                                    newer->c_name));
    if (older->by_pointer != newer->by_pointer)
        note_interface(comparison, path,
                       arena_printf(comparison->arena, "%s is %s a pointer", newer->c_name,
                                    newer->by_pointer ? "now" : "no longer"));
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
        const char *member_path = pointer_to_key(comparison->arena, path, member->key);

        if (!twin) {
            note_interface(comparison, member_path,
                           arena_printf(comparison->arena, "the member %s is gone", member->c_name));
            continue;
        }
        compare_member(comparison, member_path, member, twin);
        is_reordered |= previous && twin < previous;
        previous = twin;
    }
    if (is_reordered)
        note_prompt(comparison, path, "the members stand in another order");
}

static void compare_constants(struct comparison *comparison, const char *path, const struct type *older,
                              const struct type *newer)
{
    struct table constants = {0};
    const char *const *previous = NULL;
    bool is_reordered = false;

    for (size_t i = 0; i < newer->values->children.count; i++) {
        struct tenon_string value = newer->values->children.items[i].value->text;

        table_put(comparison->arena, &constants, value.data, value.size, &newer->c_constants[i]);
    }
    for (size_t i = 0; i < older->values->children.count; i++) {
        struct tenon_string value = older->values->children.items[i].value->text;
        const char *const *twin = table_get(&constants, value.data, value.size);

        if (!twin)
            note_interface(comparison, path,
                           arena_printf(comparison->arena, "the constant %s is gone", older->c_constants[i]));
        else if (strcmp(older->c_name, newer->c_name) == 0)
            compare_name(comparison, path, older->c_constants[i], *twin);
        is_reordered |= twin && previous && twin < previous;
        previous = twin ? twin : previous;
    }
    if (is_reordered)
        note_prompt(comparison, path, "the values stand in another order");
}

void compare_place_surface(struct comparison *comparison, const char *path, const struct type *older,
                           const struct type *newer)
{
    const struct type *older_value = older->inner ? older->inner : older,
                      *newer_value = newer->inner ? newer->inner : newer;

    if (!older->inner != !newer->inner)
        note_interface(comparison, path, newer->inner ? "it may now be null" : "it is no longer nullable");
    if (older_value->kind != newer_value->kind || older_value->number.bits != newer_value->number.bits ||
        older_value->number.is_unsigned != newer_value->number.is_unsigned)
        note_interface(comparison, path, "its C type changed");
    else if (older_value->kind == TYPE_UNION)
        compare_name(comparison, path, older_value->c_name, newer_value->c_name);
}

void compare_surface(struct comparison *comparison, const char *path, const struct type *older,
                     const struct type *newer)
{
    compare_words(comparison, path, &older->annotations, &newer->annotations);
    if (older->kind != newer->kind)
        return;
    compare_name(comparison, path, older->c_name, newer->c_name);
    if (older->kind == TYPE_ENUM)
        compare_constants(comparison, path, older, newer);
    compare_members(comparison, path, older, newer);
}
