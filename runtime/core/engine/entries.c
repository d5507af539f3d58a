/* The keys of an object that are no members, and the constraints on all its keys. */
#include "engine/object.h"
#include "engine/trial.h"
#include "engine/violation.h"
#include "tenon/gen/pattern.h"

/* Checks the value against the classes from that one on whose patterns match its key. */
static bool recheck_classes(struct tenon_walk *walk, const struct tenon_object_rules *rules, uint32_t first,
                            struct tenon_spot value)
{
    for (uint32_t i = first; i < rules->class_count && rules->classes[i].pattern; i++)
        if (tenon_pattern_matches(rules->classes[i].pattern, value.path->key, value.path->size) &&
            !tenon_recheck(walk, value, rules->classes[i].type))
            return false;
    return true;
}

char *tenon_walk_other_key(struct tenon_walk *walk, struct tenon_object_walk *object,
                           struct tenon_spot key_spot, char *at)
{
    struct tenon_string key = {key_spot.path->key, key_spot.path->size};
    struct tenon_spot value = {at, key_spot.path};
    uint32_t index = tenon_class_of_key(object->rules, key);

    if (index == object->rules->class_count)
        return tenon_skip_unknown_key(walk, key_spot, at);
    if (!recheck_classes(walk, object->rules, index + 1, value))
        return NULL;
    if (object->is_check)
        return tenon_walk_value(walk, value, object->rules->classes[index].type, NULL);
    return tenon_vet_text(walk, key_spot, key) ? tenon_walk_entry(walk, object, index, key, value) : NULL;
}

static bool store_entries(struct tenon_walk *walk, const struct tenon_object_walk *object)
{
    const struct tenon_object_rules *rules = object->rules;
    struct tenon_list list = {
        tenon_gather_items(&walk->judgement->memory, object->top, object->entry_count, rules->entry_size),
        object->entry_count};

    if (!list.items)
        return tenon_exhausted(walk) != NULL;
    if (object->place)
        memcpy((unsigned char *)object->place + rules->entries_offset, &list, sizeof list);
    return true;
}

/* The entries have been stored, so their keys can move together over them. */
static bool check_repeated_keys(struct tenon_walk *walk, const struct tenon_object_walk *object,
                                const struct tenon_path *parent)
{
    struct tenon_string *keys = (struct tenon_string *)(void *)object->top;
    const unsigned char *slot = object->top;
    const struct tenon_string *repeat;

    for (size_t i = 0; i < object->key_count; i++) {
        slot -= tenon_aligned(i < object->entry_count ? object->rules->entry_size : sizeof *keys);
        memmove(--keys, slot, sizeof *keys);
    }
    if (!(repeat = tenon_find_repeat(keys, object->key_count, sizeof *keys)))
        return true;

    struct tenon_path path = {parent, repeat->data, repeat->size, true};

    return tenon_mismatch(walk, tenon_spot_at((char *)repeat->data - 1, &path), "duplicate_key",
                          TENON_REPEAT_MESSAGE);
}

static bool finish_entries(struct tenon_walk *walk, const struct tenon_object_walk *object, char *start,
                           const struct tenon_path *path)
{
    const struct tenon_object_rules *rules = object->rules;
    struct tenon_spot spot = {start, path};

    if (object->entry_count && !store_entries(walk, object))
        return false;
    if (object->shared_bits && !check_repeated_keys(walk, object, spot.path))
        return false;
    if (object->count < rules->min_count)
        tenon_violate_count(walk, spot, TENON_ROW_OF(MIN_PROPERTIES), rules->min_count);
    if (object->count > rules->max_count) {
        tenon_violate_count(walk, spot, TENON_ROW_OF(MAX_PROPERTIES), rules->max_count);
        walk->judgement->items_dropped |=
            object->place && object->entry_count < object->key_count && !walk->quiet;
    }
    return true;
}

const struct tenon_entry_reader tenon_entry_reader = {tenon_try, recheck_classes, tenon_walk_other_key,
                                                      finish_entries};
