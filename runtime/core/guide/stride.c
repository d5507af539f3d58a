#include "guide/stride.h"

#include "guide/holder.h"
#include "guide/opening.h"
#include "guide/spelling.h"
#include "guide/watch.h"
#include "json/sort.h"

/* An enum with more values is not searched for one that the text ends in. */
#define FEW_VALUES 16

/* What reading a token gives, if not the offset that follows it. */
#define NOT_PLAIN 0u
#define CUT_SHORT 1u

struct stride {
    const struct tenon_course *course;
    char *text;
    uint32_t end;
    struct tenon_lookahead *ahead;
    struct tenon_level *level;
    struct tenon_reading *reading;
};

TENON_INLINE uint32_t past_space(const char *text, uint32_t at)
{
    while (!TENON_LIKELY((unsigned char)text[at] > ' ') && tenon_is_space(text[at]))
        at++;
    return at;
}

TENON_INLINE bool begins_word(struct tenon_string word, const char *text, size_t size)
{
    return size <= word.size && tenon_same_bytes(word.data, text, size);
}

TENON_INLINE uint32_t stride_string(const struct stride *s, const struct tenon_string_rules *rules,
                                    uint32_t first)
{
    size_t most =
        rules->max_length < s->course->max_text_bytes ? rules->max_length : s->course->max_text_bytes;
    uint32_t stop =
        tenon_plain_end(s->text, s->ahead->plain_end > first ? s->ahead->plain_end : first, s->end);

    if (stop - first > most)
        return NOT_PLAIN;
    if (stop < s->end)
        return s->text[stop] == '"' && stop - first >= rules->min_length ? stop + 1 : NOT_PLAIN;
    s->ahead->plain_end = s->end;
    s->ahead->free_end = most < UINT32_MAX - first ? first + (uint32_t)most : UINT32_MAX;
    return CUT_SHORT;
}

static uint32_t stride_enum(const struct stride *s, const struct tenon_allowed *allowed, uint32_t first)
{
    uint32_t stop = tenon_plain_end(s->text, first, s->end), count = allowed->string_count;
    struct tenon_string text = {s->text + first, stop - first};
    bool is_whole = stop < s->end;

    if (text.size > s->course->max_text_bytes || (is_whole && s->text[stop] != '"'))
        return NOT_PLAIN;
    if (count > FEW_VALUES)
        return is_whole && tenon_search_strings(allowed->strings, allowed->string_order, count, sizeof text,
                                                text) < count
                   ? stop + 1
                   : NOT_PLAIN;
    for (uint32_t i = 0; i < count; i++)
        if ((!is_whole || allowed->strings[i].size == text.size) &&
            begins_word(allowed->strings[i], text.data, text.size))
            return is_whole ? stop + 1 : CUT_SHORT;
    return NOT_PLAIN;
}

static uint32_t stride_number(const struct stride *s, const struct tenon_type *type, uint32_t at)
{
    const char *after = tenon_end_of_plain_number(type, s->text + at);

    if (after == s->text + s->end)
        return CUT_SHORT;
    return after && tenon_may_follow_value(*after) ? (uint32_t)(after - s->text) : NOT_PLAIN;
}

TENON_INLINE uint32_t stride_value(const struct stride *s, uint32_t at)
{
    struct tenon_holding *holder = &s->reading->as.holder;
    const struct tenon_type *type = holder->child;
    bool is_string = s->text[at] == '"';

    if (type->constraints & ~(TENON_GUIDE_HANDLES | TENON_HAS_VALUES) || holder->slot > TENON_SLOT_ENTRY ||
        (s->reading->watches && tenon_child_watches(s->course, s->reading, s->level->count)))
        return NOT_PLAIN;
    if (type->allowed)
        return is_string && type->storage == TENON_STORE_ENUM && !type->string
                   ? stride_enum(s, type->allowed, at + 1)
                   : NOT_PLAIN;
    if (is_string)
        return type->storage == TENON_STORE_STRING ? stride_string(s, type->string, at + 1) : NOT_PLAIN;
    return type->number ? stride_number(s, type, at) : NOT_PLAIN;
}

/* The member that follows the last one, if it may come; else NULL. */
TENON_INLINE const struct tenon_member *member_in_turn(const struct stride *s)
{
    const struct tenon_holding *record = &s->reading->as.holder;
    uint32_t next = record->next_member;

    if (next >= record->object->member_count || tenon_has_seen(s->level, s->reading, next) ||
        record->count >= record->object->max_count || !record->object->members[next].type->json_types)
        return NULL;
    return &record->object->members[next];
}

