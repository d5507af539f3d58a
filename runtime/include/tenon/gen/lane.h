/*
 * The fast lane's steps. Each takes the usual spelling of a value that is plainly within its bounds, and
 * gives anything else to the engine, so no rule is decided here.
 *
 * A reader returns what follows its value. To hand the whole payload over it returns the lane's dead end, a
 * place in the padding at which every later step fails too, so no result needs testing on the way back.
 */
#ifndef TENON_LANE_H
#define TENON_LANE_H

#include "tenon/gen/descriptor.h"
#include "tenon/gen/format.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/read.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_walk;
struct tenon_words;

struct tenon_lane {
    char *text;
    const unsigned char *bitmap;
    struct tenon_memory *memory;
    size_t plain_text_bytes; /* up to this size, no limit on text refuses a string without escapes */
    char *dead_end;
    unsigned shapes; /* TENON_SHAPE_... of the dialect that the text is in */
    struct tenon_walk *walk;
};

/* The engine reads one value quietly. Depth is how much nesting is still allowed, as it is throughout. */
char *tenon_lane_value(struct tenon_lane *lane, char *at, size_t depth, void *out,
                       const struct tenon_type *type);

/* The same, by a shorter way, for a string type that has no assertions. */
char *tenon_lane_text(struct tenon_lane *lane, char *at, struct tenon_string *out,
                      const struct tenon_type *type);

/* The same for a map's key. */
char *tenon_lane_entry_key_slowly(struct tenon_lane *lane, char *at, struct tenon_string *out);

/* Where the value of the union's discriminator stands in that object, or the dead end. */
char *tenon_lane_find_tag(struct tenon_lane *lane, char *at, size_t depth, const struct tenon_type *type);

/* Gives a member of a record that was absent or null its default or a blank value. */
void tenon_lane_fill(void *record, const struct tenon_type *type, uint32_t member);

/* Whether no two items are equal. Each is an integer, enum or boolean, or starts with a string. */
bool tenon_lane_values_differ(struct tenon_lane *lane, const void *items, size_t count, size_t item_size);
bool tenon_lane_strings_differ(struct tenon_lane *lane, const void *items, size_t count, size_t item_size);

/*
 * Steps from below as calls, which take their bounds from the type. A large schema's lane is made of these,
 * so that it compiles quickly and stays small.
 */
char *tenon_lane_call_string(struct tenon_lane *lane, char *at, struct tenon_string *out,
                             const struct tenon_type *type);
char *tenon_lane_call_integer(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type);
char *tenon_lane_call_double(struct tenon_lane *lane, char *at, double *out, const struct tenon_type *type);
char *tenon_lane_call_enum(struct tenon_lane *lane, char *at, void *out, const struct tenon_words *values,
                           const struct tenon_type *type);
char *tenon_lane_spaced_colon(const struct tenon_lane *lane, char *at);

/* What it returns is a quote just if a comma and a key follow. */
char *tenon_lane_spaced_comma(const struct tenon_lane *lane, char *at);

/* Punctuation */

TENON_INLINE bool tenon_lane_open(char **at, size_t depth, char bracket)
{
    if (!TENON_LIKELY(**at == bracket && depth))
        return false;
    *at = tenon_skip_space(*at + 1);
    return true;
}

/* Steps to what follows a comma. Without one, it steps to whatever stands there instead. */
TENON_INLINE bool tenon_lane_comma(char **at)
{
    if (!TENON_LIKELY(**at == ',') &&
        (TENON_LIKELY((unsigned char)**at > ' ') || *(*at = tenon_skip_space(*at)) != ','))
        return false;
    *at = tenon_skip_space(*at + 1);
    return true;
}

TENON_INLINE char *tenon_lane_colon(const struct tenon_lane *lane, char *at)
{
    if (TENON_LIKELY(*at == ':')) {
        if ((unsigned char)at[1] > ' ')
            return at + 1;
        if (TENON_LIKELY(at[1] == ' ' && (unsigned char)at[2] > ' '))
            return at + 2;
    }
    at = tenon_skip_any_space(at);
    return *at == ':' ? tenon_skip_any_space(at + 1) : lane->dead_end;
}

TENON_INLINE char *tenon_lane_close(const struct tenon_lane *lane, char *at, char bracket, bool is_whole)
{
    return TENON_LIKELY(*at == bracket && is_whole) ? at + 1 : lane->dead_end;
}

/* Known words: keys, tags and the values of enums. None needs an escape. */

#define TENON_WORD_PADDING "\0\0\0\0\0\0\0"

/* A word with the quote that closes it. */
struct tenon_word {
    const char *text;
    size_t size;
};

