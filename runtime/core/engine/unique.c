/* uniqueItems. */
#include "engine/array.h"
#include "engine/rounding.h"
#include "engine/violation.h"
#include "value/order.h"
#include "json/sort.h"
#include "json/text.h"

/* Pushes the normal forms of the first items on the scratch. */
static bool push_normal_items(const struct tenon_walk *walk, struct tenon_memory *memory, const char *at,
                              const char *end, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *item = tenon_end_of_space(tenon_end_of_space(at, end) + 1, end);
        struct tenon_string *normal = (struct tenon_string *)tenon_scratch(memory, sizeof *normal);

        at = tenon_end_of_value(item, end);
        if (!normal || !tenon_normalize_as_read(walk, memory, item, (size_t)(at - item), normal))
            return false;
    }
    return true;
}

/* Items that differ as they are written may not, once their defaults are filled in. */
static bool defaults_make_repeat(struct tenon_walk *walk, const struct tenon_array_walk *array, size_t count)
{
    return walk->defaults_filled != array->defaults_before && walk->judgement->sees_defaults &&
           !walk->has_mismatch &&
           tenon_holds_repeat(walk->judgement, tenon_held(array->type, array->place), count);
}

bool tenon_check_repeats(struct tenon_walk *walk, const struct tenon_array_walk *array, const char *end)
{
    struct tenon_spot spot = array->spot;
    const struct tenon_array_rules *rules = array->rules;
    struct tenon_memory memory = walk->judgement->memory;
    size_t count = array->count < rules->max_count ? array->count : rules->max_count;
    size_t slot_size = sizeof(struct tenon_string);

    if (count < 2 || (walk->has_mismatch && !walk->quiet))
        return true;
    if (array->stored_count == count && tenon_sorts_stored_items(array))
        slot_size = tenon_aligned(rules->items->size);
    else if (!tenon_spend_work(walk->judgement, (size_t)(end - spot.at)))
        return false;
    else if (!push_normal_items(walk, &memory, tenon_input_at(walk, spot.at), tenon_input_at(walk, end),
                                count))
        return tenon_exhausted(walk) != NULL;
    if (tenon_find_repeat(memory.high, count, slot_size) || defaults_make_repeat(walk, array, count))
        tenon_violate(walk, spot, TENON_ROW_OF(UNIQUE_ITEMS), "");
    return !walk->judgement->out_of_memory;
}
