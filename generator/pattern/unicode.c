#include "pattern/unicode.h"

#include <string.h>

enum property_kind {
    CATEGORY = 1 << 0,
    CATEGORY_GROUP = 1 << 1,
    SCRIPT = 1 << 2,
    BINARY = 1 << 3
};

struct property {
    enum property_kind kind;
    const char *names;  /* each between spaces, the shortest first */
    const char *ranges; /* for each, the distance from the one before, then from its first to its last */
};

static const struct property properties[] = {
#include "pattern/unicode_table.inc"
};

/* Base 24, lowest digit first: a capital if more digits follow, else a small letter. */
static uint32_t read_distance(const char **cursor)
{
    uint32_t distance = 0, weight = 1;

    for (; **cursor < 'a'; weight *= 24)
        distance += weight * (uint32_t)(*(*cursor)++ - 'A');
    return distance + weight * (uint32_t)(*(*cursor)++ - 'a');
}

static void add_ranges(struct arena *arena, charset *set, const char *cursor)
{
    for (uint32_t last = 0; *cursor;) {
        uint32_t first = last + read_distance(&cursor);

        last = first + read_distance(&cursor);
        charset_add(arena, set, first, last);
    }
}

/* A group holds the categories that start with its letter; LC holds the cased letters. */
static bool group_holds(const struct property *group, const struct property *other)
{
    return group->kind == CATEGORY_GROUP && other->kind == CATEGORY && other->names[1] == group->names[1] &&
           (group->names[2] == ' ' || strchr("ltu", other->names[2]));
}

static bool find_property(struct arena *arena, unsigned kinds, const char *name, charset *set)
{
    const char *word = arena_printf(arena, " %s ", name);

    for (const struct property *found = properties; found < properties + COUNT_OF(properties); found++) {
        if (!(found->kind & kinds) || !strstr(found->names, word))
            continue;
        for (size_t i = 0; i < COUNT_OF(properties); i++)
            if (&properties[i] == found || group_holds(found, &properties[i]))
                add_ranges(arena, set, properties[i].ranges);
        charset_tidy(set);
        return true;
    }
    return false;
}

static unsigned kinds_named(struct tenon_string name)
{
    if (string_is(name, "gc") || string_is(name, "General_Category"))
        return CATEGORY | CATEGORY_GROUP;
    return string_is(name, "sc") || string_is(name, "Script") ? SCRIPT : 0;
}

bool unicode_property(struct arena *arena, const char *name, charset *set)
{
    const char *equals = strchr(name, '=');

    *set = (charset){0};
    if (strchr(name, ' '))
        return false;
    if (equals)
        return find_property(arena, kinds_named((struct tenon_string){name, (size_t)(equals - name)}),
                             equals + 1, set);
    if (!strcmp(name, "Any"))
        *set = charset_of(arena, 0, LAST_CODE_POINT);
    else if (!strcmp(name, "ASCII"))
        *set = charset_of(arena, 0, 0x7f);
    else if (!strcmp(name, "Assigned") && find_property(arena, CATEGORY, "Cn", set))
        *set = charset_complement(arena, set);
    else
        return find_property(arena, CATEGORY | CATEGORY_GROUP | SCRIPT | BINARY, name, set);
    return true;
}
