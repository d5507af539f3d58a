#include "guide/stride.h"

#include "guide/holder.h"
#include "guide/opening.h"
#include "guide/plain.h"
#include "guide/watch.h"
#include "json/sort.h"

/* An enum with more values is not searched for one that the text ends in. */
#define FEW_VALUES 16

/* How the attempt to take a token ends. */
enum stride_outcome {
    TOKEN_TAKEN,
    TOKEN_CUT_SHORT, /* the text ends before it, or in it */
    TOKEN_NOT_PLAIN
};

/* Holds the guide's place, which is written back when the stride ends. */
struct stride {
    struct tenon_guide *guide;
    struct tenon_lookahead *ahead;
    const char *text, *at, *end;
    struct tenon_level *level;
    struct tenon_reading *reading;
    enum tenon_mode mode;
};

TENON_INLINE uint32_t offset_in_stride(const struct stride *s, const char *at)
{
    return (uint32_t)(at - s->text);
}

TENON_INLINE enum stride_outcome take_token(struct stride *s, const char *end, enum tenon_mode next)
{
    while (!TENON_LIKELY((unsigned char)*end > ' ') && tenon_is_space(*end))
        end++;
    s->at = end;
    s->mode = next;
    return TOKEN_TAKEN;
}

TENON_INLINE enum stride_outcome take_child(struct stride *s, uint32_t start, const char *end)
{
    s->level->last.start = start;
    s->level->last.end = offset_in_stride(s, end);
    s->level->count++;
    return take_token(s, end, TENON_AT_COMMA);
}

TENON_INLINE enum stride_outcome take_scalar(struct stride *s, const char *end)
{
    s->reading->as.holder.count++;
    return take_child(s, offset_in_stride(s, s->at), end);
}

TENON_INLINE bool begins_word(struct tenon_string word, const char *text, size_t size)
{
    return size <= word.size && tenon_same_bytes(word.data, text, size);
}

TENON_INLINE enum stride_outcome stride_string(struct stride *s, const struct tenon_string_rules *rules)
{
    const char *first = s->at + 1;
    const char *stop = tenon_plain_end(s->ahead->plain_end > first ? s->ahead->plain_end : first, s->end);
    size_t size = (size_t)(stop - first), most = s->guide->course->max_text_bytes;

    most = rules->max_length < most ? rules->max_length : most;
    if (!TENON_LIKELY(size <= most))
        return TOKEN_NOT_PLAIN;
    if (*stop == '"')
        return size >= rules->min_length ? take_scalar(s, stop + 1) : TOKEN_NOT_PLAIN;
    if (stop != s->end)
        return TOKEN_NOT_PLAIN;
    s->ahead->plain_end = stop;
    s->ahead->free_end = offset_in_stride(s, first) + (uint32_t)(most < INT32_MAX ? most : INT32_MAX);
    return TOKEN_CUT_SHORT;
}

static bool is_on_offer(const struct tenon_allowed *allowed, struct tenon_string text, bool is_whole)
{
    uint32_t count = allowed->string_count;

    if (count > FEW_VALUES)
        return is_whole && tenon_search_strings(allowed->strings, allowed->string_order, count, sizeof text,
                                                text) < count;
    for (uint32_t i = 0; i < count; i++)
        if ((!is_whole || allowed->strings[i].size == text.size) &&
            begins_word(allowed->strings[i], text.data, text.size))
            return true;
    return false;
}

TENON_INLINE enum stride_outcome stride_enum(struct stride *s, const struct tenon_allowed *allowed)
{
    const char *stop = tenon_plain_end(s->at + 1, s->end);
    struct tenon_string text = {s->at + 1, (size_t)(stop - s->at - 1)};

    if (text.size > s->guide->course->max_text_bytes || (*stop != '"' && stop != s->end) ||
        !is_on_offer(allowed, text, stop != s->end))
        return TOKEN_NOT_PLAIN;
    return stop == s->end ? TOKEN_CUT_SHORT : take_scalar(s, stop + 1);
}

