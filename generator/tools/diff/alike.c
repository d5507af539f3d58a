/* Whether two types are built the same all the way down, and so accept the same. */
#include "tools/diff/comparison.h"

#include "model/merge/outline.h"

struct type_pair {
    const struct type *older, *newer;
};

struct step {
    struct type_pair pair;
    size_t from; /* the step that holds it; the first is its own */
};

static bool have_same_outline(struct arena *arena, struct type_pair pair)
{
    return !((pair.older->constraints | pair.newer->constraints) & ~DIFF_HANDLES) &&
           string_equal(outline_type(arena, pair.older), outline_type(arena, pair.newer));
}

/* What holds a pair that differs, differs too. */
static void note_unlike(struct comparison *comparison, const struct step *steps, size_t index)
{
    for (; index; index = steps[index].from)
        table_add(comparison->arena, &comparison->unlike, &steps[index].pair, sizeof steps[index].pair);
    table_add(comparison->arena, &comparison->unlike, &steps[0].pair, sizeof steps[0].pair);
}

/* A pair that is met again is taken as alike: if it is not, that shows where it was first met. */
bool are_alike(struct comparison *comparison, const struct type *older, const struct type *newer)
{
    struct arena scratch = {0};
    LIST(struct step) steps = {0};
    struct table met = {0};
    bool are_same = true;

    LIST_PUSH(&scratch, steps, (struct step){{older, newer}, 0});
    for (size_t i = 0; are_same && i < steps.count; i++) {
        struct type_pair pair = steps.items[i].pair;
        type_list left = {0}, right = {0};

        if (table_get(&comparison->alike, &pair, sizeof pair) ||
            !table_add(&scratch, &met, &pair, sizeof pair))
            continue;
        list_children(&scratch, pair.older, &left);
        list_children(&scratch, pair.newer, &right);
        are_same = left.count == right.count && !table_get(&comparison->unlike, &pair, sizeof pair) &&
                   have_same_outline(&scratch, pair);
        if (!are_same)
            note_unlike(comparison, steps.items, i);
        for (size_t j = 0; are_same && j < left.count; j++)
            LIST_PUSH(&scratch, steps, (struct step){{left.items[j], right.items[j]}, i});
    }
    for (size_t i = 0; are_same && i < steps.count; i++)
        table_put(comparison->arena, &comparison->alike, &steps.items[i].pair, sizeof steps.items[i].pair,
                  older);
    arena_free(&scratch);
    return are_same;
}
