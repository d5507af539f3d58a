#include "guide/holder.h"

#include "guide/consult.h"
#include "guide/watch.h"
#include "guide/words.h"
#include "tenon/gen/shape.h"
#include "value/constraints.h"
#include "json/sort.h"

enum {
    KEY_IN_PAIR,
    VALUE_IN_PAIR
};

TENON_BEGIN_TABLES
static const struct tenon_type unvetted_string = {.json_types = TENON_JSON_STRING, .walk = tenon_walk_any};
static const struct tenon_type vetted_string = {
    .storage = TENON_STORE_RAW, .json_types = TENON_JSON_STRING, .walk = tenon_walk_any};
static const struct tenon_type filler_value = {.json_types = TENON_JSON_BOOLEAN, .walk = tenon_walk_any};

static const struct tenon_member pair_members[] = {
    {.key = {TENON_PAIR_KEY, sizeof TENON_PAIR_KEY - 1}, .type = &unvetted_string},
    {.key = {TENON_PAIR_VALUE, sizeof TENON_PAIR_VALUE - 1}, .type = &tenon_unknown_value}};
static const uint32_t pair_order[] = {KEY_IN_PAIR, VALUE_IN_PAIR};
static const struct tenon_object_rules pair_rules = {
    .members = pair_members, .member_order = pair_order, .member_count = 2, .max_count = SIZE_MAX};
static const struct tenon_object_rules wrapper_rules = {.members = &pair_members[VALUE_IN_PAIR],
                                                        .member_order = pair_order,
                                                        .member_count = 1,
                                                        .max_count = SIZE_MAX};

static const struct tenon_key_class unknown_key = {NULL, &tenon_unknown_value};
static const struct tenon_object_rules unknown_object = {
    .classes = &unknown_key, .class_count = 1, .max_count = SIZE_MAX};
static const struct tenon_array_rules unknown_array = {.items = &tenon_unknown_value, .max_count = SIZE_MAX};
TENON_END_TABLES

/* No dialect changes what raw JSON holds, so any rules that it has are left to the engine. */
static const struct tenon_object_rules *followed_object(const struct tenon_type *type)
{
    if (type->storage == TENON_STORE_OBJECT)
        return type->object;
    return tenon_is_check(type) ? &unknown_object : tenon_any_value.object;
}

static const struct tenon_array_rules *followed_array(const struct tenon_type *type)
{
    if (type->storage == TENON_STORE_ARRAY || type->storage == TENON_STORE_TUPLE)
        return type->array;
    return tenon_is_check(type) ? &unknown_array : tenon_any_value.array;
}

static bool leaves_rules_unfollowed(const struct tenon_reading *holder)
{
    const struct tenon_type *type = holder->type;
    const struct tenon_object_rules *object = type->object;

    if (holder->role == TENON_ROLE_LIST)
        return type->array && type->array != followed_array(type);
    if (!object || (holder->role != TENON_ROLE_RECORD && holder->role != TENON_ROLE_PAIRS))
        return false;
    return object != followed_object(type);
}

bool tenon_begin_holder(const struct tenon_guide *guide, struct tenon_level *level,
                        struct tenon_reading *holder)
{
    const struct tenon_object_rules *rules;
    size_t words;
    uint64_t *seen;

    holder->unsure |= leaves_rules_unfollowed(holder);
    holder->as.holder.is_plain = holder->role == TENON_ROLE_LIST ? tenon_is_plain_list(holder->type)
                                                                 : holder->role == TENON_ROLE_RECORD &&
                                                                       tenon_is_plain_record(holder->type);
    if (level->opener == '[')
        return true;
    rules = holder->role == TENON_ROLE_RECORD ? followed_object(holder->type)
            : holder->role == TENON_ROLE_PAIR ? &pair_rules
                                              : &wrapper_rules;
    words = rules->member_count / 64 + 1;
    if (!(seen = (uint64_t *)tenon_extend_level(guide, level, words * sizeof *seen)))
        return false;
    seen[0] = 0;
    if (words > 1)
        memset(seen, 0, words * sizeof *seen);
    holder->as.holder.object = rules;
    holder->as.holder.seen = level->below / (uint32_t)sizeof *seen;
    return true;
}

static void set_slot(struct tenon_reading *holder, enum tenon_slot slot, const struct tenon_type *child)
{
    holder->as.holder.slot = (uint8_t)slot;
    holder->as.holder.child = child;
    holder->as.holder.member = NULL;
}