TENON_INLINE enum stride_outcome stride_number(struct stride *s, const struct tenon_type *type)
{
    const char *after = tenon_end_of_plain_number(type, (char *)s->at);

    if (after == s->end)
        return TOKEN_CUT_SHORT;
    return after && tenon_may_follow_value(*after) ? take_scalar(s, after) : TOKEN_NOT_PLAIN;
}

/* Pushes a level with one reading and one word of its members' bits. */
TENON_INLINE enum stride_outcome stride_in(struct stride *s, const struct tenon_type *type,
                                           enum tenon_role role)
{
    const struct tenon_course *course = s->guide->course;
    const uint32_t below = sizeof(struct tenon_reading) + sizeof(uint64_t);
    unsigned char *top = (unsigned char *)s->level - s->level->below;
    struct tenon_level *outer = s->level, *level = (struct tenon_level *)(void *)top - 1;

    if ((size_t)(top - course->floor) < sizeof *level + below || outer->depth >= course->max_depth)
        return TOKEN_NOT_PLAIN;
    s->reading->as.holder.count++;
    s->level = tenon_blank_level(level, outer, offset_in_stride(s, s->at), *s->at);
    level->live = 1;
    level->below = below;
    level->depth++;
    s->reading = tenon_blank_reading(tenon_reading_at(level, 0), type, role, outer->live);
    s->reading->as.holder.is_plain = true;
    s->reading->as.holder.object = type->object;
    s->reading->as.holder.seen = below / sizeof(uint64_t);
    *tenon_seen_word(level, s->reading, 0) = 0;
    return take_token(s, s->at + 1, role == TENON_ROLE_LIST ? TENON_AT_FIRST_ITEM : TENON_AT_FIRST_KEY);
}

/* Takes the bracket that closes a value which has all that it must have. */
TENON_INLINE enum stride_outcome stride_out(struct stride *s)
{
    struct tenon_level *outer = s->level->outer;
    uint64_t parents = s->reading->parents;
    uint32_t start = s->level->start;

    if (s->reading->unsure || !tenon_is_single(parents) ||
        !tenon_first_reading(outer, parents)->as.holder.is_plain)
        return TOKEN_NOT_PLAIN;
    outer->live = parents;
    s->level = outer;
    s->reading = tenon_first_reading(outer, parents);
    return take_child(s, start, s->at + 1);
}

TENON_INLINE enum stride_outcome stride_value(struct stride *s)
{
    const struct tenon_type *type = s->reading->as.holder.child;

    if (type->constraints & ~(TENON_GUIDE_HANDLES | TENON_HAS_VALUES) ||
        (s->reading->watches && tenon_child_watches(s->guide->course, s->reading, s->level->count)))
        return TOKEN_NOT_PLAIN;
    if (type->allowed)
        return *s->at == '"' && type->storage == TENON_STORE_ENUM && !type->string
                   ? stride_enum(s, type->allowed)
                   : TOKEN_NOT_PLAIN;
    if (*s->at == '"')
        return type->storage == TENON_STORE_STRING ? stride_string(s, type->string) : TOKEN_NOT_PLAIN;
    if (*s->at == '{' && tenon_is_plain_record(type) && type->object->member_count <= 64)
        return stride_in(s, type, TENON_ROLE_RECORD);
    if (*s->at == '[' && tenon_is_plain_list(type))
        return stride_in(s, type, TENON_ROLE_LIST);
    return type->number ? stride_number(s, type) : TOKEN_NOT_PLAIN;
}

TENON_INLINE enum stride_outcome stride_colon(struct stride *s)
{
    return *s->at == ':' ? take_token(s, s->at + 1, TENON_AT_VALUE) : TOKEN_NOT_PLAIN;
}

