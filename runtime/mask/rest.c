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

/* For each reading of a level whose child is open: the bytes that must follow that child. Returns its site.
 */
static struct site measure_beyond(const struct cursor *cursor, const struct tenon_level *level,
                                  enum child_stage child, uint32_t sizes[TENON_MOST_READINGS])
{
    uint32_t outer_sizes[TENON_MOST_READINGS];
    struct site site = {0};

    sizes[0] = 0;
    if (level->outer)
        site = measure_beyond(cursor, level->outer, CHILD_FILLED, outer_sizes);
    for (uint64_t left = level->outer ? level->live : 0; left; left &= left - 1) {
        const struct tenon_reading *reading = tenon_first_reading(level, left);
        struct holder holder = holder_of(cursor, level, reading, site, child);

        sizes[tenon_lowest_bit(left)] =
            sum(tenon_least_tail(&holder), least_among(outer_sizes, reading->parents));
    }
    return tenon_child_site(cursor->ground, level, &site, false);
}

static uint32_t bytes_beyond(const struct cursor *cursor, const struct tenon_level *level, uint64_t parents,
                             enum child_stage stage)
{
    uint32_t sizes[TENON_MOST_READINGS];

    if (!level->outer)
        return 0;
    measure_beyond(cursor, level->outer, stage, sizes);
    return least_among(sizes, parents);
}

uint32_t tenon_bytes_after_scalar(const struct cursor *cursor, const struct tenon_reading *reading)
{
    return is_near_limit(cursor) ? bytes_beyond(cursor, cursor->guide.level, reading->parents, CHILD_FILLED)
                                 : 0;
}

struct holder tenon_record_of_key(const struct cursor *cursor, const struct tenon_reading *key)
{
    const struct tenon_level *level = cursor->guide.level->outer;

    return holder_of(cursor, level, tenon_first_reading(level, key->parents),
                     tenon_level_site(cursor->ground, level), CHILD_NONE);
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
    return size == NEVER ? NEVER : 0;
}

static bool has_key_within(const struct holder *record, uint32_t bytes)
{
    const struct tenon_object_rules *rules = record->record;

    for (uint32_t i = record->next, end = tenon_end_of_next_members(record); i < end; i++)
        if (tenon_member_can_come(record, i) && sum(tenon_bytes_after_key(record, i, NULL),
                                                    tenon_size_as_json(rules->members[i].key) + 2) <= bytes)
            return true;
    for (uint32_t i = 0; i < rules->class_count; i++)
        if (sum(tenon_bytes_after_key(record, NO_MEMBER, rules->classes[i].type),
                tenon_least_key(record, &rules->classes[i])) <= bytes)
            return true;
    return false;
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

static enum tenon_stop can_finish(struct tenon_guide *guide, struct tenon_reading *reading,
                                  const void *argument)
{
    const struct cursor *cursor = argument;
    const struct tenon_level *level = guide->level;
    bool is_first = guide->mode == TENON_AT_FIRST_KEY || guide->mode == TENON_AT_FIRST_ITEM;
    bool awaits_child = guide->mode == TENON_AT_COLON || guide->mode == TENON_AT_VALUE;
    struct holder holder = holder_of(cursor, level, reading, tenon_level_site(cursor->ground, level),
                                     awaits_child ? CHILD_UNOPENED : CHILD_NONE);
    uint32_t size = awaits_child ? least_child(&holder) + (guide->mode == TENON_AT_COLON) : 0, tail = 0;
    uint32_t bytes = least_of(bytes_left(cursor), NEVER - 1);
    bool is_thorough = cursor->ground->trail_count || is_near_limit(cursor);

    if (guide->mode == TENON_AT_KEY)
        return has_key_within(&holder, bytes) ? TENON_GOES_ON : TENON_STOP_KEY;
    if (level->outer && (is_first || is_thorough))
        tail = tenon_least_tail(&holder);
    size = sum(size, tail - (is_first && tail > 1 && tail < NEVER));
    if (is_thorough || is_near_limit(cursor)) /* which the sizes may just have shown */
        size = sum(size, bytes_beyond(cursor, level, reading->parents,
                                      is_first && tail == 1 ? CHILD_EMPTY : CHILD_FILLED));
    return size <= bytes ? TENON_GOES_ON : TENON_STOP_CLOSED;
}

bool tenon_sift_holders(struct cursor *cursor)
{
    return tenon_own_level(&cursor->guide) && tenon_sift(&cursor->guide, can_finish, cursor);
}