static bool takes_other_keys(const struct tenon_object_rules *rules)
{
    for (uint32_t i = 0; i < rules->class_count; i++)
        if (rules->classes[i].type->json_types)
            return true;
    return false;
}

enum tenon_stop tenon_expect_key(struct tenon_guide *guide, struct tenon_reading *reading,
                                 const void *argument)
{
    const struct tenon_holding *holder = &reading->as.holder;
    struct tenon_words_on_offer keys = tenon_keys_on_offer(guide->course, guide->level, reading);
    uint32_t word = holder->next_member;

    (void)argument;
    if (!takes_other_keys(holder->object) && !tenon_find_any_word(&keys, &word))
        return TENON_STOP_KEY;
    /* In a dialect, a key may yet turn out to stand for nothing. */
    return holder->count >= holder->object->max_count && !guide->course->shapes ? TENON_STOP_MAX_PROPERTIES
                                                                                : TENON_GOES_ON;
}

enum tenon_stop tenon_expect_item(struct tenon_guide *guide, struct tenon_reading *reading,
                                  const void *argument)
{
    const struct tenon_array_rules *rules = followed_array(reading->type);
    struct tenon_holding *holder = &reading->as.holder;
    uint32_t index = guide->level->count;

    (void)argument;
    if (reading->role != TENON_ROLE_LIST) {
        set_slot(reading, TENON_SLOT_PAIR, reading->type);
        return index >= followed_object(reading->type)->max_count ? TENON_STOP_MAX_PROPERTIES : TENON_GOES_ON;
    }
    if (index >= rules->max_count)
        return TENON_STOP_MAX_ITEMS;
    holder->member = index < rules->prefix_count ? &rules->prefix[index] : NULL;
    holder->child = holder->member ? holder->member->type : rules->items;
    if (!holder->member && !(holder->child && holder->child->json_types))
        return TENON_STOP_ITEM;
    return reading->watches && tenon_limiting_rule(guide->course, reading, index) ? TENON_STOP_RULE
                                                                                  : TENON_GOES_ON;
}

/* Sets the class of a key that is no member. */
static enum tenon_stop classify_key(struct tenon_guide *guide, struct tenon_holding *holder,
                                    const struct tenon_object_rules *rules, struct tenon_string key,
                                    struct tenon_span span)
{
    enum tenon_stop stop;

    if ((holder->key_class = tenon_class_of_key(rules, key)) == rules->class_count)
        return TENON_STOP_KEY;
    stop = rules->names ? tenon_consult(guide, rules->names, span) : TENON_GOES_ON;
    return stop == TENON_STOP_CLOSED ? TENON_STOP_KEY_NAME : stop;
}

static const struct tenon_member *member_called(const struct tenon_course *course,
                                                const struct tenon_reading *record, struct tenon_string key)
{
    const struct tenon_object_rules *rules = record->as.holder.object;
    const struct tenon_key_alias *alias =
        rules->alias_count ? tenon_alias_named(course->shapes, course->definition->root, record->type, key)
                           : NULL;

    return alias ? &rules->members[alias->member] : tenon_find_member(rules, key);
}

/* A spill may name members, and count as any number of keys, so it leaves the record to the engine. */
static void take_added_key(struct tenon_reading *record)
{
    bool spills = tenon_spills(record->type);

    set_slot(record, spills ? TENON_SLOT_SPILL : TENON_SLOT_FILLER, spills ? record->type : &filler_value);
    record->as.holder.has_added = true;
    record->as.holder.is_plain = false;
    record->unsure |= spills;
}

/* A value that comes before its key has a known type only if all keys agree. */
static void set_pair_slot(struct tenon_reading *pair)
{
    const struct tenon_object_rules *rules = followed_object(pair->type);
    struct tenon_holding *holder = &pair->as.holder;

    if (holder->member == &pair_members[KEY_IN_PAIR])
        set_slot(pair, TENON_SLOT_PAIR_KEY, rules->member_count ? &unvetted_string : &vetted_string);
    else if (holder->pair_key.end ? holder->key_class < rules->class_count
                                  : rules->class_count == 1 && !rules->member_count)
        set_slot(pair, TENON_SLOT_ENTRY, rules->classes[holder->key_class].type);
    else
        set_slot(pair, TENON_SLOT_ENTRY, &tenon_unknown_value);
}

