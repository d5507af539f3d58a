#include "engine/plain.h"
#include "engine/rounding.h"
#include "engine/violation.h"
#include "value/order.h"
#include "json/sort.h"
#include "json/text.h"

/* The items that are stored lie on the scratch below top. */
struct array_walk {
    const struct tenon_type *type;
    const struct tenon_array_rules *rules;
    void *place;
    size_t count, stored_count;
    size_t defaults_before;
    unsigned char *top;
};

TENON_OUT_OF_LINE static char *walk_item(struct tenon_walk *walk, struct array_walk *array,
                                         struct tenon_spot spot)
{
    const struct tenon_array_rules *rules = array->rules;
    void *slot = NULL;

    if (array->count < rules->prefix_count)
        return tenon_walk_member(walk, spot, &rules->prefix[array->count], array->place);
    if (!rules->items && array->count >= rules->max_count)
        return tenon_skip_value(&walk->reader, spot.at);
    if (!rules->items || !rules->items->json_types)
        return tenon_skip_mismatch(walk, spot, "items", "expected no item at this place");
    if (array->place && array->count < rules->max_count && !walk->has_mismatch) {
        if (!(slot = tenon_push_zeroed(walk, rules->items->size)))
            return NULL;
        array->stored_count++;
    }
    return tenon_walk_value(walk, spot, rules->items, slot);
}

/* The shortcut through the items that are all of one type and within the count. Returns where it got to. */
TENON_INLINE char *take_items(struct tenon_walk *walk, struct array_walk *array, char *at,
                              const struct tenon_path *parent)
{
    const struct tenon_type *items = array->rules->items;
    struct tenon_path path = {parent, NULL, 0, false};
    size_t count = 0;

    if (array->rules->prefix_count || !items || !items->json_types)
        return at;
    for (; at && *at != ']' && count < array->rules->max_count && !walk->has_mismatch; count++) {
        void *slot = array->place ? tenon_push_zeroed(walk, items->size) : NULL;

        if (array->place && !slot)
            return NULL;
        path.size = count;
        at = tenon_advance(&walk->reader, tenon_take_value(walk, at, &path, items, slot), ']');
    }
    array->count = count;
    array->stored_count = array->place ? count : 0;
    return at;
}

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
static bool defaults_make_repeat(struct tenon_walk *walk, const struct array_walk *array, size_t count)
{
    return walk->defaults_filled != array->defaults_before && walk->judgement->sees_defaults &&
           !walk->has_mismatch &&
           tenon_holds_repeat(walk->judgement, tenon_held(array->type, array->place), count);
}

TENON_OUT_OF_LINE static bool check_unique(struct tenon_walk *walk, const struct array_walk *array,
                                           struct tenon_spot spot, const char *end)
{
    const struct tenon_array_rules *rules = array->rules;
    struct tenon_memory memory = walk->judgement->memory;
    size_t count = array->count < rules->max_count ? array->count : rules->max_count;
    size_t slot_size = sizeof(struct tenon_string);

    if (count < 2 || (walk->has_mismatch && !walk->quiet))
        return true;
    if (array->stored_count == count && rules->items->storage == TENON_STORE_STRING)
        slot_size = tenon_aligned(rules->items->size);
    else if (!tenon_spend_work(walk->judgement, (size_t)(end - spot.at)))
        return false;
    else if (!push_normal_items(walk, &memory, tenon_input_at(walk, spot.at), tenon_input_at(walk, end),
                                count))
        return tenon_exhausted(walk) != NULL;
    if (tenon_find_repeat(memory.high, count, slot_size) || defaults_make_repeat(walk, array, count))
        tenon_violate(walk, spot, TENON_CONSTRAINT_UNIQUE_ITEMS, "");
    return !walk->judgement->out_of_memory;
}

/* The commonest sizes are copied without a call. */
static void *gather_items(struct tenon_memory *memory, const unsigned char *top, size_t count, size_t size)
{
    if (TENON_FOR_SPEED && size == sizeof(double))
        return tenon_gather(memory, top, count, sizeof(double));
    if (TENON_FOR_SPEED && size == sizeof(struct tenon_string))
        return tenon_gather(memory, top, count, sizeof(struct tenon_string));
    return tenon_gather(memory, top, count, size);
}

static bool store_items(struct tenon_walk *walk, const struct array_walk *array)
{
    const struct tenon_array_rules *rules = array->rules;
    struct tenon_list list = {NULL, array->stored_count};

    for (size_t i = array->count; i < rules->prefix_count; i++)
        tenon_make_absent(&rules->prefix[i], array->place);
    if (!list.count)
        return true;
    list.items = gather_items(&walk->judgement->memory, array->top, list.count, rules->items->size);
    if (!list.items)
        return tenon_exhausted(walk) != NULL;
    memcpy((unsigned char *)array->place +
               (array->type->storage == TENON_STORE_TUPLE ? rules->items_offset : 0),
           &list, sizeof list);
    return true;
}

static void check_item_count(struct tenon_walk *walk, const struct array_walk *array, struct tenon_spot spot)
{
    if (array->count < array->rules->min_count)
        tenon_violate_count(walk, spot, TENON_CONSTRAINT_MIN_ITEMS, array->rules->min_count);
    if (array->count > array->rules->max_count) {
        tenon_violate_count(walk, spot, TENON_CONSTRAINT_MAX_ITEMS, array->rules->max_count);
        walk->judgement->items_dropped |= array->place && !walk->quiet;
    }
}

TENON_OUT_OF_LINE static bool give_place(struct tenon_walk *walk, struct array_walk *array)
{
    array->top = (unsigned char *)(array->place = tenon_push_zeroed(walk, array->type->size));
    return array->place != NULL;
}

char *tenon_walk_array(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                       const struct tenon_type *type, void *place)
{
    struct tenon_reader *reader = &walk->reader;
    const struct tenon_array_rules *rules = type->array;
    unsigned char *high = walk->judgement->memory.high;
    struct array_walk array = {type, rules, tenon_is_check(type) ? NULL : place, 0, 0, walk->defaults_filled,
                               high};
    char *at;

    /* Items are compared as they are stored, also where the value as a whole is not. */
    if (rules->unique && !walk->judgement->definition->size && !place && !tenon_is_check(type) &&
        !give_place(walk, &array))
        return NULL;
    walk->watchers += rules->unique;
    at = tenon_enter(reader, start);
    if (TENON_FOR_SPEED)
        at = take_items(walk, &array, at, path);
    for (; at && *at != ']'; array.count++) {
        struct tenon_path step = {path, NULL, array.count, false};

        at = tenon_advance(reader, walk_item(walk, &array, tenon_spot_at(at, &step)), ']');
    }
    walk->watchers -= rules->unique;
    if (!(at = tenon_leave(reader, at)) || (array.place && !store_items(walk, &array)))
        return NULL;
    check_item_count(walk, &array, tenon_spot_at(start, path));
    if (rules->unique && !check_unique(walk, &array, tenon_spot_at(start, path), at))
        return NULL;
    walk->judgement->memory.high = high;
    return at;
}
