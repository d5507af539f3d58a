#include "guide/key.h"

#include "guide/holder.h"
#include "guide/spelling.h"

static size_t count_key_readings(const struct tenon_level *level)
{
    size_t count = 0;

    for (uint64_t left = level->live; left; left &= left - 1)
        count += 1 + (size_t)tenon_first_reading(level, left)->as.holder.object->class_count;
    return count;
}

/* False without memory. */
static bool add_key_readings(const struct tenon_guide *guide, struct tenon_level *level, uint64_t parent)
{
    const struct tenon_holding *record = &tenon_first_reading(guide->level, parent)->as.holder;
    const struct tenon_object_rules *rules = record->object;
    const struct tenon_type *names = rules->names ? rules->names : &tenon_unknown_value;
    struct tenon_reading *key =
        tenon_add_reading(guide, level, &tenon_unknown_value, TENON_ROLE_MEMBER_KEY, parent);

    if (!key)
        return false;
    key->as.string.word = record->next_member;
    for (uint32_t i = 0; i < rules->class_count; i++) {
        if (!rules->classes[i].type->json_types)
            continue;
        if (!(key = tenon_add_reading(guide, level, names, TENON_ROLE_OTHER_KEY, parent)))
            return false;
        key->as.string.pattern = rules->classes[i].pattern;
    }
    return true;
}

bool tenon_open_key(struct tenon_guide *guide)
{
    struct tenon_level *outer = guide->level, *level = tenon_begin_level(guide);
    bool has_memory = level != NULL;

    if (count_key_readings(outer) > TENON_MOST_READINGS)
        has_memory = has_memory &&
                     tenon_add_reading(guide, level, &tenon_unknown_value, TENON_ROLE_SCALAR, outer->live);
    else
        for (uint64_t left = outer->live; left && has_memory; left &= left - 1)
            has_memory = add_key_readings(guide, level, tenon_first_of(left));
    if (!has_memory)
        return tenon_halt(guide, TENON_STOP_MEMORY);
    level->is_key = true;
    guide->level = level;
    return tenon_begin_string(guide);
}

bool tenon_close_key(struct tenon_guide *guide)
{
    struct tenon_span span = {guide->level->start, guide->size};
    uint64_t parents = tenon_parents_of(guide->level, guide->level->live);
    struct tenon_string key = {guide->course->text + span.start + 1, span.end - span.start - 2};
    struct tenon_course course = *guide->course;
    const struct tenon_course *shared = guide->course;
    bool goes_on;

    if (!tenon_pop_level(guide))
        return false;
    guide->level->live = parents;
    guide->level->key = span;
    guide->mode = TENON_AT_COLON;
    if (!guide->surplus_size)
        return tenon_sift(guide, tenon_take_key, &key);

    struct tenon_memory memory = tenon_spare_memory(guide);

    if (!(key = tenon_decode_part(key.data - 1, key.data + key.size, &memory)).data)
        return tenon_halt(guide, TENON_STOP_MEMORY);
    /* The floor rises over the decoded key for as long as that is needed. */
    course.floor = memory.low;
    guide->course = &course;
    goes_on = tenon_sift(guide, tenon_take_key, &key);
    guide->course = shared;
    return goes_on;
}
