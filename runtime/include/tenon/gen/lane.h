/*
 * The fast lane's steps over values. Each takes the usual spelling of a value that is plainly within its
 * bounds, and gives anything else to the engine, so no rule is decided here.
 */
#ifndef TENON_GEN_LANE_H
#define TENON_GEN_LANE_H

#include "tenon/gen/cursor.h"
#include "tenon/gen/descriptor.h"
#include "tenon/gen/format.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/shape.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Calls into the runtime. Those that read return what follows the value, or the dead end. */

/* The engine reads one value quietly. */
char *tenon_lane_value(struct tenon_lane *lane, char *at, size_t depth, void *out,
                       const struct tenon_type *type);

/* The same, by a shorter way, for a string type that has no assertions. */
char *tenon_lane_text(struct tenon_lane *lane, char *at, struct tenon_string *out,
                      const struct tenon_type *type);

/* The same for a map's key. */
char *tenon_lane_key_text(struct tenon_lane *lane, char *at, struct tenon_string *out);

/* Where the value of the union's discriminator stands in that object, or the dead end. */
char *tenon_lane_find_tag(struct tenon_lane *lane, char *at, size_t depth, const struct tenon_type *type);

/* Gives a member of a record that was absent or null its default or a blank value. */
void tenon_lane_fill(void *record, const struct tenon_type *type, uint32_t member);

/* Whether no two items are equal. Each is an integer, enum or boolean, or starts with a string. */
typedef bool tenon_item_comparer(struct tenon_lane *lane, const void *items, size_t count, size_t item_size);
tenon_item_comparer tenon_lane_values_differ, tenon_lane_strings_differ;

/*
 * The scalars' steps as calls, which take their bounds from the type. A large schema's lane is made of these,
 * so that it compiles quickly and stays small.
 */
typedef char *tenon_scalar_reader(struct tenon_lane *lane, char *at, void *out,
                                  const struct tenon_type *type);
tenon_scalar_reader tenon_lane_any_bool, tenon_lane_any_integer, tenon_lane_any_double;
tenon_scalar_reader tenon_lane_any_string, tenon_lane_any_matching;

char *tenon_lane_any_enum(struct tenon_lane *lane, char *at, void *out, const struct tenon_words *values,
                          const struct tenon_type *type);

TENON_INLINE void tenon_lane_call(struct tenon_cursor *in, tenon_scalar_reader *read, void *out,
                                  const struct tenon_type *type)
{
    in->at = read(in->lane, in->at, out, type);
}

TENON_INLINE void tenon_lane_by_engine(struct tenon_cursor *in, void *out, const struct tenon_type *type)
{
    in->at = tenon_lane_value(in->lane, in->at, in->depth, out, type);
}

/* What a step does with a scalar that is not as usual. */
TENON_COLD tenon_scalar_reader tenon_lane_unusual;

/* The place for a value that a member points at. NULL, at the dead end, without memory. */
TENON_INLINE void *tenon_lane_keep(struct tenon_cursor *in, size_t size)
{
    void *place = tenon_keep(in->lane->memory, size);

    if (!place)
        tenon_lane_hand_over(in);
    return place;
}

/*
 * Equal schemas of a module share their steps, though each has a struct of its own name. Such steps reach a
 * member by its offset and its own type, so that they never use one struct as another.
 */
#define TENON_LANE_MEMBER(type, holder_type, holder, member) \
    (*(type *)(void *)((char *)(holder) + offsetof(holder_type, member)))

/* Null and absence */

TENON_INLINE bool tenon_lane_null(struct tenon_cursor *in)
{
    if (tenon_lane_peek(in) != 'n' || !TENON_LIKELY(tenon_stands_at(in->at, TENON_PADDED("null"))))
        return false;
    in->at += 4;
    return true;
}

/* The null that a dialect has for an absent member, where tenon_null_is_absence holds. */
TENON_INLINE bool tenon_lane_absent(struct tenon_cursor *in)
{
    return in->lane->shapes & TENON_SHAPE_NULLS && tenon_lane_null(in);
}

TENON_INLINE void tenon_lane_blank(struct tenon_string *out)
{
    out->data = "";
    out->size = 0;
}

/* Strings */

TENON_INLINE size_t tenon_lane_long_run(const struct tenon_cursor *in)
{
    size_t bit;
    const unsigned char *stops = tenon_lane_stops(in, &bit);

    return tenon_long_run_size(stops, bit);
}

TENON_INLINE bool tenon_lane_within_limit(const struct tenon_cursor *in, size_t size, size_t most)
{
    return (in->layout <= TENON_LAYOUT_SPACED && most <= TENON_LANE_SHORT_TEXT) ||
           size <= in->lane->plain_text_bytes;
}

