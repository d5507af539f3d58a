#include "automaton.h"

#include <stdlib.h>

#include "format/pattern.h"
#include "tenon/gen/scan.h"

#define LONG_WAYS (UINT64_C(1) << 63)
#define DEEPEST_COUNT 256

static const uint8_t one_class[128];
static const uint32_t one_wide_class[] = {0x80u << TENON_PATTERN_CLASS_BITS};
static const uint16_t unchanging[] = {TENON_PATTERN_FAILED, TENON_PATTERN_MATCHED, TENON_PATTERN_FAILED,
                                      TENON_PATTERN_MATCHED};

const struct tenon_pattern tenon_any_text = {.ascii_classes = one_class,
                                             .wide_classes = one_wide_class,
                                             .next = unchanging,
                                             .wide_count = 1,
                                             .class_count = 2,
                                             .state_count = 2,
                                             .start = TENON_PATTERN_MATCHED};

/* Code points that are in one class: each ASCII one alone, and then the pattern's ranges. */
struct stretch {
    uint32_t low, high, class_index;
};

static size_t count_stretches(const struct tenon_pattern *pattern)
{
    return 128 + (size_t)pattern->wide_count;
}

static struct stretch stretch_at(const struct tenon_pattern *pattern, size_t index)
{
    const uint32_t *range;

    if (index < 128)
        return (struct stretch){(uint32_t)index, (uint32_t)index, pattern->ascii_classes[index]};
    range = &pattern->wide_classes[index - 128];
    return (struct stretch){*range >> TENON_PATTERN_CLASS_BITS,
                            index + 1 < count_stretches(pattern) ? (range[1] >> TENON_PATTERN_CLASS_BITS) - 1
                                                                 : LAST_CODE_POINT,
                            *range & ((1u << TENON_PATTERN_CLASS_BITS) - 1)};
}

static bool lower(uint32_t *least, uint32_t value)
{
    bool is_lower = value < *least;

    *least = is_lower ? value : *least;
    return is_lower;
}

static void measure_classes(struct automaton *a)
{
    static const struct character any = {.high = LAST_CODE_POINT};

    for (size_t i = 0; i < a->pattern->class_count; i++)
        a->classes[i] = (struct character_class){.size = NEVER, .bytes = NEVER};
    for (size_t i = 0; i < count_stretches(a->pattern); i++) {
        struct stretch stretch = stretch_at(a->pattern, i);
        struct character_class *class = &a->classes[stretch.class_index];
        uint32_t first = tenon_first_sayable(&any, stretch.low, stretch.high, a->bans);

        if (!first)
            continue;
        class->count += stretch.high - first + 1;
        class->has_wide |= tenon_any_is_ordinary(first, stretch.high);
        lower(&class->size, utf8_size(first));
        lower(&class->bytes, tenon_spelt_size(NULL, first));
    }
}

/* Returns whether anything changed. */
static bool relax(struct automaton *a, uint32_t state)
{
    struct distance *d = &a->distances[state];
    uint64_t before = d->lengths;
    bool has_changed = false;

    for (size_t i = 0; i + 1 < a->pattern->class_count; i++) {
        const struct distance *next = &a->distances[state_after(a, state, i)];

        if (!next->lengths || !a->classes[i].count)
            continue;
        d->lengths |= next == d ? 0 - d->lengths : next->lengths << 1 | (next->lengths & LONG_WAYS);
        has_changed |= lower(&d->length, next->length + 1);
        has_changed |= lower(&d->size, next->size + a->classes[i].size);
        has_changed |= lower(&d->bytes, next->bytes + a->classes[i].bytes);
    }
    return has_changed || d->lengths != before;
}

static void measure_states(struct automaton *a)
{
    uint32_t count = a->pattern->state_count;

    for (uint32_t i = 0; i < count; i++)
        a->distances[i] = state_after(a, i, a->pattern->class_count - 1) == TENON_PATTERN_MATCHED
                              ? (struct distance){.lengths = 1}
                              : (struct distance){0, NEVER, NEVER, NEVER};
    /* States are numbered from the start on, so few passes from the last one settle them. */
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = count - 1; i > TENON_PATTERN_FAILED; i--)
            has_changed |= relax(a, i);
    }
    for (uint32_t i = 0; i < count; i++)
        if (a->distances[i].lengths && a->distances[i].bytes > a->farthest)
            a->farthest = a->distances[i].bytes;
}

struct automaton *tenon_measure_pattern(const struct tenon_pattern *pattern, unsigned bans)
{
    struct automaton *a = malloc(sizeof *a + pattern->state_count * sizeof *a->distances +
                                 pattern->class_count * sizeof *a->classes);

    if (a) {
        *a = (struct automaton){pattern, bans, 0, (void *)(a->distances + pattern->state_count)};
        measure_classes(a);
        measure_states(a);
    }
    return a;
}

static bool can_pass_part(const struct automaton *a, uint32_t state, const struct room *room,
                          const struct character *part)
{
    for (size_t i = part->low < 128 ? part->low : 128; i < count_stretches(a->pattern); i++) {
        struct stretch stretch = stretch_at(a->pattern, i);
        uint32_t next = state_after(a, state, stretch.class_index);
        uint32_t first = next ? tenon_first_sayable(part, stretch.low, stretch.high, a->bans) : 0;
        struct room left = *room;

        if (first && spend(&left, utf8_size(first), tenon_spelt_size(part, first)) &&
            can_match(a, next, &left))
            return true;
    }
    return false;
}

bool tenon_pass_character(const struct automaton *a, uint32_t *state, struct room *room,
                          const struct character *character)
{
    char bytes[4];

    if (!character->is_whole)
        return can_pass_part(a, *state, room, character);
    if (!tenon_is_sayable(character, character->low, a->bans) ||
        !spend(room, (uint32_t)tenon_utf8_encode(character->low, bytes), character->size))
        return false;
    *state = tenon_pattern_step(a->pattern, *state, bytes);
    return can_match(a, *state, room);
}

static uint64_t count_from(const struct automaton *a, uint32_t state, const struct room *room,
                           uint64_t enough, size_t depth)
{
    uint64_t count = is_match(a, state, room);

    if (depth == DEEPEST_COUNT)
        return enough;
    for (size_t i = 0; i + 1 < a->pattern->class_count && count < enough; i++) {
        const struct character_class *class = &a->classes[i];
        uint32_t next = state_after(a, state, i);
        struct room left = *room;
        /* Where bytes are scarce, only the cheapest of a class are sure to fit. */
        uint64_t width = left.bytes > LONGEST_CHARACTER || class->count < 26 ? class->count : 26;

        if (width && spend(&left, class->size, class->bytes) && can_match(a, next, &left))
            count +=
                width >= enough - count
                    ? width
                    : width * count_from(a, next, &left, (enough - count + width - 1) / width, depth + 1);
    }
    return count < enough ? count : enough;
}

uint32_t tenon_count_matches(const struct automaton *a, uint32_t state, struct room room, uint32_t enough)
{
    return (uint32_t)count_from(a, state, &room, enough, 0);
}

uint32_t tenon_bytes_to_match(const struct automaton *a, uint32_t state, const struct room *room)
{
    const struct distance *d = &a->distances[state];
    uint32_t length = room->min_length;

    if (!can_match(a, state, room))
        return NEVER;
    while (length < 63 && !(d->lengths >> length & 1))
        length++;
    return length > d->bytes && room->min_length > d->length ? length : d->bytes;
}
