#include "spell.h"

#include "guide/spelling.h"
#include "rest.h"
#include "tenon/gen/scan.h"
#include "vocabulary.h"

#define FOLLOWED_IN_STRINGS (TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | TENON_HAS(FORMAT))

/* Decoded, up to there. It lives until the next call. */
static struct tenon_string decoded_start(const struct cursor *cursor, uint32_t end, bool has_escapes)
{
    const char *text = cursor->guide.course->text, *quote = text + cursor->guide.level->start;
    struct tenon_memory memory = cursor->ground->decoded;

    if (has_escapes)
        return tenon_decode_part(quote, text + end, &memory);
    return (struct tenon_string){quote + 1, (size_t)(text + end - quote - 1)};
}

struct tenon_string tenon_start_so_far(const struct cursor *cursor)
{
    return decoded_start(cursor, cursor->guide.character, cursor->guide.surplus_size);
}

static uint32_t measure_ending(const struct cursor *cursor, size_t index, uint32_t member)
{
    const struct tenon_reading *reading = tenon_reading_at(cursor->guide.level, index);
    const struct tenon_type *value = cursor->strands[index].value;
    struct holder record;

    if (member == NO_MEMBER && !value)
        return tenon_bytes_after_scalar(cursor, reading);
    if (member == NO_MEMBER && !is_near_limit(cursor))
        return 0;
    record = tenon_record_of_key(cursor, reading);
    return tenon_bytes_after_key(&record, member, value);
}

/* The fewest bytes that must follow the closing quote under a reading, if the string is that member's key. */
static uint32_t ending_of(const struct cursor *cursor, size_t index, uint32_t member)
{
    const struct strand *strand = &cursor->strands[index];
    uint32_t *known;

    if (!strand->endings || strand->was_near_limit != is_near_limit(cursor))
        return measure_ending(cursor, index, member);
    known = &strand->endings[member == NO_MEMBER ? 0 : member];
    if (!*known)
        *known = 1 + measure_ending(cursor, index, member);
    return *known - 1;
}

bool tenon_spelt_of(const struct cursor *cursor, size_t reading, struct spelt *spelt)
{
    const struct tenon_guide *guide = &cursor->guide;
    const struct strand *strand = &cursor->strands[reading];
    uint32_t bytes = cursor->ground->limit - guide->character;
    uint32_t kept = 1 + ending_of(cursor, reading, NO_MEMBER);

    *spelt = (struct spelt){.strand = strand};
    for (size_t i = 0; i < strand->count; i++)
        spelt->states[i] = strand->is_free ? TENON_PATTERN_MATCHED : cursor->states[strand->first_state + i];
    spelt->room =
        tenon_room_in(cursor->ground, strand, tenon_string_length(guide),
                      guide->character - guide->level->start - 1 - guide->surplus_size, bytes - kept);
    return kept <= least_of(bytes, NEVER - 1);
}

static void keep_states(struct cursor *cursor, const struct spelt *spelt)
{
    for (size_t i = 0; !spelt->strand->is_free && i < spelt->strand->count; i++)
        cursor->states[spelt->strand->first_state + i] = (uint16_t)spelt->states[i];
}

/* What a word must begin with. */
struct spelling {
    const struct cursor *cursor;
    struct tenon_string start;    /* empty unless the cursor has words */
    const struct character *next; /* NULL, or the start of a further character */
    uint32_t end;                 /* in the text, of the start */
    bool is_whole;                /* nothing may follow */

    /* Of the reading. */
    const struct tenon_type *type;
    struct site site;
    uint32_t bytes_after;
};

/* A member's key may have controls, and other words are asked about theirs as a whole. */
static unsigned bans_of_words(const struct cursor *cursor)
{
    return bans_of(cursor->ground) & BAN_NEEDLESS_ESCAPES;
}

/* The size of the rest of the word and the quote, or NEVER if it is not spelt that way. */
static uint32_t bytes_to_spell(const struct spelling *s, struct word word)
{
    const char *at, *end = word.text.data + word.text.size;
    uint32_t size = 1, code_point;

    if (!begins_with(word, s->start))
        return NEVER;
    at = word.text.data + s->start.size;
    if (at == end ? s->next != NULL : s->is_whole)
        return NEVER;
    if (s->next) {
        if (!can_become(s->next, code_point = tenon_utf8_decode(&at)) ||
            !tenon_is_sayable(s->next, code_point, bans_of_words(s->cursor)))
            return NEVER;
        size += tenon_spelt_size(s->next, code_point);
    }
    return sum(size, tenon_size_as_json((struct tenon_string){at, (size_t)(end - at)}));
}

