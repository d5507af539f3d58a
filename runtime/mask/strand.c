#include "strand.h"

#include "formats.h"
#include "tenon/gen/format.h"
#include "tenon/gen/scan.h"

static const struct automaton *automaton_of(struct ground *ground, const struct tenon_pattern *pattern)
{
    const struct memo_entry *known = tenon_look_up(&ground->memo, pattern, MEMO_AUTOMATON);
    struct automaton *automaton;

    if (known)
        return known->block;
    automaton = tenon_measure_pattern(pattern, bans_of(ground));
    if (automaton &&
        tenon_memorize(&ground->memo, (struct memo_entry){pattern, MEMO_AUTOMATON, 0, automaton}))
        return automaton;
    ground->lacks_memory = true;
    return NULL;
}

static bool add_pattern(struct ground *ground, struct strand *strand, const struct tenon_pattern *pattern)
{
    for (; pattern; pattern = pattern->also) {
        if (pattern->min_length > strand->min_length)
            strand->min_length = capped(pattern->min_length);
        if (pattern->max_length)
            strand->max_length = least_of(strand->max_length, pattern->max_length);
        if (pattern->places || strand->count == MOST_AUTOMATA)
            strand->needs_engine = true;
        else if (!(strand->automata[strand->count++] = automaton_of(ground, pattern)))
            return false;
    }
    return true;
}

static bool add_rules(struct ground *ground, struct strand *strand, const struct tenon_string_rules *rules)
{
    strand->min_length = capped(rules->min_length);
    strand->max_length = capped(rules->max_length);
    for (uint32_t i = 0; i < rules->format_count; i++) {
        const struct format_automaton *format = tenon_format_automaton(rules->formats[i]->name);

        strand->needs_engine |= !format || !format->is_exact;
        if (format && !add_pattern(ground, strand, &format->pattern))
            return false;
    }
    for (uint32_t i = 0; i < rules->pattern_count; i++)
        if (!add_pattern(ground, strand, rules->patterns[i]))
            return false;
    return true;
}

bool tenon_free_strand(struct ground *ground, struct strand *strand)
{
    strand->needs_engine |= strand->count > 0;
    strand->is_free = true;
    strand->count = 1;
    return (*strand->automata = automaton_of(ground, &tenon_any_text)) != NULL;
}

bool tenon_make_strand(struct ground *ground, struct strand *strand, const struct tenon_type *type,
                       const struct tenon_pattern *pattern)
{
    *strand = (struct strand){.max_length = NEVER};
    return (!type->string || add_rules(ground, strand, type->string)) &&
           add_pattern(ground, strand, pattern) && (strand->count || tenon_free_strand(ground, strand));
}

struct room tenon_room_in(const struct ground *ground, const struct strand *strand, uint32_t length,
                          uint32_t size, uint32_t bytes)
{
    /* One less than NEVER, so that what is never reached does not fit. */
    return (struct room){strand->min_length > length ? strand->min_length - length : 0,
                         least_of(strand->max_length, NEVER - 1) - length,
                         least_of(capped(ground->course.max_text_bytes), NEVER - 1) - size,
                         least_of(bytes, NEVER - 1)};
}

struct spelt tenon_begin_spelt(const struct ground *ground, const struct strand *strand)
{
    struct spelt spelt = {.strand = strand, .room = tenon_room_in(ground, strand, 0, 0, NEVER)};

    for (size_t i = 0; i < strand->count; i++)
        spelt.states[i] = strand->automata[i]->pattern->start;
    return spelt;
}

bool tenon_extend_spelt(struct spelt *spelt, const struct character *character)
{
    struct room before = spelt->room;

    for (size_t i = 0; i < spelt->strand->count; i++) {
        spelt->room = before;
        if (!tenon_pass_character(spelt->strand->automata[i], &spelt->states[i], &spelt->room, character))
            return false;
    }
    return true;
}

bool tenon_spelt_can_end(const struct spelt *spelt)
{
    for (size_t i = 0; i < spelt->strand->count; i++)
        if (!can_match(spelt->strand->automata[i], spelt->states[i], &spelt->room))
            return false;
    return true;
}

bool tenon_spelt_is_whole(const struct spelt *spelt)
{
    for (size_t i = 0; i < spelt->strand->count; i++)
        if (!is_match(spelt->strand->automata[i], spelt->states[i], &spelt->room))
            return false;
    return true;
}

struct tally {
    const struct spelt *spelt; /* if not NULL, only the words that it can become count */
    struct tenon_string start;
    uint32_t count;
};

static bool can_become_word(struct spelt spelt, const char *at, const char *end)
{
    while (at < end) {
        uint32_t code_point = tenon_utf8_decode(&at);
        struct character c = {code_point, code_point, (uint8_t)tenon_spelt_size(NULL, code_point),
                              true,       false,      false};

        if (!tenon_extend_spelt(&spelt, &c))
            return false;
    }
    return tenon_spelt_is_whole(&spelt);
}

static bool count_word(void *context, struct word word)
{
    struct tally *tally = context;

    tally->count += begins_with(word, tally->start) &&
                    (!tally->spelt || can_become_word(*tally->spelt, word.text.data + tally->start.size,
                                                      word.text.data + word.text.size));
    return false;
}

static bool has_more_matches(const struct spelt *spelt, uint32_t count)
{
    for (size_t i = 0; count && i < spelt->strand->count; i++)
        if (tenon_count_matches(spelt->strand->automata[i], spelt->states[i], spelt->room, count + 1) <=
            count)
            return false;
    return true;
}

static bool has_countless_matches(const struct spelt *spelt)
{
    const struct room *room = &spelt->room;

    return spelt->strand->is_free && least_of(room->max_length, least_of(room->size, room->bytes)) >=
                                         room->min_length + PLENTY_OF_CHARACTERS;
}

static uint32_t count_taken(const struct taken_words *taken, struct tally tally)
{
    if (taken->shortlist)
        any_shortlisted(taken->shortlist, count_word, &tally);
    else
        tenon_any_taken(taken->cursor, taken->site, count_word, &tally);
    return tally.count;
}

bool tenon_spelt_can_be_fresh(const struct taken_words *taken, const struct spelt *spelt,
                              struct tenon_string start, bool *has_taken)
{
    uint32_t count;

    if (!start.size && taken->site->peers && !taken->site->is_key && has_countless_matches(spelt))
        return *has_taken = true;
    count = count_taken(taken, (struct tally){NULL, start, 0});
    *has_taken |= count > 0;
    return has_more_matches(spelt, count) ||
           has_more_matches(spelt, count_taken(taken, (struct tally){spelt, start, 0}));
}
