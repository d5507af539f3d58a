/* A generous count of how often the engine can pay for reading one byte again. */
#include "model/rereading.h"

enum {
    /* An alternative is searched for a tag, tried, and read for good; in a dialect, it is rewritten for each.
     */
    READINGS_PER_ALTERNATIVE = 6,
    /* Each reading has a fixed cost too, and a value may be one byte. */
    COST_PER_BYTE = 64
};

/* A type that comes later lies on a cycle, or below one. */
static uint64_t rereadings_below(const uint64_t *rereadings, const struct type *type,
                                 const struct type *child)
{
    return child->index < type->index ? rereadings[child->index] : UNBOUNDED;
}

static bool reads_again(const struct type *type)
{
    return type->kind == TYPE_UNION || (type->kind == TYPE_NULLABLE && type->values) ||
           type->constraints & (TENON_HAS_ASSERTIONS | TENON_HAS(UNIQUE_ITEMS) | TENON_HAS(PROPERTY_NAMES) |
                                TENON_HAS(PATTERN_PROPERTIES));
}

/* The list of children is only room to work in. */
static uint64_t count_rereadings(struct arena *arena, const uint64_t *rereadings, const struct type *type,
                                 type_list *children)
{
    uint64_t most = 0, all = 1;

    if (type->constraints & (TENON_HAS(UNEVALUATED_ITEMS) | TENON_HAS(UNEVALUATED_PROPERTIES)))
        return UNBOUNDED;
    children->count = 0;
    list_children(arena, type, children);
    for (size_t i = 0; i < children->count; i++) {
        uint64_t below = rereadings_below(rereadings, type, children->items[i]);

        raise_to(&most, below);
        all = sum(all, sum(below, 1));
    }
    return reads_again(type) ? product(all, READINGS_PER_ALTERNATIVE) : most;
}

uint64_t most_work_per_byte(const struct entry *entry)
{
    const type_list *types = &entry->reached;
    struct arena scratch = {0};
    uint64_t *rereadings = NEW_ARRAY(&scratch, uint64_t, entry->model->types.count);
    type_list children = {0};
    bool any_reads_again = false;

    for (size_t i = 0; i < types->count; i++) {
        rereadings[types->items[i]->index] =
            count_rereadings(&scratch, rereadings, types->items[i], &children);
        any_reads_again |= reads_again(types->items[i]);
    }

    uint64_t cost = product(rereadings[entry->root->index], COST_PER_BYTE);

    arena_free(&scratch);
    return any_reads_again ? cost : 0;
}