/* Steps over a string without escapes that is plainly within its bounds. False for anything else. */
TENON_INLINE bool tenon_lane_plain(struct tenon_cursor *in, struct tenon_string *out, size_t min_length,
                                   size_t max_length, bool is_prose)
{
    char *first = in->at + 1;
    size_t size;

    if (!TENON_LIKELY(*in->at == '"'))
        return false;
    size = is_prose ? tenon_lane_long_run(in) : tenon_lane_run(in);
    if (!TENON_LIKELY(first[size] == '"') || !TENON_LIKELY(tenon_lane_within_limit(in, size, max_length)) ||
        !TENON_LIKELY(tenon_needs_no_counting(size, min_length, max_length)))
        return false;
    out->data = first;
    out->size = size;
    first[size] = '\0';
    in->at = first + size + 1;
    return true;
}

TENON_INLINE void tenon_lane_string(struct tenon_cursor *in, struct tenon_string *out, size_t min_length,
                                    size_t max_length, const struct tenon_type *type)
{
    if (!TENON_LIKELY(tenon_lane_plain(in, out, min_length, max_length, tenon_expects_prose(max_length))))
        in->at = tenon_lane_text(in->lane, in->at, out, type);
}

/* A string that has patterns or formats. */
TENON_INLINE void tenon_lane_matching(struct tenon_cursor *in, struct tenon_string *out,
                                      const struct tenon_type *type)
{
    const struct tenon_string_rules *rules = type->string;

    if (!TENON_LIKELY(tenon_lane_plain(in, out, rules->min_length, rules->max_length, false))) {
        in->at = tenon_lane_text(in->lane, in->at, out, type);
        return;
    }
    for (uint32_t i = 0; i < rules->pattern_count; i++)
        if (!TENON_LIKELY(tenon_pattern_matches(rules->patterns[i], out->data, out->size)))
            tenon_lane_hand_over(in);
    for (uint32_t i = 0; i < rules->format_count; i++)
        if (!TENON_LIKELY(rules->formats[i]->matches(out->data, out->size)))
            tenon_lane_hand_over(in);
}

/* Maps */

TENON_INLINE void tenon_lane_key(struct tenon_cursor *in, struct tenon_string *out)
{
    if (!TENON_LIKELY(tenon_lane_plain(in, out, 0, TENON_LANE_SHORT_TEXT, false)))
        in->at = tenon_lane_key_text(in->lane, in->at, out);
}

/* Reads a key, and steps to its value. */
TENON_INLINE void tenon_lane_entry_key(struct tenon_cursor *in, struct tenon_string *out)
{
    tenon_lane_key(in, out);
    tenon_lane_colon(in);
}

/* Whether the maps for which tenon_is_paired holds are lists of pairs in this text. */
TENON_INLINE bool tenon_lane_has_pairs(const struct tenon_cursor *in)
{
    return !TENON_LIKELY(!(in->lane->shapes & TENON_SHAPE_PAIRS));
}

TENON_INLINE void tenon_lane_pair_member(struct tenon_cursor *in, char mark, const char *key, size_t size)
{
    if (tenon_lane_mark(in, mark) && !tenon_lane_key_is(in, key, size))
        tenon_lane_hand_over(in);
}

/* Reads a pair's key, and steps to its value. */
TENON_INLINE void tenon_lane_pair_key(struct tenon_cursor *in, struct tenon_string *out)
{
    tenon_lane_pair_member(in, '{', TENON_KEY(TENON_PAIR_KEY));
    tenon_lane_key(in, out);
    tenon_lane_pair_member(in, ',', TENON_KEY(TENON_PAIR_VALUE));
}

/* Enums and tags */

TENON_INLINE void tenon_lane_enum(struct tenon_cursor *in, void *out, const struct tenon_words *values,
                                  const struct tenon_type *type)
{
    in->at = tenon_lane_any_enum(in->lane, in->at, out, values, type);
}

TENON_INLINE void tenon_lane_short_enum(struct tenon_cursor *in, void *out, size_t out_size,
                                        const struct tenon_short_words *values, const struct tenon_type *type)
{
    const struct tenon_short_word *row = &values->rows[tenon_short_word_row(in->at + 1, values)];
    size_t size = row->size;

    if (TENON_LIKELY(*in->at == '"' && size && tenon_is_short_word(in->at + 1, row, values->longest) &&
                     tenon_lane_within_limit(in, size - 1, TENON_LONGEST_SHORT_WORD))) {
        tenon_store_integer(out, out_size, row->value);
        in->at += 1 + size;
    } else {
        tenon_lane_call(in, tenon_lane_unusual, out, type);
    }
}

/* A string with its quotes, as tenon_stands_at and the next step take it. */
#define TENON_QUOTED(literal) TENON_PADDED("\"" literal "\"")

/* An enum of one value, which is short text. */
TENON_INLINE void tenon_lane_constant(struct tenon_cursor *in, void *out, size_t out_size, const char *quoted,
                                      size_t size, const struct tenon_type *type)
{
    if (TENON_LIKELY(tenon_stands_at(in->at, quoted, size) && tenon_lane_within_limit(in, size - 2, size))) {
        tenon_store_integer(out, out_size, 1);
        in->at += size;
    } else {
        tenon_lane_call(in, tenon_lane_unusual, out, type);
    }
}

