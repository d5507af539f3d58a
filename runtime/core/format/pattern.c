/*
 * Walks a pattern's automaton. A plain walk waits for each state to load before it can load the next. With
 * few states, a step is a shift instead. Otherwise, where the next state can be foreseen, in a straight run
 * or a loop, the loads only confirm it, and overlap.
 */
#include "format/pattern.h"

#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"

#define PATTERN_SHORT_TEXT 64

static size_t pattern_wide_class(const struct tenon_pattern *pattern, uint32_t code_point)
{
    const uint32_t *range = pattern->wide_classes;

    for (size_t count = pattern->wide_count; count > 1; count -= count / 2)
        if (range[count / 2] >> TENON_PATTERN_CLASS_BITS <= code_point)
            range += count / 2;
    return *range & ((1u << TENON_PATTERN_CLASS_BITS) - 1);
}

static size_t pattern_next(const struct tenon_pattern *pattern, size_t state, size_t class_index)
{
    return (pattern->next + class_index * pattern->state_count)[state];
}

static bool pattern_ascii_leads(const struct tenon_pattern *pattern, size_t from, char byte, size_t to)
{
    unsigned char code = (unsigned char)byte;

    return code < 0x80 && pattern_next(pattern, from, pattern->ascii_classes[code]) == to;
}

static size_t pattern_read_class(const struct tenon_pattern *pattern, const char **cursor)
{
    unsigned char code = (unsigned char)**cursor;
    const char *after = *cursor; /* a copy, so that the caller's cursor can stay in a register */
    uint32_t code_point;

    if (code < 0x80) {
        ++*cursor;
        return pattern->ascii_classes[code];
    }
    code_point = tenon_utf8_decode(&after);
    *cursor = after;
    return pattern_wide_class(pattern, code_point);
}

uint32_t tenon_pattern_step(const struct tenon_pattern *pattern, uint32_t state, const char *character)
{
    return (uint32_t)pattern_next(pattern, state, pattern_read_class(pattern, &character));
}

static bool pattern_walk(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    const char *end = text + size;
    size_t straight_count = TENON_FOR_SPEED ? pattern->straight_count : 0;
    const char *straight_end = size < straight_count ? end : text + straight_count;
    size_t state = pattern->start;

    for (; text < straight_end && pattern_ascii_leads(pattern, state, *text, state + 1); text++)
        state++;
    while (text < end && state > TENON_PATTERN_MATCHED) {
        size_t next = pattern_next(pattern, state, pattern_read_class(pattern, &text));

        if (TENON_FOR_SPEED && next == state)
            while (text < end && pattern_ascii_leads(pattern, state, *text, state))
                text++;
        state = next;
    }
    return pattern_next(pattern, state, pattern->class_count - 1) == TENON_PATTERN_MATCHED;
}

static const uint32_t *pattern_place_set(const struct tenon_pattern *pattern, size_t index)
{
    return pattern->places + index * pattern->word_count;
}

static bool pattern_has_reached(const struct tenon_pattern *pattern, const uint32_t *reached, size_t index)
{
    const uint32_t *set = pattern_place_set(pattern, index);
    uint32_t shared = 0;

    for (size_t i = 0; i < pattern->word_count; i++)
        shared |= reached[i] & set[i];
    return shared != 0;
}

/* Moves on to those of a set of takers that may follow, and says whether the pattern has been found. */
static bool pattern_take(const struct tenon_pattern *pattern, uint32_t *reached, size_t takers)
{
    const uint32_t *successors = pattern_place_set(pattern, TENON_PLACES_SUCCESSORS);
    size_t count = pattern->word_count, link = TENON_PLACES_TAKERS + (size_t)pattern->class_count;
    uint32_t next[TENON_PATTERN_PLACE_WORDS];

    for (size_t i = 0; i < count; i++)
        next[i] = (reached[i] << 1 | (i ? reached[i - 1] >> 31 : 0)) & successors[i];
    for (uint32_t left = pattern->link_count; left > 0; left--, link += 2)
        if (pattern_has_reached(pattern, reached, link))
            for (size_t i = 0; i < count; i++)
                next[i] |= pattern_place_set(pattern, link + 1)[i];
    for (size_t i = 0; i < count; i++)
        reached[i] = next[i] & pattern_place_set(pattern, takers)[i];
    reached[0] |= 1; /* a match may begin anywhere */
    return pattern_has_reached(pattern, reached, TENON_PLACES_LAST);
}