enum tenon_stop tenon_take_key(struct tenon_guide *guide, struct tenon_reading *reading, const void *argument)
{
    struct tenon_string key = *(const struct tenon_string *)argument;
    struct tenon_holding *holder = &reading->as.holder;
    const struct tenon_member *member = member_called(guide->course, reading, key);
    const char *added = tenon_key_to_add(guide->course, reading);
    enum tenon_stop stop;

    if (added && strlen(added) == key.size && memcmp(added, key.data, key.size) == 0) {
        take_added_key(reading);
    } else if (!member) {
        if ((stop = classify_key(guide, holder, holder->object, key, guide->level->key)) != TENON_GOES_ON)
            return stop;
        set_slot(reading, TENON_SLOT_ENTRY, holder->object->classes[holder->key_class].type);
        holder->other_count++;
    } else if (tenon_has_seen(guide->level, reading, (uint32_t)(member - holder->object->members))) {
        return TENON_STOP_REPEATED_KEY;
    } else {
        tenon_take_member(guide->level, reading, (uint32_t)(member - holder->object->members));
        if (reading->role == TENON_ROLE_WRAPPER)
            set_slot(reading, TENON_SLOT_VALUE, reading->type);
        else if (reading->role == TENON_ROLE_PAIR)
            set_pair_slot(reading);
    }
    return TENON_GOES_ON;
}

enum tenon_stop tenon_count_child(const struct tenon_course *course, struct tenon_reading *holder, char first)
{
    struct tenon_holding *record = &holder->as.holder;

    if (holder->role != TENON_ROLE_RECORD || record->slot > TENON_SLOT_ENTRY ||
        (first == 'n' && record->member && tenon_comes_as_null(course->shapes, record->member)))
        return TENON_GOES_ON;
    return ++record->count > record->object->max_count ? TENON_STOP_MAX_PROPERTIES : TENON_GOES_ON;
}

static enum tenon_stop take_pair_key(struct tenon_guide *guide, struct tenon_reading *pair)
{
    const struct tenon_object_rules *rules = followed_object(pair->type);
    struct tenon_span span = pair->as.holder.pair_key = guide->level->last;
    struct tenon_memory memory = tenon_spare_memory(guide);
    const char *text = guide->course->text;
    struct tenon_string key = tenon_decode_part(text + span.start, text + span.end - 1, &memory);

    if (!key.data)
        return TENON_STOP_MEMORY;
    if (!tenon_find_member(rules, key))
        return classify_key(guide, &pair->as.holder, rules, key, span);
    pair->as.holder.key_class = rules->class_count;
    return TENON_GOES_ON;
}

enum tenon_stop tenon_take_child(struct tenon_guide *guide, struct tenon_reading *reading,
                                 const void *argument)
{
    (void)argument;
    if (reading->role != TENON_ROLE_PAIR)
        return TENON_GOES_ON;
    if (reading->as.holder.slot == TENON_SLOT_PAIR_KEY)
        return take_pair_key(guide, reading);
    reading->as.holder.pair_value = guide->level->last;
    return TENON_GOES_ON;
}

static bool has_required_members(const struct tenon_level *level, const struct tenon_reading *record)
{
    const struct tenon_object_rules *rules = record->as.holder.object;

    if (record->as.holder.member_count == rules->member_count)
        return true;
    for (uint32_t i = 0; i < rules->member_count; i++)
        if (!(rules->members[i].flags & TENON_MEMBER_OPTIONAL) && !tenon_has_seen(level, record, i))
            return false;
    return true;
}

bool tenon_may_close(const struct tenon_level *level, const struct tenon_reading *holder)
{
    const struct tenon_holding *record = &holder->as.holder;

    if (holder->role == TENON_ROLE_LIST)
        return level->count >= followed_array(holder->type)->min_count;
    if (holder->role == TENON_ROLE_PAIRS)
        return level->count >= followed_object(holder->type)->min_count;
    if (holder->role == TENON_ROLE_SPILL || (record->has_added && holder->unsure))
        return true;
    return has_required_members(level, holder) && record->count >= record->object->min_count;
}

bool tenon_may_repeat(const struct tenon_level *level, const struct tenon_reading *holder)
{
    if (holder->role == TENON_ROLE_RECORD)
        return holder->as.holder.other_count > 1 && !tenon_is_check(holder->type);
    return holder->role == TENON_ROLE_PAIRS && level->count > 1;
}
