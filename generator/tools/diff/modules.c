/* The entries that came or went, and the changes in those that stayed. */
#include "tools/diff/diff.h"

#include "support/table.h"

struct module_changes {
    struct arena *arena;
    struct memo *memo;
    change_list list;
    struct table told; /* a message about the C interface -> the entry that told it */
};

static void note_entry(struct module_changes *changes, const struct entry *entry, struct change change)
{
    change.entry = entry->key;
    change.path = change.path ? change.path : "";
    LIST_PUSH(changes->arena, changes->list, change);
}

static const char *description_of(const struct entry *entry)
{
    const struct tool *tool = entry->definition->is_output ? NULL : entry->definition->tool;

    return tool && tool->description ? tool->description : "";
}

/* A shared type is declared once, so a change to its declaration is told once. */
static bool is_news(struct module_changes *changes, const struct entry *entry, const struct change *change)
{
    if (change->kind != CHANGE_C_INTERFACE)
        return true;

    const char *key =
        arena_printf(changes->arena, "%s %s", change->type ? change->type : entry->name, change->message);

    if (!table_get(&changes->told, key, strlen(key)))
        table_put(changes->arena, &changes->told, key, strlen(key), entry);
    return table_get(&changes->told, key, strlen(key)) == entry;
}

static const struct entry *working_in(struct arena *arena, const struct entry *entry)
{
    struct entry *copy = arena_copy(arena, entry, sizeof *entry),
                 *alone = arena_copy(arena, entry->alone, sizeof *entry);

    copy->arena = alone->arena = arena;
    copy->alone = alone;
    return copy;
}

static struct change copy_change(struct arena *arena, struct change change)
{
    change.path = arena_copy_text(arena, change.path);
    change.message = arena_copy_text(arena, change.message);
    change.type = arena_copy_text(arena, change.type);
    if (change.witness.data)
        change.witness.data = arena_copy(arena, change.witness.data, change.witness.size);
    return change;
}

/* A pair's work is freed before the next begins. */
static void compare_pair(struct module_changes *changes, const struct entry *older, const struct entry *newer)
{
    struct arena scratch = arena_beside(changes->arena);
    change_list own =
        compare_with_memo(working_in(&scratch, older), working_in(&scratch, newer), changes->memo);

    for (size_t i = 0; i < own.count; i++)
        if (is_news(changes, newer, &own.items[i]))
            note_entry(changes, newer, copy_change(changes->arena, own.items[i]));
    arena_free(&scratch);
    if (strcmp(description_of(older), description_of(newer)) != 0)
        note_entry(changes, newer,
                   (struct change){.kind = CHANGE_PROMPT, .message = "the tool is described differently"});
}

change_list compare_modules(const struct model *older, const struct model *newer)
{
    struct module_changes changes = {.arena = newer->arena, .memo = new_memo(newer->arena)};

    for (size_t i = 0; i < older->entries.count; i++) {
        const struct entry *entry = older->entries.items[i], *twin = find_entry(newer, entry->key);

        if (twin)
            compare_pair(&changes, entry, twin);
        else
            note_entry(
                &changes, entry,
                (struct change){.kind = CHANGE_REMOVED,
                                .breaks = BREAKS_ANSWERS | BREAKS_CALLERS,
                                .message = arena_printf(changes.arena, "the entry %s is gone", entry->name)});
    }
    for (size_t i = 0; i < newer->entries.count; i++) {
        const struct entry *entry = newer->entries.items[i];

        if (!find_entry(older, entry->key))
            note_entry(
                &changes, entry,
                (struct change){.kind = CHANGE_ADDED,
                                .message = arena_printf(changes.arena, "the entry %s is new", entry->name)});
    }
    clear_memo(changes.memo);
    return changes.list;
}