/* Where the tag of the object at the cursor stands, whichever key comes first. Else the dead end. */
TENON_INLINE char *tenon_lane_tag(const struct tenon_cursor *in, const char *key, size_t size,
                                  const struct tenon_type *type)
{
    struct tenon_cursor within = *in;

    tenon_lane_nest(&within);
    if (TENON_LIKELY(tenon_lane_next_is(&within, 0, key, size)))
        return within.at;
    if (!tenon_lane_open(&within, "{}"))
        return in->lane->dead_end;
    return tenon_lane_key_is(&within, key, size) ? within.at
                                                 : tenon_lane_find_tag(in->lane, in->at, in->depth, type);
}

/* Booleans and numbers */

TENON_INLINE void tenon_lane_bool(struct tenon_cursor *in, bool *out, const struct tenon_type *type)
{
    bool value = *in->at == 't';

    /* Both words are tested, since no branch foresees which one comes. */
    if (TENON_LIKELY(tenon_same_four(in->at, "true" TENON_WORD_PADDING) +
                     (tenon_first_bytes(in->at, 5) == tenon_first_bytes("false" TENON_WORD_PADDING, 5)))) {
        *out = value;
        in->at += 5 - value;
    } else {
        tenon_lane_call(in, tenon_lane_unusual, out, type);
    }
}

/* The bounds are inclusive. */
TENON_INLINE void tenon_lane_integer(struct tenon_cursor *in, void *out, size_t out_size, int64_t lowest,
                                     int64_t highest, const struct tenon_type *type)
{
    int64_t value = 0;
    char *end = tenon_read_integer(in->at, &value);

    if (TENON_LIKELY(end && value >= lowest && value <= highest)) {
        tenon_store_integer(out, out_size, (uint64_t)value);
        in->at = end;
    } else {
        tenon_lane_call(in, tenon_lane_unusual, out, type);
    }
}

TENON_INLINE void tenon_lane_double(struct tenon_cursor *in, double *out, double above, double below,
                                    const struct tenon_type *type)
{
    if (!tenon_lane_move(in, tenon_read_double_between(in->at, out, above, below)))
        tenon_lane_call(in, tenon_lane_unusual, out, type);
}

/* Lists */

/*
 * Items that take no memory of their own grow in place at the low end, up to the limit. Others wait on the
 * scratch, and are copied once.
 */
struct tenon_lane_list {
    unsigned char *start, *next, *limit;
    size_t item_size;
    bool in_place;
};

TENON_INLINE struct tenon_lane_list tenon_lane_start_list(const struct tenon_cursor *in, size_t item_size,
                                                          bool in_place)
{
    const struct tenon_memory *memory = in->lane->memory;
    unsigned char *start = in_place ? memory->low : memory->high;
    struct tenon_lane_list list = {start, start, memory->high, item_size, in_place};

    return list;
}

/* Makes room for one more item. False, at the dead end, without memory. */
TENON_INLINE bool tenon_lane_push(struct tenon_cursor *in, struct tenon_lane_list *list)
{
    struct tenon_memory *memory = in->lane->memory;

    if (!TENON_LIKELY((size_t)(list->in_place ? list->limit - list->next : list->next - memory->low) >=
                      list->item_size))
        return tenon_lane_hand_over(in);
    if (list->in_place)
        list->next += list->item_size;
    else
        memory->high = list->next -= tenon_aligned(list->item_size);
    return true;
}

TENON_INLINE void *tenon_lane_last_item(const struct tenon_lane_list *list)
{
    return list->in_place ? list->next - list->item_size : list->next;
}

/* Fills a struct that has the layout of struct tenon_list. With a comparer, the items must differ. */
TENON_INLINE void tenon_lane_end_list(struct tenon_cursor *in, const struct tenon_lane_list *list, void *out,
                                      size_t min_count, size_t max_count, tenon_item_comparer *differ)
{
    struct tenon_memory *memory = in->lane->memory;
    size_t size = (size_t)(list->in_place ? list->next - list->start : list->start - list->next);
    size_t count = size / (list->in_place ? list->item_size : tenon_aligned(list->item_size));
    const void *items = NULL;

    if (in->at == in->lane->dead_end)
        return;
    if (count && list->in_place) {
        items = list->start;
        memory->low = list->item_size % TENON_ALIGNMENT ? list->start + tenon_aligned(size) : list->next;
    } else if (count) {
        items = tenon_gather(memory, list->start, count, list->item_size);
        memory->high = list->start;
    }
    if (!TENON_LIKELY(count >= min_count && count <= max_count && (list->in_place || items || !count) &&
                      (!differ || differ(in->lane, items, count, list->item_size))))
        tenon_lane_hand_over(in);
    memcpy(out, &items, sizeof items);
    memcpy((char *)out + offsetof(struct tenon_list, count), &count, sizeof count);
}

#ifdef __cplusplus
}
#endif

#endif
