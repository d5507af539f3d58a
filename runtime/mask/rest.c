#include "rest.h"

static struct holder holder_of(const struct cursor *cursor, const struct tenon_level *level,
                               const struct tenon_reading *reading, struct site site, enum child_stage child)
{
    const struct tenon_holding *holding = &reading->as.holder;
    struct holder holder = {.cursor = cursor,
                            .type = reading->type,
                            .record = holding->object,
                            .site = site,
                            .depth_left = cursor->ground->course.max_depth - level->depth,
                            .count = level->count + (child != CHILD_NONE),
                            .current = NO_MEMBER,
                            .child = child,
                            .level = level,
                            .reading = reading};

    if (holder.record && !cursor->ground->any_order)
        holder.next = holding->other_count ? holder.record->member_count : holding->next_member;
    if (holder.record && child != CHILD_NONE && holding->member)
        holder.current = (uint32_t)(holding->member - holder.record->members);
    return holder;
}

static uint32_t least_among(const uint32_t *sizes, uint64_t readings)
{
    uint32_t size = NEVER;

    for (uint64_t left = readings; left; left &= left - 1)
        size = least_of(size, sizes[tenon_lowest_bit(left)]);
    return size;
}

void tenon_settle_levels(const struct cursor *cursor)
{
    cursor->ground->settled = tenon_guide_top(&cursor->guide);
    for (size_t i = 0; i < KEPT_OUTLOOKS; i++)
        cursor->ground->outlooks[i].level = NULL;
}

void tenon_unsettle_levels(struct ground *ground)
{
    ground->settled = NULL;
}

static bool is_settled(const struct ground *ground, const void *held)
{
    uintptr_t floor = (uintptr_t)ground->course.floor;

    return ground->settled && (uintptr_t)held - floor >= (uintptr_t)ground->settled - floor;
}

static const struct outlook *outlook_from(const struct cursor *cursor, const struct tenon_level *level,
                                          enum child_stage child, struct outlook *space);

static void measure_outlook(const struct cursor *cursor, struct outlook *outlook, enum child_stage child)
{
    const struct tenon_level *level = outlook->level;
    struct cursor outside = *cursor;
    struct outlook space;
    const struct outlook *outer = outlook_from(cursor, level->outer, CHILD_FILLED, &space);

    outside.local_facts = outlook->local_facts;
    for (uint64_t left = level->live; left; left &= left - 1) {
        const struct tenon_reading *reading = tenon_first_reading(level, left);
        struct holder holder = holder_of(&outside, level, reading, outer->site, child);

        outlook->sizes[tenon_lowest_bit(left)] =
            sum(tenon_least_tail(&holder), least_among(outer->sizes, reading->parents));
    }
    outlook->site = tenon_child_site(cursor->ground, level, &outer->site, false);
}

/* It lies in the space or the ground, and lasts until the next call. */
static const struct outlook *outlook_from(const struct cursor *cursor, const struct tenon_level *level,
                                          enum child_stage child, struct outlook *space)
{
    struct ground *ground = cursor->ground;
    struct outlook *kept = &ground->outlooks[level->depth % KEPT_OUTLOOKS];
    const struct fact *local_facts = tenon_facts_outside(cursor, level->start + 1);

    if (!level->outer) {
        space->site = tenon_child_site(ground, level, NULL, false);
        space->sizes[0] = 0;
        return space;
    }
    if (ground->settled && child == CHILD_FILLED && kept->level == level && kept->facts == cursor->facts &&
        kept->local_facts == local_facts)
        return kept;
    space->level = level;
    space->facts = cursor->facts;
    space->local_facts = local_facts;
    measure_outlook(cursor, space, child);
    if (child == CHILD_FILLED && is_settled(ground, level) && is_settled(ground, cursor->facts) &&
        is_settled(ground, local_facts))
        *kept = *space;
    return space;
}

static uint32_t bytes_beyond(const struct cursor *cursor, const struct tenon_level *level, uint64_t parents,
                             enum child_stage stage)
{
    struct outlook space;

    return level->outer ? least_among(outlook_from(cursor, level->outer, stage, &space)->sizes, parents) : 0;
}

uint32_t tenon_bytes_after_scalar(const struct cursor *cursor, const struct tenon_reading *reading)
{
    return is_near_limit(cursor) ? bytes_beyond(cursor, cursor->guide.level, reading->parents, CHILD_FILLED)
                                 : 0;
}

struct holder tenon_record_of_key(const struct cursor *cursor, const struct tenon_reading *key)
{
    const struct tenon_level *level = cursor->guide.level->outer;

    return holder_of(cursor, level, tenon_first_reading(level, key->parents), site_around(cursor),
                     CHILD_NONE);
}

uint32_t tenon_end_of_next_members(const struct holder *record)
{
    const struct tenon_object_rules *rules = record->record;

    for (uint32_t i = record->next; !record->cursor->ground->any_order && i < rules->member_count; i++)
        if (!(rules->members[i].flags & TENON_MEMBER_OPTIONAL))
            return i + 1;
    return rules->member_count;
}

