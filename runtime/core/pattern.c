/*
 * Walks a pattern's automaton. A plain walk waits for each state to load before it can load the next. Where
 * the next state can be foreseen, in a straight run or a loop, the loads only confirm it, and overlap.
 */
#include "tenon/pattern.h"

#include "tenon/scan.h"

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

static bool pattern_walk(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    const char *end = text + size;
    const char *straight_end = size < pattern->straight_count ? end : text + pattern->straight_count;
    size_t state = pattern->start;

    for (; text < straight_end && pattern_ascii_leads(pattern, state, *text, state + 1); text++)
        state++;
    while (text < end && state > TENON_PATTERN_MATCHED) {
        size_t next = pattern_next(pattern, state, pattern_read_class(pattern, &text));

        if (next == state)
            while (text < end && pattern_ascii_leads(pattern, state, *text, state))
                text++;
        state = next;
    }
    return pattern_next(pattern, state, pattern->class_count - 1) == TENON_PATTERN_MATCHED;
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

bool tenon_pattern_matches(const struct tenon_pattern *pattern, const char *text, size_t size)
{
    for (; pattern; pattern = pattern->also)
        if (!pattern_length_fits(pattern, text, size) || !pattern_walk(pattern, text, size))
            return false;
    return true;
}
