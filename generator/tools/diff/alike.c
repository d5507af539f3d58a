/* Whether two types are built the same all the way down, and so accept the same. */
#include "tools/diff/comparison.h"

#include "model/merge/outline.h"

struct type_pair {
    const struct type *older, *newer;
};

/* A pair that is met again is taken as alike: if it is not, that shows where it was first met. */
bool are_alike(struct comparison *comparison, const struct type *older, const struct type *newer)
{
    struct arena scratch = {0};
    LIST(struct type_pair) pairs = {0};
    struct table met = {0};
    bool are_same = true;

    LIST_PUSH(&scratch, pairs, (struct type_pair){older, newer});
    for (size_t i = 0; are_same && i < pairs.count; i++) {
        struct type_pair pair = pairs.items[i];
        type_list left = {0}, right = {0};

        if (table_get(&comparison->alike, &pair, sizeof pair) ||
            !table_add(&scratch, &met, &pair, sizeof pair))
            continue;
        list_children(&scratch, pair.older, &left);
        list_children(&scratch, pair.newer, &right);
        are_same = left.count == right.count &&
                   !((pair.older->constraints | pair.newer->constraints) & ~DIFF_HANDLES) &&
                   string_equal(outline_type(&scratch, pair.older), outline_type(&scratch, pair.newer));
        for (size_t j = 0; are_same && j < left.count; j++)
            LIST_PUSH(&scratch, pairs, (struct type_pair){left.items[j], right.items[j]});
    }
    for (size_t i = 0; are_same && i < pairs.count; i++)
        table_put(comparison->arena, &comparison->alike, &pairs.items[i], sizeof pairs.items[i], older);
    arena_free(&scratch);
    return are_same;
}