static bool fits_limit(const struct spelling *s, uint32_t bytes, uint32_t after)
{
    return sum(bytes, after) <= least_of(s->cursor->ground->limit - s->end, NEVER - 1);
}

static bool can_spell_value(void *context, struct word word)
{
    const struct spelling *s = context;

    return fits_limit(s, bytes_to_spell(s, word), s->bytes_after) &&
           tenon_admits_word(s->cursor, s->type, &s->site, word);
}

static bool can_spell_member(const struct spelling *s, size_t index)
{
    struct holder record = tenon_record_of_key(s->cursor, tenon_reading_at(s->cursor->guide.level, index));

    for (uint32_t i = record.next, end = tenon_end_of_next_members(&record); i < end; i++) {
        uint32_t bytes = bytes_to_spell(s, (struct word){'"', record.record->members[i].key});

        if (bytes < NEVER && tenon_member_can_come(&record, i) &&
            fits_limit(s, bytes, ending_of(s->cursor, index, i)))
            return true;
    }
    return false;
}

static bool can_spell_listed(struct spelling *s, size_t index)
{
    const struct cursor *cursor = s->cursor;
    const struct tenon_reading *reading = tenon_reading_at(cursor->guide.level, index);

    if (reading->role == TENON_ROLE_MEMBER_KEY)
        return can_spell_member(s, index);
    s->type = reading->type;
    s->site = tenon_scalar_site(cursor, reading);
    s->bytes_after = ending_of(cursor, index, NO_MEMBER);
    return cursor->shortlist ? any_shortlisted(cursor->shortlist, can_spell_value, s)
                             : tenon_any_listed(cursor, s->type, &s->site, can_spell_value, s);
}

/* Moves one reading past the character, unless that is NULL. */
static bool can_spell_freely(struct cursor *cursor, const struct spelling *s, size_t index,
                             const struct character *character, bool *has_words)
{
    struct spelt spelt;
    struct site site;

    if (!tenon_spelt_of(cursor, index, &spelt) ||
        !(character ? tenon_extend_spelt(&spelt, character) : tenon_spelt_can_end(&spelt)))
        return false;
    keep_states(cursor, &spelt);
    *has_words |= s->next && cursor->has_words;
    if (s->next || !cursor->has_words)
        return !s->is_whole || tenon_spelt_is_whole(&spelt);
    site = tenon_scalar_site(cursor, tenon_reading_at(cursor->guide.level, index));
    if (s->is_whole)
        return tenon_spelt_is_whole(&spelt) && tenon_site_admits(cursor, &site, (struct word){'"', s->start});
    return tenon_spelt_can_be_fresh(&(struct taken_words){cursor, &site, cursor->shortlist}, &spelt, s->start,
                                    has_words);
}

static bool sift_strands(struct cursor *cursor, struct spelling *s, uint64_t readings,
                         const struct character *character)
{
    bool has_words = false;

    for (uint64_t left = readings; left; left &= left - 1) {
        size_t index = tenon_lowest_bit(left);

        if (!cursor->strands[index].is_listed ? !can_spell_freely(cursor, s, index, character, &has_words)
                                              : !can_spell_listed(s, index))
            readings &= ~tenon_first_of(left);
        else
            has_words |= cursor->strands[index].is_listed;
    }
    cursor->has_words = has_words;
    return keep_readings(cursor, readings);
}

bool tenon_extend_strands(struct cursor *cursor)
{
    const struct tenon_guide *guide = &cursor->guide;
    const char *text = guide->course->text;
    struct spelling s = {.cursor = cursor};
    struct character character;

    if (!tenon_read_character(text + guide->character, text + guide->size + 1, &character) ||
        (character.is_whole && character.is_escape &&
         !tenon_is_sayable(&character, character.low, bans_of_words(cursor))))
        return false;
    s.next = character.is_whole ? NULL : &character;
    s.end = character.is_whole ? guide->size + 1 : guide->character;
    if (cursor->has_words)
        s.start = decoded_start(cursor, s.end, guide->surplus_size || (character.is_escape && !s.next));
    return sift_strands(cursor, &s, guide->level->live, &character);
}