#define TENON_WORD(literal)                              \
    {                                                    \
        literal "\"" TENON_WORD_PADDING, sizeof(literal) \
    }

/* A hash table with linear probing, in which a slot holds 1 + the index of a word. */
struct tenon_words {
    const struct tenon_word *words;
    const uint16_t *slots;
    uint32_t multiplier, shift;
};

/* The first bytes, up to eight, and nothing of what follows them. */
TENON_INLINE uint64_t tenon_first_bytes(const char *at, size_t size)
{
    return tenon_word_at(at) << (64 - 8 * (size < 8 ? size : 8));
}

TENON_INLINE uint64_t tenon_last_bytes(const char *at, size_t size)
{
    return tenon_first_bytes(at + size - (size < 8 ? size : 8), size);
}

TENON_INLINE size_t tenon_word_slot(const char *at, size_t size, uint32_t multiplier, uint32_t shift)
{
    uint64_t mixed = tenon_first_bytes(at, size) * 3 + tenon_last_bytes(at, size);

    return (size_t)(((mixed ^ mixed >> 32) + size) * (multiplier * UINT64_C(0x9e3779b97f4a7c15)) >> shift);
}

/* It reads on only while the text matches, so it never leaves the padding. */
TENON_INLINE bool tenon_starts_with(const char *at, const char *word, size_t size)
{
    if (size <= 4)
        return (uint32_t)(tenon_word_at(at) ^ tenon_word_at(word)) << (32 - 8 * size) == 0;
    return tenon_first_bytes(at, size) == tenon_first_bytes(word, size) &&
           (size <= 16 || tenon_word_at(at + 8) == tenon_word_at(word + 8)) &&
           (size <= 24 || strncmp(at + 16, word + 16, size - 24) == 0) &&
           tenon_last_bytes(at, size) == tenon_last_bytes(word, size);
}

/* 1 + the index of the string at *at, which it then steps over; else 0. No branch depends on which it is. */
TENON_INLINE uint32_t tenon_lane_word(const struct tenon_lane *lane, char **at,
                                      const struct tenon_words *table)
{
    char *first = *at + 1;
    size_t size;

    if (!TENON_LIKELY(**at == '"'))
        return 0;
    size = (size_t)(tenon_next_stop(lane->text, lane->bitmap, first) - *at);
    for (const uint16_t *slot = table->slots + tenon_word_slot(first, size, table->multiplier, table->shift);
         *slot; slot++) {
        const struct tenon_word *word = &table->words[*slot - 1];

        if (TENON_LIKELY(word->size == size &&
                         tenon_first_bytes(first, size) == tenon_first_bytes(word->text, size) &&
                         tenon_last_bytes(first, size) == tenon_last_bytes(word->text, size) &&
                         (size <= 16 || memcmp(first, word->text, size) == 0))) {
            *at = first + size;
            return *slot;
        }
    }
    return 0;
}

TENON_INLINE uint32_t tenon_lane_which(const struct tenon_lane *lane, char *at,
                                       const struct tenon_words *table)
{
    return tenon_lane_word(lane, &at, table);
}

/* Records */

/* If that key stands there, steps to its value. */
#define TENON_LANE_KEY(lane, at, key) \
    tenon_lane_key(lane, at, "\"" key "\"" TENON_WORD_PADDING, sizeof(key) + 1)

TENON_INLINE bool tenon_lane_key(const struct tenon_lane *lane, char **at, const char *quoted, size_t size)
{
    if (!TENON_LIKELY(tenon_starts_with(*at, quoted, size)))
        return false;
    *at = tenon_lane_colon(lane, *at + size);
    return true;
}

/* 1 + the index of an object's tag, wherever its key stands; else 0. */
#define TENON_LANE_TAG(lane, at, depth, key, tags, type) \
    tenon_lane_tag(lane, at, depth, "\"" key "\"" TENON_WORD_PADDING, sizeof(key) + 1, tags, type)

TENON_INLINE uint32_t tenon_lane_tag(struct tenon_lane *lane, char *at, size_t depth, const char *quoted,
                                     size_t size, const struct tenon_words *tags,
                                     const struct tenon_type *type)
{
    char *tag = at;

    if (!tenon_lane_open(&tag, depth, '{'))
        return 0;
    if (!tenon_lane_key(lane, &tag, quoted, size))
        tag = tenon_lane_find_tag(lane, at, depth, type);
    return tenon_lane_which(lane, tag, tags);
}

/* False if it had been seen. */
TENON_INLINE bool tenon_lane_see(const struct tenon_lane *lane, char **at, uint64_t *seen, unsigned member)
{
    uint64_t bit = UINT64_C(1) << member % 64;

    if (!TENON_LIKELY(!(seen[member / 64] & bit))) {
        *at = lane->dead_end;
        return false;
    }
    seen[member / 64] |= bit;
    return true;
}

