/* Arrays and tuples. Items wait on the scratch until the array ends, unless they are plain scalars. */
#include "engine/array.h"

#include "engine/plain.h"
#include "engine/violation.h"

TENON_OUT_OF_LINE static char *walk_item(struct tenon_walk *walk, struct tenon_array_walk *array,
                                         struct tenon_spot spot)
{
    const struct tenon_array_rules *rules = array->rules;
    void *slot = NULL;

    if (array->count < rules->prefix_count)
        return tenon_walk_member(walk, spot, &rules->prefix[array->count], array->place);
    if (!rules->items && array->count >= rules->max_count)
        return tenon_skip_value(&walk->reader, spot.at);
    if (!rules->items || !rules->items->json_types)
        return tenon_skip_mismatch(walk, spot, "items", TENON_NO_ITEM_MESSAGE);
    if (array->place && array->count < rules->max_count && !walk->has_mismatch) {
        if (!(slot = tenon_push_zeroed(walk, rules->items->size)))
            return NULL;
        array->stored_count++;
    }
    return tenon_walk_value(walk, spot, rules->items, slot);
}

/* The shortcut through the items that are all of one type and within the count. Returns where it got to. */
TENON_INLINE char *take_items(struct tenon_walk *walk, struct tenon_array_walk *array, char *at,
                              const struct tenon_path *parent)
{
    const struct tenon_type *items = array->rules->items;
    struct tenon_path path = {parent, NULL, 0, false};
    size_t count = array->count;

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

/* Where there is no room for a second copy, the items turn round on the scratch and slide down. */
TENON_OUT_OF_LINE static void *gather_in_place(struct tenon_memory *memory, unsigned char *top, size_t count,
                                               size_t size)
{
    size_t stride = tenon_aligned(size);
    unsigned char *bottom = top - count * stride, *items;

    for (size_t i = 0; i < count / 2; i++) {
        for (size_t j = 0; j < size; j++) {
            unsigned char *low = bottom + i * stride + j, *high = top - (i + 1) * stride + j, byte = *low;

            *low = *high;
            *high = byte;
        }
    }
    memory->high = top;
    items = (unsigned char *)tenon_keep(memory, count * size);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < size; j++)
            items[i * size + j] = bottom[i * stride + j];
    return items;
}

static bool store_items(struct tenon_walk *walk, const struct tenon_array_walk *array)
{
    const struct tenon_array_rules *rules = array->rules;
    struct tenon_memory *memory = &walk->judgement->memory;
    struct tenon_list list = {NULL, array->stored_count};

    for (size_t i = array->count; i < rules->prefix_count; i++)
        tenon_make_absent(&rules->prefix[i], array->place);
    if (!list.count)
        return true;
    list.items = tenon_gather_items(memory, array->top, list.count, rules->items->size);
    if (!tenon_sorts_stored_items(array)) {
        list.items =
            list.items ? list.items : gather_in_place(memory, array->top, list.count, rules->items->size);
        memory->high = array->top;
    }
    if (!list.items)
        return tenon_exhausted(walk) != NULL;
    memcpy((unsigned char *)array->place +
               (array->type->storage == TENON_STORE_TUPLE ? rules->items_offset : 0),
           &list, sizeof list);
    return true;
}

static void check_item_count(struct tenon_walk *walk, const struct tenon_array_walk *array,
                             struct tenon_spot spot)
{
    if (array->count < array->rules->min_count)
        tenon_violate_count(walk, spot, TENON_ROW_OF(MIN_ITEMS), array->rules->min_count);
    if (array->count > array->rules->max_count) {
        tenon_violate_count(walk, spot, TENON_ROW_OF(MAX_ITEMS), array->rules->max_count);
        walk->judgement->items_dropped |= array->place && !walk->quiet;
    }
}

TENON_OUT_OF_LINE static bool give_place(struct tenon_walk *walk, struct tenon_array_walk *array)
{
    array->top = (unsigned char *)(array->place = tenon_push_zeroed(walk, array->type->size));
    return array->place != NULL;
}