bool tenon_close_strands(struct cursor *cursor)
{
    struct spelling s = {.cursor = cursor, .end = cursor->guide.size, .is_whole = true};

    if (cursor->has_words)
        s.start = tenon_start_so_far(cursor);
    return sift_strands(cursor, &s, cursor->guide.level->live, NULL);
}

/* Whether a string's strands say all that the engine would. */
static bool is_followed(const struct tenon_type *type)
{
    for (uint32_t i = 0; type->choice && i < type->choice->branch_count; i++)
        if (type->choice->branches[i].type->json_types & TENON_JSON_STRING &&
            !is_followed(type->choice->branches[i].type))
            return false;
    return !(type->constraints & ~(FOLLOWED_IN_STRINGS | (type->choice ? 0 : TENON_HAS_VALUES)));
}

/* The guide makes a reading for each class that takes a value, in their order. */
static const struct tenon_key_class *class_of(const struct tenon_object_rules *record, size_t ordinal)
{
    for (const struct tenon_key_class *class = record->classes;; class ++)
        if (class->type->json_types && !ordinal--)
            return class;
}

/* Whether the guide may give a key of that class to one whose reading has gone for want of a value. */
static bool may_take_key_from(const struct holder *record, const struct tenon_key_class *class)
{
    const struct tenon_key_class *classes = record->record->classes;

    for (const struct tenon_key_class *other = classes; other < classes + record->record->class_count;
         other++)
        if (other != class && other->pattern &&
            (is_near_limit(record->cursor) || tenon_bytes_after_key(record, NO_MEMBER, other->type) == NEVER))
            return true;
    return false;
}

static bool make_key_strand(struct cursor *cursor, size_t index, struct strand *strand)
{
    const struct tenon_level *level = cursor->guide.level;
    const struct tenon_reading *key = tenon_reading_at(level, index);
    struct holder record = tenon_record_of_key(cursor, key);
    const struct tenon_key_class *class;
    size_t ordinal = 0;

    while (tenon_reading_at(level, index - ordinal - 1)->role == TENON_ROLE_OTHER_KEY)
        ordinal++;
    class = class_of(record.record, ordinal);
    if (!(key->type->json_types & TENON_JSON_STRING) ||
        tenon_bytes_after_key(&record, NO_MEMBER, class->type) == NEVER ||
        !tenon_make_strand(cursor->ground, strand, key->type, class->pattern))
        return false;
    strand->value = class->type;
    strand->is_listed = key->type->allowed != NULL;
    strand->needs_engine |= !is_followed(key->type) || may_take_key_from(&record, class);
    return true;
}

static bool make_value_strand(struct cursor *cursor, const struct tenon_reading *reading,
                              struct strand *strand)
{
    const struct tenon_level *level = cursor->guide.level;
    struct site site = level->is_key ? (struct site){0} : site_around(cursor);

    if ((strand->is_listed = tenon_is_listed(cursor, reading->type, &site)))
        return true;
    if (!tenon_make_strand(cursor->ground, strand, reading->type, NULL))
        return false;
    strand->needs_engine |= level->is_key; /* the guide has given up its alternatives */
    for (uint64_t left = reading->unsure ? reading->parents : 0; left; left &= left - 1)
        strand->needs_engine |= !is_followed(tenon_first_reading(level->outer, left)->as.holder.child);
    return true;
}

static bool make_strand(struct cursor *cursor, size_t index, struct strand *strand, size_t *state_count)
{
    struct tenon_reading *reading = tenon_reading_at(cursor->guide.level, index);
    struct spelt spelt;

    *strand = (struct strand){.is_listed = true};
    reading->as.string.pattern = NULL; /* the strand follows it */
    if (reading->role == TENON_ROLE_MEMBER_KEY)
        return true;
    if (!(reading->role == TENON_ROLE_OTHER_KEY ? make_key_strand(cursor, index, strand)
                                                : make_value_strand(cursor, reading, strand)))
        return false;
    if (strand->is_listed || strand->is_free)
        return true;
    if (*state_count + strand->count > MOST_TRACKS)
        return tenon_free_strand(cursor->ground, strand);
    strand->first_state = (uint8_t)*state_count;
    *state_count += strand->count;
    spelt = tenon_begin_spelt(cursor->ground, strand);
    keep_states(cursor, &spelt);
    return true;
}

