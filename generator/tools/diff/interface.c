/* Changes to what the header declares: names, what they stand for, C types, numbers and order. */
#include "tools/diff/comparison.h"

#include "tools/diff/declarations.h"

PRINTF_LIKE(4, 5)
static void note(struct comparison *comparison, unsigned breaks, const char *path, const char *format, ...)
{
    struct text message = text_new(comparison->arena);
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    add_change(
        comparison,
        (struct change){.path = path, .kind = CHANGE_C_INTERFACE, .breaks = breaks, .message = message.data});
}

static void *find(const struct table *table, const char *key)
{
    return table_get(table, key, strlen(key));
}

static void put(struct arena *arena, struct table *table, const char *key, const void *value)
{
    table_put(arena, table, key, strlen(key), value);
}

static void compare_part(struct comparison *comparison, const struct declaration *older,
                         const struct declaration *newer)
{
    if (strcmp(older->name, newer->name) != 0)
        note(comparison, BREAKS_CALLERS, older->path, "%s is now called %s", older->name, newer->name);
    else if (strcmp(older->meaning, newer->meaning) != 0)
        note(comparison, BREAKS_CALLERS, older->path, "%s stood for %s, and now stands for %s", older->name,
             older->meaning, newer->meaning);
    if (strcmp(older->form, newer->form) != 0)
        note(comparison, BREAKS_CALLERS, older->path, "%s was %s, and is now %s", newer->name, older->form,
             newer->form);
}

/* A name's twin has that name, or failing that, its meaning. */
static void compare_parts(struct comparison *comparison, const struct declared_type *older,
                          const struct declared_type *newer)
{
    struct table by_name = {0}, by_meaning = {0}, paired = {0};
    const struct declaration *previous = NULL;
    bool is_reordered = false;

    for (size_t i = 0; i < newer->parts.count; i++) {
        put(comparison->arena, &by_name, newer->parts.items[i].name, &newer->parts.items[i]);
        put(comparison->arena, &by_meaning, newer->parts.items[i].meaning, &newer->parts.items[i]);
    }
    for (size_t i = 0; i < older->parts.count; i++) {
        const struct declaration *part = &older->parts.items[i], *twin = find(&by_name, part->name);

        twin = twin ? twin : find(&by_meaning, part->meaning);
        if (!twin) {
            note(comparison, BREAKS_CALLERS, part->path, "%s is gone", part->name);
            continue;
        }
        put(comparison->arena, &paired, twin->name, twin);
        compare_part(comparison, part, twin);
        is_reordered |= twin->is_member && previous && twin < previous;
        previous = twin->is_member ? twin : previous;
    }
    for (size_t i = 0; i < newer->parts.count; i++)
        if (!find(&paired, newer->parts.items[i].name))
            note(comparison, 0, newer->parts.items[i].path, "%s is new", newer->parts.items[i].name);
    if (is_reordered)
        note(comparison, BREAKS_CALLERS, newer->path, "the members of %s stand in another order",
             newer->name);
}

static const char *place_of(struct arena *arena, const struct declared_type *type)
{
    return arena_printf(arena, "%d %s", type->kind, type->path);
}

/* A type that one entry of a module has ceased to use may still be another's. */
static bool is_declared(const struct model *model, const char *c_type)
{
    const char *tag = strchr(c_type, ' ');

    for (size_t i = 0; tag && is_linked(model) && i < model->types.count; i++)
        if (model->types.items[i]->c_name && strcmp(model->types.items[i]->c_name, tag + 1) == 0)
            return true;
    return false;
}

/* A type's twin has its name, or failing that, is a new one of its kind at its place. */
void compare_interfaces(struct comparison *comparison)
{
    struct arena *arena = comparison->arena;
    declared_type_list older = list_declarations(comparison->sides[OLDER].declared),
                       newer = list_declarations(comparison->sides[NEWER].declared);
    struct table known = {0}, by_name = {0}, by_place = {0};

    for (size_t i = 0; i < older.count; i++)
        put(arena, &known, older.items[i].name, &older.items[i]);
    for (size_t i = newer.count; i-- > 0;) {
        put(arena, &by_name, newer.items[i].name, &newer.items[i]);
        if (!find(&known, newer.items[i].name))
            put(arena, &by_place, place_of(arena, &newer.items[i]), &newer.items[i]);
    }
    for (size_t i = 0; i < older.count; i++) {
        const struct declared_type *type = &older.items[i], *twin = find(&by_name, type->name);
        size_t told = comparison->changes.count;

        if (!twin && !is_declared(comparison->sides[NEWER].declared->model, type->name) &&
            (twin = find(&by_place, place_of(arena, type)))) {
            note(comparison, BREAKS_CALLERS, type->path, "%s is now called %s", type->name, twin->name);
            put(arena, &by_place, place_of(arena, type), NULL);
            put(arena, &known, twin->name, twin);
        }
        if (twin)
            compare_parts(comparison, type, twin);
        else if (!is_declared(comparison->sides[NEWER].declared->model, type->name))
            note(comparison, BREAKS_CALLERS, type->path, "%s is gone", type->name);
        for (; type->name[0] && told < comparison->changes.count; told++)
            comparison->changes.items[told].type = type->name;
    }
    for (size_t i = 0; i < newer.count; i++)
        if (!find(&known, newer.items[i].name) &&
            !is_declared(comparison->sides[OLDER].declared->model, newer.items[i].name))
            note(comparison, 0, newer.items[i].path, "%s is new", newer.items[i].name);
}