TENON_OUT_OF_LINE char *tenon_walk_items(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                                         const struct tenon_type *type, void *place, char *at, size_t taken)
{
    struct tenon_reader *reader = &walk->reader;
    const struct tenon_array_rules *rules = type->array;
    size_t count = TENON_FOR_SPEED ? taken : 0;
    unsigned char *high =
        walk->judgement->memory.high + (place && count ? count * tenon_aligned(rules->items->size) : 0);
    struct tenon_array_walk array = {
        {start, path},         type, rules, tenon_is_check(type) ? NULL : place, count, 0,
        walk->defaults_filled, high};

    /* Items are compared as they are stored, also where the value as a whole is not. */
    if (rules->unique && !walk->judgement->definition->size && !place && !tenon_is_check(type) &&
        !give_place(walk, &array))
        return NULL;
    walk->watchers += rules->unique;
    if (TENON_FOR_SPEED)
        at = take_items(walk, &array, at, path);
    for (; at && *at != ']'; array.count++) {
        struct tenon_path step = {path, NULL, array.count, false};

        at = tenon_advance(reader, walk_item(walk, &array, tenon_spot_at(at, &step)), ']');
    }
    walk->watchers -= rules->unique;
    if (!(at = tenon_leave(reader, at)) || (array.place && !store_items(walk, &array)))
        return NULL;
    check_item_count(walk, &array, array.spot);
    if (rules->unique && !rules->check_repeats(walk, &array, at))
        return NULL;
    walk->judgement->memory.high = high;
    return at;
}

/*
 * The shortcut through a list of plain scalars. They take no memory of their own, so the list grows where it
 * will stay. It keeps to a sixteenth of the free memory, so that its items could still move to the scratch.
 */
TENON_INLINE char *take_scalars(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                                const struct tenon_type *type, void *place, char *at)
{
    const struct tenon_array_rules *rules = type->array;
    const struct tenon_type *items = rules->items;
    struct tenon_memory *memory = &walk->judgement->memory;
    unsigned char *slot = memory->low, *limit = slot + (size_t)(memory->high - slot) / 16;
    size_t count = 0;

    for (char *end; at && *at != ']'; at = tenon_advance(&walk->reader, end, ']')) {
        if (!TENON_LIKELY(!place || items->size <= (size_t)(limit - slot)) ||
            !TENON_LIKELY(count < rules->max_count &&
                          (end = tenon_take_scalar(walk, at, items, place ? slot : NULL))))
            break;
        slot += place ? items->size : 0;
        count++;
    }
    if (!at)
        return NULL;
    if (!TENON_LIKELY(*at == ']' && count >= rules->min_count)) {
        for (size_t i = 0; place && i < count; i++)
            memcpy(memory->high -= tenon_aligned(items->size), memory->low + i * items->size, items->size);
        walk->reader.reach = at;
        return tenon_walk_items(walk, start, path, type, place, at, count);
    }
    if (place && count)
        tenon_store_list(place, tenon_keep(memory, (size_t)(slot - memory->low)), count);
    return tenon_leave(&walk->reader, at);
}

TENON_OUT_OF_LINE static char *store_scalars(struct tenon_walk *walk, char *start,
                                             const struct tenon_path *path, const struct tenon_type *type,
                                             void *place, char *at)
{
    TENON_ASSUME(place);
    return take_scalars(walk, start, path, type, place, at);
}

TENON_OUT_OF_LINE static char *check_scalars(struct tenon_walk *walk, char *start,
                                             const struct tenon_path *path, const struct tenon_type *type,
                                             char *at)
{
    return take_scalars(walk, start, path, type, NULL, at);
}

TENON_INLINE bool starts_plain_records(const struct tenon_walk *walk, const struct tenon_array_rules *rules,
                                       const char *at)
{
    const struct tenon_type *items = rules->items;

    return items && items->shortcut == TENON_SHORTCUT_OBJECT && items->table && at && *at == '{' &&
           rules->max_count && !walk->has_mismatch && tenon_comes_as_members(walk->shapes, items);
}

char *tenon_walk_array(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                       const struct tenon_type *type, void *place)
{
    char *at = tenon_enter(&walk->reader, start);

    if (TENON_FOR_SPEED && type->shortcut == TENON_SHORTCUT_ARRAY) {
        if (starts_plain_records(walk, type->array, at))
            return place ? tenon_store_records(walk, start, path, type, place, at)
                         : tenon_check_records(walk, start, path, type, at);
        if (tenon_has_plain_scalars(type->array->items))
            return place && !walk->has_mismatch ? store_scalars(walk, start, path, type, place, at)
                                                : check_scalars(walk, start, path, type, at);
    }
    return tenon_walk_items(walk, start, path, type, place, at, 0);
}