TENON_INLINE enum stride_outcome stride_key(struct stride *s, struct tenon_string key)
{
    const char *first = s->at + 1, *stop = tenon_plain_end(first, s->end);

    if (!TENON_LIKELY(*s->at == '"' && stop == first + key.size && *stop == '"'))
        return *s->at == '"' && stop == s->end && begins_word(key, first, (size_t)(stop - first))
                   ? TOKEN_CUT_SHORT
                   : TOKEN_NOT_PLAIN;
    if (!tenon_same_bytes(key.data, first, key.size))
        return TOKEN_NOT_PLAIN;
    tenon_take_member(s->level, s->reading, s->reading->as.holder.next_member);
    s->level->key.start = offset_in_stride(s, s->at);
    s->level->key.end = offset_in_stride(s, stop + 1);
    take_token(s, stop + 1, TENON_AT_COLON);
    return stride_colon(s);
}

/* Up to the value of the member that follows the last one, or out of the record. */
TENON_INLINE enum stride_outcome stride_to_member(struct stride *s)
{
    const struct tenon_holding *record = &s->reading->as.holder;
    const struct tenon_member *member = record->object->members + record->next_member;

    if (*s->at == '}')
        return s->mode != TENON_AT_KEY && record->member_count == record->object->member_count &&
                       !record->other_count
                   ? stride_out(s)
                   : TOKEN_NOT_PLAIN;
    if (record->next_member >= record->object->member_count ||
        tenon_has_seen(s->level, s->reading, record->next_member) || !member->type->json_types)
        return TOKEN_NOT_PLAIN;
    if (s->mode == TENON_AT_COMMA) {
        if (*s->at != ',')
            return TOKEN_NOT_PLAIN;
        s->level->key.start = s->level->key.end = 0;
        take_token(s, s->at + 1, TENON_AT_KEY);
    }
    return stride_key(s, member->key);
}

/* Up to the next item, or out of the list. */
TENON_INLINE enum stride_outcome stride_to_item(struct stride *s)
{
    const struct tenon_array_rules *rules = s->reading->type->array;

    if (*s->at == ']')
        return s->level->count >= rules->min_count ? stride_out(s) : TOKEN_NOT_PLAIN;
    if (s->level->count >= rules->max_count ||
        (s->reading->watches && tenon_limiting_rule(s->guide->course, s->reading, s->level->count)))
        return TOKEN_NOT_PLAIN;
    s->reading->as.holder.child = rules->items;
    if (s->mode == TENON_AT_COMMA)
        return *s->at == ',' ? take_token(s, s->at + 1, TENON_AT_VALUE) : TOKEN_NOT_PLAIN;
    return s->at != s->end ? take_token(s, s->at, TENON_AT_VALUE) : TOKEN_CUT_SHORT;
}

/* Returns whether all is taken but the start of a token. */
TENON_INLINE bool stride_while_plain(struct tenon_guide *guide, uint32_t end, struct tenon_lookahead *ahead)
{
    const char *text = guide->course->text;
    struct stride s = {guide,
                       ahead,
                       text,
                       NULL,
                       text + end,
                       guide->level,
                       tenon_first_reading(guide->level, guide->level->live),
                       TENON_STOPPED};
    enum stride_outcome outcome;

    if (guide->mode > TENON_AT_COMMA || !tenon_is_single(s.level->live) || !s.reading->as.holder.is_plain)
        return guide->size == end;
    outcome = take_token(&s, text + guide->size, (enum tenon_mode)guide->mode);
    if (s.mode == TENON_AT_COLON)
        outcome = stride_colon(&s);
    while (outcome == TOKEN_TAKEN) {
        if (s.mode != TENON_AT_VALUE)
            outcome = s.reading->role == TENON_ROLE_LIST ? stride_to_item(&s) : stride_to_member(&s);
        if (s.mode == TENON_AT_VALUE)
            outcome = stride_value(&s);
    }
    guide->level = s.level;
    guide->size = offset_in_stride(&s, s.at);
    guide->mode = (uint8_t)s.mode;
    return outcome == TOKEN_CUT_SHORT || s.at == s.end;
}

bool tenon_stride(struct tenon_guide *guide, uint32_t end, struct tenon_lookahead *ahead)
{
    ahead->free_end = 0;
    while (!stride_while_plain(guide, end, ahead))
        if (!tenon_guide_step(guide, end))
            return false;
    return true;
}