/* Endings are dear to measure only under rules and near the limit. False without memory. */
static bool hold_endings(struct cursor *cursor, size_t index, struct strand *strand)
{
    const struct tenon_level *level = cursor->guide.level;
    const struct tenon_reading *reading = tenon_reading_at(level, index);
    size_t size = sizeof *strand->endings;

    if (!(strand->was_near_limit = is_near_limit(cursor)) && !cursor->ground->trail_count)
        return true;
    if (reading->role == TENON_ROLE_MEMBER_KEY)
        size *= tenon_first_reading(level->outer, reading->parents)->as.holder.object->member_count;
    if ((strand->endings = hold(cursor, size)))
        memset(strand->endings, 0, size);
    return strand->endings != NULL;
}

bool tenon_open_strands(struct cursor *cursor)
{
    struct spelling s = {.cursor = cursor, .start = {"", 0}, .end = cursor->guide.size};
    uint64_t readings = cursor->guide.level->live;
    struct strand *strands =
        hold(cursor, cursor->guide.level->below / sizeof(struct tenon_reading) * sizeof *strands);
    size_t state_count = 0;

    if (!strands)
        return false;
    /* The level is frozen now, but no other cursor has seen it. */
    for (uint64_t left = readings; left; left &= left - 1) {
        size_t index = tenon_lowest_bit(left);

        if (!make_strand(cursor, index, &strands[index], &state_count) ||
            !hold_endings(cursor, index, &strands[index]))
            readings &= ~tenon_first_of(left);
    }
    cursor->strands = strands;
    cursor->has_words = true;
    cursor->searched_words = 0;
    cursor->shortlist = NULL;
    return sift_strands(cursor, &s, readings, NULL);
}

uint64_t tenon_open_readings(const struct cursor *cursor)
{
    uint64_t readings = 0;

    for (uint64_t left = cursor->guide.level->live; left; left &= left - 1)
        readings |= cursor->strands[tenon_lowest_bit(left)].is_listed ? 0 : tenon_first_of(left);
    return readings;
}

static bool is_free_for(const struct cursor *cursor, const struct strand *strand, uint32_t length)
{
    uint32_t so_far = tenon_string_length(&cursor->guide);

    return strand->is_free && !strand->is_listed && strand->min_length <= so_far + 1 &&
           strand->max_length - so_far >= length;
}

bool tenon_takes_any_text(const struct cursor *cursor, uint32_t length)
{
    if (is_near_limit(cursor) || cursor->ground->course.max_text_bytes != SIZE_MAX)
        return false;
    for (uint64_t left = cursor->guide.level->live; left; left &= left - 1)
        if (is_free_for(cursor, &cursor->strands[tenon_lowest_bit(left)], length))
            return true;
    return false;
}

bool tenon_is_boundless(const struct cursor *cursor)
{
    return tenon_takes_any_text(cursor, 2 * LONGEST_TOKEN);
}

bool tenon_ignores_content(const struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;
    struct site site = site_around(cursor);
    bool may_stay_empty = cursor->guide.size == level->start + 1 && !level->is_key;

    for (uint64_t left = level->live; left; left &= left - 1)
        if (cursor->strands[tenon_lowest_bit(left)].needs_engine)
            return false;
    return !cursor->unique_list && !trails_at(cursor->ground, &site, 1 << TRAIL_TARGET) &&
           !(cursor->ground->rules.count && (!level->outer->outer || may_stay_empty));
}

bool tenon_ends_alike(const struct cursor *cursor)
{
    for (uint64_t left = tenon_open_readings(cursor); left; left &= left - 1)
        if (!is_free_for(cursor, &cursor->strands[tenon_lowest_bit(left)], LONGEST_TOKEN))
            return false;
    return !is_near_limit(cursor) && tenon_ignores_content(cursor);
}
