/* Refuses schemas that apply to one value without end, or in a row too long for the stack. */
#include "load/loader.h"

enum {
    MAX_CHAIN = 256,
    ON_PATH = -1
};

struct search {
    struct loader *loader;
    int *heights; /* by index: 0 until it is visited */
    slot_list slots;
};

static bool refuse_chain(struct search *search, const struct schema *schema)
{
    report_error(search->loader->diagnostics, schema->at, "reference-chain",
                 "over %d schemas in a row apply to one value; refer to the last one directly", MAX_CHAIN);
    return false;
}

static bool refuse_cycle(struct search *search, const struct schema *from, const struct schema *to)
{
    report_error(search->loader->diagnostics, from->at, "reference-cycle",
                 "this schema comes back to itself on the same value; recursion must pass through a property "
                 "or an item");
    if (from != to)
        report_note(search->loader->diagnostics, to->at, "the cycle starts here");
    return false;
}

static bool measure(struct search *search, const struct schema *schema, int depth)
{
    size_t first = search->slots.count;
    int height = 1;

    if (depth > MAX_CHAIN)
        return refuse_chain(search, schema);
    search->heights[schema->index] = ON_PATH;
    list_same_value_subschemas(search->loader->arena, (struct schema *)schema, &search->slots);
    for (size_t i = first; i < search->slots.count; i++) {
        const struct schema *next = *search->slots.items[i];

        if (search->heights[next->index] == ON_PATH)
            return refuse_cycle(search, schema, next);
        if (search->heights[next->index] == 0 && !measure(search, next, depth + 1))
            return false;
        if (search->heights[next->index] >= height)
            height = search->heights[next->index] + 1;
    }
    search->slots.count = first;
    search->heights[schema->index] = height;
    return height <= MAX_CHAIN + 1 || refuse_chain(search, schema);
}

bool check_cycles(struct loader *loader)
{
    const schema_list *schemas = &loader->definition->schemas;
    struct search search = {loader, NEW_ARRAY(loader->arena, int, schemas->count), {0}};

    for (size_t i = 0; i < schemas->count; i++)
        if (search.heights[i] == 0 && !measure(&search, schemas->items[i], 0))
            return false;
    return true;
}