static bool pattern_follow_places(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    const char *end = text + size;
    uint32_t reached[TENON_PATTERN_PLACE_WORDS] = {1};
    bool found = pattern_take(pattern, reached, TENON_PLACES_STARTS);

    while (!found && text < end)
        found = pattern_take(pattern, reached, TENON_PLACES_TAKERS + pattern_read_class(pattern, &text));
    return found || pattern_take(pattern, reached, TENON_PLACES_TAKERS + (size_t)pattern->class_count - 1);
}

static bool pattern_length_fits(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    size_t most = pattern->max_length ? pattern->max_length : SIZE_MAX;
    size_t length;

    if (size <= most && (size + 3) / 4 >= pattern->min_length)
        return true;
    length = tenon_utf8_length(text, size);
    return length >= pattern->min_length && length <= most;
}

TENON_OUT_OF_LINE static bool pattern_matches_any(const struct tenon_pattern *pattern, const char *text,
                                                  size_t size)
{
    for (; pattern; pattern = pattern->also)
        if (!pattern_length_fits(pattern, text, size) ||
            !(pattern->places ? pattern_follow_places(pattern, text, size)
                              : pattern_walk(pattern, text, size)))
            return false;
    return true;
}

/* Only the lowest four bits of the state count. */
static uint64_t pattern_shift(const struct tenon_pattern *pattern, uint64_t state, size_t class_index)
{
    return pattern->columns[class_index] >> state * 4 % 64;
}

TENON_INLINE uint64_t pattern_shift_ascii(const struct tenon_pattern *pattern, uint64_t state, char byte)
{
    return pattern_shift(pattern, state, pattern->ascii_classes[(unsigned char)byte]);
}

TENON_INLINE uint64_t pattern_shift_four(const struct tenon_pattern *pattern, uint64_t state,
                                         const char *text)
{
    state = pattern_shift_ascii(pattern, pattern_shift_ascii(pattern, state, text[0]), text[1]);
    return pattern_shift_ascii(pattern, pattern_shift_ascii(pattern, state, text[2]), text[3]);
}

/* Takes one to four bytes before the end, with no branch on how many. */
TENON_INLINE uint64_t pattern_shift_last(const struct tenon_pattern *pattern, uint64_t state, const char *end,
                                         size_t count)
{
    state = tenon_choose(count >= 4, pattern_shift_ascii(pattern, state, end[-4]), state);
    state = tenon_choose(count >= 3, pattern_shift_ascii(pattern, state, end[-3]), state);
    state = tenon_choose(count >= 2, pattern_shift_ascii(pattern, state, end[-2]), state);
    return pattern_shift_ascii(pattern, state, end[-1]);
}

static bool pattern_four_are_ascii(const char *text)
{
    uint32_t four;

    memcpy(&four, text, sizeof four);
    return !(four & 0x80808080u);
}

/* The usual case has few states and no other part, and a text in ASCII that is too short to stop early in. */
bool tenon_pattern_matches(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    if (!TENON_FOR_SPEED || !pattern->columns || pattern->also || size < 4 || size > PATTERN_SHORT_TEXT)
        return pattern_matches_any(pattern, text, size);

    uint64_t state = pattern->start;
    size_t done = 0;

    for (; done + 4 < size && pattern_four_are_ascii(text + done); done += 4)
        state = pattern_shift_four(pattern, state, text + done);
    if (done + 4 < size || !pattern_four_are_ascii(text + size - 4))
        return pattern_matches_any(pattern, text, size);
    state = pattern_shift_last(pattern, state, text + size, size - done);
    return pattern_shift(pattern, state, pattern->class_count - 1) % 16 == TENON_PATTERN_MATCHED &&
           size >= pattern->min_length && (!pattern->max_length || size <= pattern->max_length);
}
