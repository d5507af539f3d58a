#include "guide/spelling.h"

#include "format/pattern.h"
#include "guide/watch.h"
#include "guide/words.h"
#include "tenon/gen/scan.h"
#include "value/constraints.h"
#include "json/text.h"

/* So far, once decoded. */
static uint32_t spelt_size(const struct tenon_guide *guide)
{
    return guide->character - guide->level->start - 1 - guide->surplus_size;
}

static bool is_vetted(const struct tenon_guide *guide, const struct tenon_reading *reading)
{
    if (reading->role == TENON_ROLE_OTHER_KEY)
        reading = tenon_first_reading(guide->level->outer, reading->parents);
    return reading->role != TENON_ROLE_MEMBER_KEY && reading->type->storage != TENON_STORE_NOTHING;
}

static bool has_words(const struct tenon_reading *reading)
{
    return reading->role == TENON_ROLE_MEMBER_KEY || reading->type->allowed;
}

static struct tenon_words_on_offer words_for(const struct tenon_guide *guide,
                                             const struct tenon_reading *reading)
{
    const struct tenon_level *outer = guide->level->outer;

    if (reading->role == TENON_ROLE_MEMBER_KEY)
        return tenon_keys_on_offer(guide->course, outer, tenon_first_reading(outer, reading->parents));
    return tenon_values_on_offer(reading->type->allowed);
}

/* A key's type is its propertyNames, which also has the blame for its pattern unless that is its class's. */
static enum tenon_stop blame(const struct tenon_reading *reading, enum tenon_stop stop)
{
    const struct tenon_string_rules *rules = reading->type->string;

    if (reading->role != TENON_ROLE_OTHER_KEY)
        return reading->role == TENON_ROLE_SCALAR ? stop : TENON_STOP_KEY;
    return stop != TENON_STOP_PATTERN ||
                   (rules && rules->pattern_count && rules->patterns[0] == reading->as.string.pattern)
               ? TENON_STOP_KEY_NAME
               : TENON_STOP_KEY;
}

static size_t length_left(const struct tenon_guide *guide, const struct tenon_reading *reading)
{
    return (reading->type->string ? reading->type->string->max_length : SIZE_MAX) -
           tenon_string_length(guide);
}

static size_t size_left(const struct tenon_guide *guide, const struct tenon_reading *reading)
{
    return is_vetted(guide, reading) ? guide->course->max_text_bytes - spelt_size(guide) : SIZE_MAX;
}

static void find_free_end(struct tenon_guide *guide)
{
    size_t room = UINT32_MAX - guide->size;

    for (uint64_t left = guide->level->live; left && room; left &= left - 1) {
        const struct tenon_reading *reading = tenon_first_reading(guide->level, left);
        size_t length = length_left(guide, reading), size = size_left(guide, reading);

        room = length < room ? length : room;
        room = size < room ? size : room;
        if (has_words(reading) || reading->as.string.pattern || reading->as.string.rule)
            room = 0;
    }
    guide->free_end = guide->size + (uint32_t)room;
}

/* Only automata are followed, and of those a reading's first. The engine has the last word on all. */
static void choose_pattern(struct tenon_reading *reading)
{
    const struct tenon_string_rules *rules = reading->type->string;
    struct tenon_spelling *string = &reading->as.string;

    if (!string->pattern && rules && rules->pattern_count)
        string->pattern = rules->patterns[0];
    if (string->pattern && string->pattern->places)
        string->pattern = NULL;
    if (string->pattern)
        string->state = string->pattern->start;
}

static enum tenon_stop begin_spelling(struct tenon_guide *guide, struct tenon_reading *reading,
                                      const void *argument)
{
    struct tenon_spelling *string = &reading->as.string;
    struct tenon_words_on_offer words;

    (void)argument;
    choose_pattern(reading);
    if (has_words(reading)) {
        words = words_for(guide, reading);
        if (!tenon_find_any_word(&words, &string->word))
            return blame(reading, TENON_STOP_ENUM);
    }
    if (reading->watches && reading->type->storage != TENON_STORE_RAW &&
        (string->rule = tenon_listing_rule(guide->course, reading)))
        return tenon_listed_on_offer(guide->course, string->rule).count ? TENON_GOES_ON : TENON_STOP_RULE;
    return TENON_GOES_ON;
}

bool tenon_begin_string(struct tenon_guide *guide)
{
    guide->mode = TENON_IN_STRING;
    guide->character = guide->size;
    guide->surplus_size = guide->surplus_length = 0;
    if (!tenon_sift(guide, begin_spelling, NULL))
        return false;
    find_free_end(guide);
    return true;
}