/* Notes that a member has been read, and returns whether a key follows. */
TENON_INLINE bool tenon_lane_next(const struct tenon_lane *lane, char **at, uint64_t *seen, unsigned member)
{
    return tenon_lane_see(lane, at, seen, member) && tenon_lane_comma(at);
}

/* TENON_LANE_KEY and tenon_lane_next in a lane of calls, which also calls to skip white space. */
#define TENON_LANE_CALL_KEY(lane, at, key) \
    tenon_lane_call_key(lane, at, "\"" key "\"" TENON_WORD_PADDING, sizeof(key) + 1)

TENON_INLINE bool tenon_lane_call_key(const struct tenon_lane *lane, char **at, const char *quoted,
                                      size_t size)
{
    if (!TENON_LIKELY(tenon_starts_with(*at, quoted, size)))
        return false;
    *at += size;
    *at = TENON_LIKELY(**at == ':' && (unsigned char)(*at)[1] > ' ') ? *at + 1
                                                                     : tenon_lane_spaced_colon(lane, *at);
    return true;
}

TENON_INLINE bool tenon_lane_call_next(const struct tenon_lane *lane, char **at, uint64_t *seen,
                                       unsigned member)
{
    if (!tenon_lane_see(lane, at, seen, member))
        return false;
    *at = TENON_LIKELY(tenon_starts_with(*at, ",\"" TENON_WORD_PADDING, 2))
              ? *at + 1
              : tenon_lane_spaced_comma(lane, *at);
    return **at == '"';
}

TENON_INLINE bool tenon_lane_has_all(uint64_t seen, uint64_t required)
{
    return (seen & required) == required;
}

TENON_INLINE bool tenon_lane_null(char **at)
{
    if (!tenon_starts_with(*at, "null" TENON_WORD_PADDING, 4))
        return false;
    *at += 4;
    return true;
}

/* The null that a dialect has for a member that is absent. */
TENON_INLINE bool tenon_lane_absent(const struct tenon_lane *lane, char **at)
{
    return lane->shapes & TENON_SHAPE_NULLS && tenon_lane_null(at);
}

TENON_INLINE void tenon_lane_blank(struct tenon_string *out)
{
    out->data = "";
    out->size = 0;
}

/* Whether maps are lists of pairs in this text, which the lane leaves to the engine. */
TENON_INLINE bool tenon_lane_has_pairs(const struct tenon_lane *lane)
{
    return lane->shapes & TENON_SHAPE_PAIRS;
}

/* Scalars */

TENON_INLINE char *tenon_lane_plain(const struct tenon_lane *lane, char *at, struct tenon_string *out,
                                    size_t min_length, size_t max_length)
{
    return tenon_read_plain_string(lane->text, lane->bitmap, at, out, min_length, max_length,
                                   lane->plain_text_bytes);
}

TENON_INLINE char *tenon_lane_string(struct tenon_lane *lane, char *at, struct tenon_string *out,
                                     size_t min_length, size_t max_length, const struct tenon_type *type)
{
    char *end = tenon_lane_plain(lane, at, out, min_length, max_length);

    return TENON_LIKELY(end) ? end : tenon_lane_text(lane, at, out, type);
}

/* A string that has patterns or formats. */
TENON_INLINE char *tenon_lane_matching(struct tenon_lane *lane, char *at, struct tenon_string *out,
                                       const struct tenon_type *type)
{
    const struct tenon_string_rules *rules = type->string;
    char *end = tenon_lane_plain(lane, at, out, rules->min_length, rules->max_length);

    if (!TENON_LIKELY(end))
        return tenon_lane_text(lane, at, out, type);
    for (uint32_t i = 0; i < rules->pattern_count; i++)
        if (!tenon_pattern_matches(rules->patterns[i], at + 1, (size_t)(end - at) - 2))
            return lane->dead_end;
    for (uint32_t i = 0; i < rules->format_count; i++)
        if (!rules->formats[i]->matches(at + 1, (size_t)(end - at) - 2))
            return lane->dead_end;
    return end;
}

/* Reads a map's key, and steps to its value. */
TENON_INLINE char *tenon_lane_entry_key(struct tenon_lane *lane, char *at, struct tenon_string *out)
{
    char *end = tenon_lane_plain(lane, at, out, 0, SIZE_MAX);

    return tenon_lane_colon(lane, TENON_LIKELY(end) ? end : tenon_lane_entry_key_slowly(lane, at, out));
}

