#include "pattern/charset.h"

#include <stdlib.h>

void charset_add(struct arena *arena, charset *set, uint32_t first, uint32_t last)
{
    LIST_PUSH(arena, *set, (struct code_range){first, last});
}

void charset_add_all(struct arena *arena, charset *set, const charset *other)
{
    for (size_t i = 0; i < other->count; i++)
        LIST_PUSH(arena, *set, other->items[i]);
}

static int compare_ranges(const void *left, const void *right)
{
    const struct code_range *a = left, *b = right;

    return (a->first > b->first) - (a->first < b->first);
}

void charset_tidy(charset *set)
{
    if (set->count < 2)
        return;
    qsort(set->items, set->count, sizeof *set->items, compare_ranges);

    struct code_range *kept = set->items;

    for (size_t i = 1; i < set->count; i++)
        if (set->items[i].first > kept->last + 1)
            *++kept = set->items[i];
        else if (set->items[i].last > kept->last)
            kept->last = set->items[i].last;
    set->count = (size_t)(kept - set->items) + 1;
}

charset charset_of(struct arena *arena, uint32_t first, uint32_t last)
{
    charset set = {0};

    charset_add(arena, &set, first, last);
    return set;
}

charset charset_complement(struct arena *arena, const charset *set)
{
    charset rest = {0};
    uint32_t first = 0;

    for (size_t i = 0; i < set->count; i++) {
        if (set->items[i].first > first)
            charset_add(arena, &rest, first, set->items[i].first - 1);
        first = set->items[i].last + 1;
    }
    if (first <= LAST_CODE_POINT)
        charset_add(arena, &rest, first, LAST_CODE_POINT);
    return rest;
}

charset charset_intersection(struct arena *arena, const charset *a, const charset *b)
{
    charset both = {0};

    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        struct code_range x = a->items[i], y = b->items[j];
        uint32_t first = x.first > y.first ? x.first : y.first, last = x.last < y.last ? x.last : y.last;

        if (first <= last)
            charset_add(arena, &both, first, last);
        i += x.last == last;
        j += y.last == last;
    }
    return both;
}

bool charset_has(const charset *set, uint32_t code_point)
{
    for (size_t i = 0; i < set->count && set->items[i].first <= code_point; i++)
        if (code_point <= set->items[i].last)
            return true;
    return false;
}

charset charset_of_text(struct arena *arena)
{
    charset set = charset_of(arena, 1, FIRST_SURROGATE - 1);

    charset_add(arena, &set, LAST_SURROGATE + 1, LAST_CODE_POINT);
    return set;
}

charset charset_of_escapes(struct arena *arena)
{
    charset set = charset_of(arena, 1, 0x1f);

    charset_add(arena, &set, '"', '"');
    charset_add(arena, &set, '\\', '\\');
    return set;
}
