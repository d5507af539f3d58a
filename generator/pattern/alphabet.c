#include "pattern/alphabet.h"

#include <stdlib.h>

/* No text holds a surrogate, so no interval needs to start at one. */
static uint32_t past_surrogates(uint32_t code_point)
{
    return code_point >= FIRST_SURROGATE && code_point <= LAST_SURROGATE ? LAST_SURROGATE + 1 : code_point;
}

static int compare_intervals(const void *left, const void *right)
{
    const struct interval *a = left, *b = right;

    return (a->first > b->first) - (a->first < b->first);
}

static void cut_at(struct arena *arena, struct alphabet *alphabet, uint32_t code_point)
{
    if (code_point <= LAST_CODE_POINT)
        LIST_PUSH(arena, alphabet->intervals, (struct interval){past_surrogates(code_point), 0});
}

static void cut_intervals(struct arena *arena, const charset *sets, size_t set_count,
                          struct alphabet *alphabet)
{
    size_t kept = 1;

    cut_at(arena, alphabet, 0);
    for (const charset *set = sets; set < sets + set_count; set++)
        for (size_t i = 0; i < set->count; i++) {
            cut_at(arena, alphabet, set->items[i].first);
            cut_at(arena, alphabet, set->items[i].last + 1);
        }

    struct interval *intervals = alphabet->intervals.items;

    qsort(intervals, alphabet->intervals.count, sizeof *intervals, compare_intervals);
    for (size_t i = 1; i < alphabet->intervals.count; i++)
        if (intervals[i].first != intervals[kept - 1].first)
            intervals[kept++] = intervals[i];
    alphabet->intervals.count = kept;
}

/* The code point is one that was cut at, or is past the last. */
static struct interval *interval_at(const struct alphabet *alphabet, uint32_t code_point)
{
    struct interval key = {past_surrogates(code_point), 0};
    struct interval *found =
        bsearch(&key, alphabet->intervals.items, alphabet->intervals.count, sizeof key, compare_intervals);

    return found ? found : alphabet->intervals.items + alphabet->intervals.count;
}

typedef LIST(uint32_t) class_list;

/* Moves the set's share of each class to a new one. moved_to has an entry for every class so far. */
static bool refine(struct arena *arena, struct alphabet *alphabet, const charset *set, class_list *moved_to,
                   struct budget *budget)
{
    size_t first_new = moved_to->count;

    for (size_t i = 0; i < set->count; i++) {
        struct interval *at = interval_at(alphabet, set->items[i].first);
        struct interval *end = interval_at(alphabet, set->items[i].last + 1);

        if (!spend(budget, (size_t)(end - at)))
            return false;
        for (; at < end; at++) {
            if (moved_to->items[at->class_index] < first_new) {
                moved_to->items[at->class_index] = (uint32_t)moved_to->count;
                LIST_PUSH(arena, *moved_to, 0);
            }
            at->class_index = moved_to->items[at->class_index];
        }
    }
    return true;
}

static void renumber_classes(struct arena *arena, struct alphabet *alphabet, size_t class_count)
{
    uint32_t *ordinals = NEW_ARRAY(arena, uint32_t, class_count);

    for (size_t i = 0; i < alphabet->intervals.count; i++) {
        struct interval *interval = &alphabet->intervals.items[i];

        if (!ordinals[interval->class_index]) {
            LIST_PUSH(arena, alphabet->lowest, interval->first);
            ordinals[interval->class_index] = (uint32_t)alphabet->lowest.count;
        }
        interval->class_index = ordinals[interval->class_index] - 1;
    }
}

bool build_alphabet(struct arena *arena, const charset *sets, size_t set_count, struct budget *budget,
                    struct alphabet *alphabet)
{
    class_list moved_to = {0};

    *alphabet = (struct alphabet){0};
    cut_intervals(arena, sets, set_count, alphabet);
    LIST_PUSH(arena, moved_to, 0);
    for (size_t i = 0; i < set_count; i++)
        if (!refine(arena, alphabet, &sets[i], &moved_to, budget))
            return false;
    renumber_classes(arena, alphabet, moved_to.count);
    return true;
}

void mark_classes(const struct alphabet *alphabet, const charset *set, bool *holds)
{
    for (size_t i = 0; i < set->count; i++) {
        const struct interval *end = interval_at(alphabet, set->items[i].last + 1);

        for (const struct interval *at = interval_at(alphabet, set->items[i].first); at < end; at++)
            holds[at->class_index] = true;
    }
}