TENON_INLINE char *tenon_lane_enum(struct tenon_lane *lane, char *at, void *out, size_t size,
                                   const struct tenon_words *values, const struct tenon_type *type)
{
    char *end = at;
    uint32_t value = tenon_lane_word(lane, &end, values);

    if (!TENON_LIKELY(value && (size_t)(end - at) - 2 <= lane->plain_text_bytes))
        return tenon_lane_value(lane, at, 0, out, type);
    tenon_store_integer(out, size, value);
    return end;
}

/* An enum of one value. */
#define TENON_LANE_CONSTANT(lane, at, out, value, type)                                                      \
    tenon_lane_constant(lane, at, out, sizeof *(out), "\"" value "\"" TENON_WORD_PADDING, sizeof(value) + 1, \
                        type)

TENON_INLINE char *tenon_lane_constant(struct tenon_lane *lane, char *at, void *out, size_t out_size,
                                       const char *quoted, size_t size, const struct tenon_type *type)
{
    if (!TENON_LIKELY(tenon_starts_with(at, quoted, size) && size - 2 <= lane->plain_text_bytes))
        return tenon_lane_value(lane, at, 0, out, type);
    tenon_store_integer(out, out_size, 1);
    return at + size;
}

TENON_INLINE char *tenon_lane_bool(const struct tenon_lane *lane, char *at, bool *out)
{
    bool value = *at == 't';

    if (!TENON_LIKELY(tenon_starts_with(at, "true" TENON_WORD_PADDING, 4) +
                      tenon_starts_with(at, "false" TENON_WORD_PADDING, 5)))
        return lane->dead_end;
    *out = value;
    return at + 5 - value;
}

/* The bounds are inclusive. */
TENON_INLINE char *tenon_lane_integer(struct tenon_lane *lane, char *at, void *out, size_t size,
                                      int64_t lowest, int64_t highest, const struct tenon_type *type)
{
    int64_t value = 0;
    char *end = tenon_read_integer(at, &value);

    if (!TENON_LIKELY(end))
        return tenon_lane_value(lane, at, 0, out, type);
    if (!TENON_LIKELY(value >= lowest && value <= highest))
        return lane->dead_end;
    tenon_store_integer(out, size, (uint64_t)value);
    return end;
}

TENON_INLINE char *tenon_lane_double(struct tenon_lane *lane, char *at, double *out, double above,
                                     double below, const struct tenon_type *type)
{
    char *end = tenon_read_double_between(at, out, above, below);

    return TENON_LIKELY(end) ? end : tenon_lane_value(lane, at, 0, out, type);
}

/* Lists */

/*
 * Items that take no memory of their own grow in place at the low end. Others wait on the scratch, and are
 * copied once.
 */
struct tenon_lane_list {
    unsigned char *start, *next;
    size_t item_size;
    bool in_place;
};

TENON_INLINE struct tenon_lane_list tenon_lane_start_list(const struct tenon_lane *lane, size_t item_size,
                                                          bool in_place)
{
    unsigned char *start = in_place ? lane->memory->low : lane->memory->high;
    struct tenon_lane_list list = {start, start, item_size, in_place};

    return list;
}

/* NULL without memory. */
TENON_INLINE void *tenon_lane_push(const struct tenon_lane *lane, struct tenon_lane_list *list)
{
    if (!list->in_place)
        return list->next = (unsigned char *)tenon_scratch(lane->memory, list->item_size);
    if (!TENON_LIKELY((size_t)(lane->memory->high - list->next) >= list->item_size))
        return NULL;
    list->next += list->item_size;
    return list->next - list->item_size;
}

/* Fills a struct that has the layout of struct tenon_list, and returns what follows the bracket. */
TENON_INLINE char *tenon_lane_end_list(const struct tenon_lane *lane, char *at, char bracket,
                                       const struct tenon_lane_list *list, void *out, size_t min_count,
                                       size_t max_count)
{
    size_t size = (size_t)(list->in_place ? list->next - list->start : list->start - list->next);
    struct tenon_list kept = {NULL,
                              size / (list->in_place ? list->item_size : tenon_aligned(list->item_size))};

    if (!TENON_LIKELY(*at == bracket && kept.count >= min_count && kept.count <= max_count))
        return lane->dead_end;
    if (list->in_place) {
        kept.items = kept.count ? list->start : NULL;
        lane->memory->low = list->start + tenon_aligned(size);
    } else if (kept.count) {
        if (!(kept.items = tenon_gather(lane->memory, list->start, kept.count, list->item_size)))
            return lane->dead_end;
        lane->memory->high = list->start;
    }
    memcpy(out, &kept, sizeof kept);
    return at + 1;
}

#ifdef __cplusplus
}
#endif

#endif