static uint32_t least_other_value(const struct holder *record, const struct tenon_type *type)
{
    struct site site = tenon_member_site(record->cursor->ground, &record->site, record->record, NULL);

    return tenon_least_value(record->cursor, type, &site, record->depth_left);
}

/* Up to the end of the record. */
static uint32_t least_after_key(const struct holder *record, uint32_t member, const struct tenon_type *type)
{
    struct holder after = tenon_with_key(record, member);
    uint32_t value =
        member == NO_MEMBER ? least_other_value(record, type) : tenon_least_member(record, member);

    return sum(value + 1, tenon_least_tail(&after));
}

/* Whether a key can leave it without a way to close, other than by passing a required member. */
static bool minds_its_keys(const struct holder *record)
{
    return record->site.trails || record->record->min_count || record->record->max_count != SIZE_MAX;
}

uint32_t tenon_bytes_after_key(const struct holder *record, uint32_t member, const struct tenon_type *type)
{
    const struct cursor *cursor = record->cursor;
    uint32_t size;

    if (is_near_limit(cursor))
        return sum(least_after_key(record, member, type),
                   bytes_beyond(cursor, record->level, record->reading->parents, CHILD_FILLED));
    if (minds_its_keys(record) || (member == NO_MEMBER && !cursor->ground->any_order))
        size = least_after_key(record, member, type);
    else
        size = member == NO_MEMBER ? least_other_value(record, type) : tenon_least_member(record, member);
    if (is_near_limit(cursor)) /* as the size has just shown */
        return tenon_bytes_after_key(record, member, type);
    return size == NEVER ? NEVER : 0;
}

/* With the first key that needs no more than so many bytes, or NEVER. */
static uint32_t bytes_with_some_key(const struct holder *record, uint32_t bytes)
{
    const struct tenon_object_rules *rules = record->record;
    uint32_t size = NEVER;

    for (uint32_t i = record->next, end = tenon_end_of_next_members(record); i < end && size > bytes; i++)
        if (tenon_member_can_come(record, i))
            size = sum(tenon_bytes_after_key(record, i, NULL), tenon_size_as_json(rules->members[i].key) + 2);
    for (uint32_t i = 0; i < rules->class_count && size > bytes; i++)
        size = sum(tenon_bytes_after_key(record, NO_MEMBER, rules->classes[i].type),
                   tenon_least_key(record, &rules->classes[i]));
    return size <= bytes ? size : NEVER;
}

static uint32_t least_child(const struct holder *holder)
{
    const struct tenon_level *level = holder->level;
    struct site site;

    if (level->opener == '[')
        return tenon_least_item(holder, level->count);
    if (holder->current != NO_MEMBER)
        return tenon_least_member(holder, holder->current);
    site = tenon_child_site(holder->cursor->ground, level, &holder->site, false);
    return tenon_least_value(holder->cursor, holder->reading->as.holder.child, &site, holder->depth_left);
}

/* Not always the fewest, but within the bytes on offer if any way is. */
static uint32_t bytes_to_finish(const struct cursor *cursor, const struct tenon_reading *reading,
                                uint32_t bytes)
{
    const struct tenon_guide *guide = &cursor->guide;
    const struct tenon_level *level = guide->level;
    bool is_first = guide->mode == TENON_AT_FIRST_KEY || guide->mode == TENON_AT_FIRST_ITEM;
    bool awaits_child = guide->mode == TENON_AT_COLON || guide->mode == TENON_AT_VALUE;
    struct holder holder = holder_of(cursor, level, reading, tenon_level_site(cursor->ground, level),
                                     awaits_child ? CHILD_UNOPENED : CHILD_NONE);
    uint32_t size = awaits_child ? least_child(&holder) + (guide->mode == TENON_AT_COLON) : 0, tail = 0;
    bool is_thorough = cursor->ground->trail_count || is_near_limit(cursor);

    if (guide->mode == TENON_AT_KEY)
        return bytes_with_some_key(&holder, bytes);
    if (guide->mode == TENON_AT_FIRST_ITEM)
        tenon_least_item(&holder, 0); /* its size may bring the limit near */
    if (level->outer && (is_first || is_thorough))
        tail = tenon_least_tail(&holder);
    size = sum(size, tail - (is_first && tail > 1 && tail < NEVER));
    if (is_thorough || is_near_limit(cursor)) /* which the sizes may just have shown */
        size = sum(size, bytes_beyond(cursor, level, reading->parents,
                                      is_first && tail == 1 ? CHILD_EMPTY : CHILD_FILLED));
    return size;
}

bool tenon_sift_holders(struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;
    uint32_t bytes = least_of(bytes_left(cursor), NEVER - 1);
    uint64_t kept = 0;

    cursor->spare_bytes = is_near_limit(cursor) ? bytes : 0;
    for (uint64_t left = level->live; left; left &= left - 1) {
        uint32_t size = bytes_to_finish(cursor, tenon_first_reading(level, left), bytes);

        if (size <= bytes) {
            kept |= tenon_first_of(left);
            cursor->spare_bytes = least_of(cursor->spare_bytes, bytes - size);
        }
    }
    return keep_readings(cursor, kept);
}