/* For the first byte of a character, whichever it turns out to be. */
static enum tenon_stop admit_character(struct tenon_guide *guide, struct tenon_reading *reading,
                                       const void *argument)
{
    const struct tenon_pattern *pattern = reading->as.string.pattern;

    (void)argument;
    if (!length_left(guide, reading))
        return blame(reading, TENON_STOP_MAX_LENGTH);
    if (pattern && pattern->max_length && tenon_string_length(guide) >= pattern->max_length)
        return blame(reading, TENON_STOP_PATTERN);
    return size_left(guide, reading) ? TENON_GOES_ON : TENON_STOP_TEXT_SIZE;
}

static enum tenon_stop narrow_words(const struct tenon_guide *guide, struct tenon_reading *reading,
                                    struct tenon_string next)
{
    struct tenon_spelling *string = &reading->as.string;
    struct tenon_words_on_offer words;

    if (has_words(reading)) {
        words = words_for(guide, reading);
        if (!tenon_find_word(&words, &string->word, spelt_size(guide), next))
            return blame(reading, TENON_STOP_ENUM);
    }
    if (!string->rule)
        return TENON_GOES_ON;
    words = tenon_listed_on_offer(guide->course, string->rule);
    return tenon_find_word(&words, &string->listed_word, spelt_size(guide), next) ? TENON_GOES_ON
                                                                                  : TENON_STOP_RULE;
}

static enum tenon_stop take_character(struct tenon_guide *guide, struct tenon_reading *reading,
                                      const void *argument)
{
    struct tenon_string character = *(const struct tenon_string *)argument;
    struct tenon_spelling *string = &reading->as.string;
    bool vets = is_vetted(guide, reading);

    if (!*character.data && (vets || has_words(reading)))
        return TENON_STOP_NUL;
    if (character.size > size_left(guide, reading))
        return TENON_STOP_TEXT_SIZE;
    if (vets && guide->course->definition->rejects_control_characters &&
        tenon_has_control_character(character))
        return TENON_STOP_CONTROL_CHARACTER;
    if (string->pattern) {
        string->state = tenon_pattern_step(string->pattern, string->state, character.data);
        if (string->state == TENON_PATTERN_FAILED)
            return blame(reading, TENON_STOP_PATTERN);
        if (string->state == TENON_PATTERN_MATCHED && !string->pattern->max_length)
            string->pattern = NULL;
    }
    return narrow_words(guide, reading, character);
}

/* Each of these two completes what has come of a character, and returns the size of its text; 0 if it is
 * none. */
static size_t complete_escape(struct tenon_string part, char *bytes, size_t *size)
{
    char escape[] = "\\ud800\\udc00";
    const char *end = (const char *)memcpy(escape, part.data, part.size);

    *size = tenon_decode_escape(&end, bytes);
    return *size ? (size_t)(end - escape) : 0;
}

static size_t complete_sequence(struct tenon_string part, char *bytes, size_t *size)
{
    unsigned char lead = (unsigned char)*part.data;

    if (lead < 0x80) {
        *bytes = *part.data;
        return *size = lead >= ' ';
    }
    *size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    memset(bytes, lead == 0xe0 || lead == 0xf0 ? 0xa0 : 0x80, *size);
    memcpy(bytes, part.data, part.size);
    return tenon_utf8_valid_size(bytes, *size) == *size ? *size : 0;
}

bool tenon_spell(struct tenon_guide *guide)
{
    struct tenon_string part = {guide->course->text + guide->character, guide->size - guide->character};
    char bytes[4];
    struct tenon_string character = {bytes, 0};
    size_t whole = (*part.data == '\\' ? complete_escape : complete_sequence)(part, bytes, &character.size);

    if (!whole)
        return tenon_halt(guide, TENON_STOP_TEXT);
    if (part.size == 1 && guide->character >= guide->free_end && !tenon_sift(guide, admit_character, NULL))
        return false;
    guide->mode = part.size < whole ? TENON_IN_CHARACTER : TENON_IN_STRING;
    if (part.size < whole)
        return true;
    tenon_sift(guide, take_character, &character);
    guide->character = guide->size;
    guide->surplus_size += (uint32_t)(whole - character.size);
    guide->surplus_length += (uint32_t)whole - 1;
    if (guide->mode == TENON_STOPPED)
        return false;
    find_free_end(guide);
    return true;
}

static enum tenon_stop end_spelling(struct tenon_guide *guide, struct tenon_reading *reading,
                                    const void *argument)
{
    const struct tenon_string_rules *rules = reading->type->string;
    struct tenon_string end = {"", 1};

    (void)argument;
    if (rules && tenon_string_length(guide) < rules->min_length)
        return TENON_STOP_CLOSED;
    return narrow_words(guide, reading, end);
}

bool tenon_end_string(struct tenon_guide *guide)
{
    return tenon_sift(guide, end_spelling, NULL);
}