TENON_INLINE uint32_t stride_key(const struct stride *s, const struct tenon_member *member, uint32_t at)
{
    uint32_t stop = tenon_plain_end(s->text, at + 1, s->end);

    if (s->text[at] != '"' || !begins_word(member->key, s->text + at + 1, stop - at - 1))
        return NOT_PLAIN;
    if (stop == s->end)
        return CUT_SHORT;
    if (s->text[stop] != '"' || stop - at - 1 != member->key.size)
        return NOT_PLAIN;
    tenon_take_member(s->level, s->reading, s->reading->as.holder.next_member);
    s->level->key.start = at;
    return s->level->key.end = stop + 1;
}

TENON_INLINE void note_child(const struct stride *s, uint32_t start, uint32_t end)
{
    s->level->last.start = start;
    s->level->last.end = end;
    s->level->count++;
}

/* Leaves the guide before a token that was not taken. */
TENON_INLINE bool rest_at(struct tenon_guide *guide, const struct stride *s, enum tenon_mode mode,
                          uint32_t at, uint32_t outcome)
{
    guide->mode = (uint8_t)mode;
    guide->size = at;
    return at == s->end || outcome == CUT_SHORT;
}

TENON_INLINE bool stride_record(struct tenon_guide *guide, const struct stride *s)
{
    struct tenon_holding *record = &s->reading->as.holder;
    enum tenon_mode mode = (enum tenon_mode)guide->mode;
    uint32_t at = past_space(s->text, guide->size), next;

    for (;; mode = TENON_AT_COMMA) {
        if (mode != TENON_AT_VALUE && mode != TENON_AT_COLON) {
            const struct tenon_member *member = member_in_turn(s);

            if (!member || (mode == TENON_AT_COMMA && s->text[at] != ','))
                return rest_at(guide, s, mode, at, NOT_PLAIN);
            if (mode == TENON_AT_COMMA) {
                s->level->key.start = s->level->key.end = 0;
                at = past_space(s->text, at + 1);
                mode = TENON_AT_KEY;
            }
            if ((next = stride_key(s, member, at)) <= CUT_SHORT)
                return rest_at(guide, s, mode, at, next);
            at = past_space(s->text, next);
        }
        if (mode != TENON_AT_VALUE) {
            if (s->text[at] != ':')
                return rest_at(guide, s, TENON_AT_COLON, at, NOT_PLAIN);
            at = past_space(s->text, at + 1);
        }
        next = record->count < record->object->max_count ? stride_value(s, at) : NOT_PLAIN;
        if (next <= CUT_SHORT)
            return rest_at(guide, s, TENON_AT_VALUE, at, next);
        record->count++;
        note_child(s, at, next);
        at = past_space(s->text, next);
    }
}

TENON_INLINE bool stride_list(struct tenon_guide *guide, const struct stride *s)
{
    enum tenon_mode mode = (enum tenon_mode)guide->mode;
    uint32_t at = past_space(s->text, guide->size), next;

    for (;; mode = TENON_AT_COMMA) {
        if (mode != TENON_AT_VALUE) {
            if ((mode == TENON_AT_COMMA && s->text[at] != ',') ||
                tenon_expect_item(guide, s->reading, NULL) != TENON_GOES_ON)
                return rest_at(guide, s, mode, at, NOT_PLAIN);
            if (mode == TENON_AT_COMMA) {
                at = past_space(s->text, at + 1);
                mode = TENON_AT_VALUE;
            }
        }
        if ((next = stride_value(s, at)) <= CUT_SHORT)
            return rest_at(guide, s, mode, at, next);
        note_child(s, at, next);
        at = past_space(s->text, next);
    }
}

bool tenon_stride(struct tenon_guide *guide, uint32_t end, struct tenon_lookahead *ahead)
{
    struct stride s = {guide->course, guide->course->text, end, ahead, guide->level, NULL};

    ahead->free_end = 0;
    if (guide->mode > TENON_AT_COMMA || !tenon_is_single(s.level->live))
        return guide->size == end;
    s.reading = tenon_first_reading(s.level, s.level->live);
    if (s.reading->role == TENON_ROLE_RECORD)
        return stride_record(guide, &s);
    return s.reading->role == TENON_ROLE_LIST ? stride_list(guide, &s) : guide->size == end;
}
