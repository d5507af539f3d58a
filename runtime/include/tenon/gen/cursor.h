/*
 * Where the fast lane stands in a text, and its steps over punctuation and keys.
 *
 * Programs lay JSON out in one of three ways, and keep to it. So a reader is compiled once for each layout,
 * and only confirms the white space that it foresees. Any other white space takes a slower way to the same
 * place: a value's reader skips what is left before it.
 *
 * To hand the whole payload over, a step moves to the lane's dead end, a place in the padding at which every
 * later step fails too. So no result needs testing on the way back.
 */
#ifndef TENON_GEN_CURSOR_H
#define TENON_GEN_CURSOR_H

#include "tenon/gen/words.h"

#ifdef __cplusplus
extern "C" {
#endif

enum tenon_layout {
    TENON_LAYOUT_COMPACT,  /* {"a":1,"b":2} */
    TENON_LAYOUT_SPACED,   /* {"a": 1, "b": 2} */
    TENON_LAYOUT_INDENTED, /* a line for each member and item */
    TENON_LAYOUT_ANY       /* of a reader that is compiled once, and foresees nothing */
};

/*
 * A text is taken for compact or spaced only if no limit refuses a plain string of this many bytes, so those
 * readers need not look at the limit for shorter ones.
 */
#define TENON_LANE_SHORT_TEXT 256

struct tenon_walk;

/* What holds for the whole text. */
struct tenon_lane {
    uintptr_t bitmap; /* less an eighth of the text's address, so that an eighth of an address indexes it */
    struct tenon_memory *memory;
    size_t plain_text_bytes; /* up to this size, no limit on text refuses a string without escapes */
    char *dead_end;
    enum tenon_layout layout;
    size_t top_depth;      /* how much nesting would be allowed on a line without indentation */
    size_t indent_step;    /* how many bytes a level of nesting adds to a line */
    uint64_t indent_bytes; /* eight spaces, or eight tabs */
    unsigned shapes;       /* TENON_SHAPE_... of the dialect that the text is in */
    bool has_walked;       /* the engine has been called, so its walk is ready */
    struct tenon_walk *walk;
};

/* One reader's own. Only inline steps see it, so it lives in registers, and its layout is a constant. */
struct tenon_cursor {
    struct tenon_lane *lane;
    char *at;
    size_t depth; /* how much nesting is still allowed */
    enum tenon_layout layout;
    size_t indent;    /* of the lines within the object or array */
    uintptr_t bitmap; /* the lane's */
    size_t lead;      /* the size of the last key and its punctuation, a constant */
    uint64_t seen;    /* a bit for each of a record's first members, once it has been read */
};

TENON_INLINE struct tenon_cursor tenon_cursor_at(struct tenon_lane *lane, char *at, size_t depth,
                                                 enum tenon_layout layout)
{
    struct tenon_cursor in = {lane,         at, depth, layout, (lane->top_depth - depth) * lane->indent_step,
                              lane->bitmap, 0,  0};

    return in;
}

/*
 * The bitmap from the byte after the cursor on, which is that bit of the first byte. Each string waits for
 * the end of the one before it, so the bitmap is indexed by that end, and the key between them is added as a
 * constant.
 */
TENON_INLINE const unsigned char *tenon_lane_stops(const struct tenon_cursor *in, size_t *bit)
{
    uintptr_t anchor = (uintptr_t)(in->at - in->lead);

    *bit = anchor % 8 + (in->lead + 1) % 8;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the biased address lies in no object, so it is no pointer */
    return (const unsigned char *)(in->bitmap + anchor / 8) + (in->lead + 1) / 8;
}

/* How many bytes lie between the cursor and the next quote, backslash or control byte. */
TENON_INLINE size_t tenon_lane_run(const struct tenon_cursor *in)
{
    size_t bit;
    const unsigned char *stops = tenon_lane_stops(in, &bit);

    return tenon_run_size(stops, bit);
}

/*
 * Readers. Generated code writes a type's steps once, as an inline function. Each macro makes of it the
 * function `reader`, which reads that type at a cursor:
 *
 *   TENON_LANE_READERS         calls the copy of the steps that is for the text's layout
 *   TENON_LANE_READER          calls the one copy, which is for any layout
 *   TENON_LANE_MERGED_READER   puts the steps among those of its only caller
 */

#define TENON_LANE_COPY(copy, steps, type, layout)                                                   \
    TENON_OUT_OF_LINE static char *copy(struct tenon_lane *lane, char *at, size_t depth, type(*out)) \
    {                                                                                                \
        struct tenon_cursor in = tenon_cursor_at(lane, at, depth, layout);                           \
                                                                                                     \
        steps(&in, out);                                                                             \
        return in.at;                                                                                \
    }

#define TENON_LANE_READER(reader, steps, type)                    \
    TENON_INLINE void steps(struct tenon_cursor *in, type(*out)); \
    TENON_LANE_COPY(any_##reader, steps, type, TENON_LAYOUT_ANY)  \
    TENON_INLINE void reader(struct tenon_cursor *in, type(*out)) \
    {                                                             \
        in->at = any_##reader(in->lane, in->at, in->depth, out);  \
    }

#define TENON_LANE_MERGED_READER(reader, steps, type)             \
    TENON_INLINE void steps(struct tenon_cursor *in, type(*out)); \
    TENON_INLINE void reader(struct tenon_cursor *in, type(*out)) \
    {                                                             \
        struct tenon_cursor within = *in;                         \
                                                                  \
        within.seen = 0;                                          \
        steps(&within, out);                                      \
        in->at = within.at;                                       \
    }

#if TENON_FOR_SPEED
#define TENON_LANE_READERS(reader, steps, type)                                                    \
    TENON_INLINE void steps(struct tenon_cursor *in, type(*out));                                  \
    TENON_LANE_COPY(compact_##reader, steps, type, TENON_LAYOUT_COMPACT)                           \
    TENON_LANE_COPY(spaced_##reader, steps, type, TENON_LAYOUT_SPACED)                             \
    TENON_LANE_COPY(indented_##reader, steps, type, TENON_LAYOUT_INDENTED)                         \
    TENON_INLINE void reader(struct tenon_cursor *in, type(*out))                                  \
    {                                                                                              \
        enum tenon_layout layout = in->layout == TENON_LAYOUT_ANY ? in->lane->layout : in->layout; \
                                                                                                   \
        if (layout == TENON_LAYOUT_COMPACT)                                                        \
            in->at = compact_##reader(in->lane, in->at, in->depth, out);                           \
        else if (layout == TENON_LAYOUT_SPACED)                                                    \
            in->at = spaced_##reader(in->lane, in->at, in->depth, out);                            \
        else                                                                                       \
            in->at = indented_##reader(in->lane, in->at, in->depth, out);                          \
    }
#else
#define TENON_LANE_READERS TENON_LANE_READER
#endif

/* Returns false, for a condition to end on. */
TENON_INLINE bool tenon_lane_hand_over(struct tenon_cursor *in)
{
    in->at = in->lane->dead_end;
    return false;
}

/* Foreseen white space */

TENON_INLINE bool tenon_is_indent(const char *at, size_t size, uint64_t indent_bytes)
{
    static const uint64_t masks[] = {0,          0xff,         0xffff,         0xffffff,
                                     0xffffffff, 0xffffffffff, 0xffffffffffff, 0xffffffffffffff};
    uint64_t others = tenon_word_at(at) ^ indent_bytes;

    if (size < 8)
        return !(others & masks[size]);
    if (!TENON_LIKELY(!others))
        return false;
    for (size_t done = 8; !TENON_LIKELY(done + 8 >= size); done += 8)
        if (tenon_word_at(at + done) != indent_bytes)
            return false;
    return tenon_word_at(at + size - 8) == indent_bytes;
}

/* What follows that bracket or comma and the layout's white space, if they stand at the cursor. Else NULL. */
TENON_INLINE char *tenon_lane_past(const struct tenon_cursor *in, char mark)
{
    bool is_indented = in->layout == TENON_LAYOUT_INDENTED;
    uint16_t pair = (uint16_t)((unsigned)mark | (unsigned)(is_indented ? '\n' : ' ') << 8);

    if (in->layout == TENON_LAYOUT_ANY)
        return NULL;
    if (in->layout == TENON_LAYOUT_COMPACT || (!is_indented && mark != ','))
        return TENON_LIKELY(*in->at == mark) ? in->at + 1 : NULL;
    if (!TENON_LIKELY((uint16_t)tenon_word_at(in->at) == pair))
        return NULL;
    if (!is_indented)
        return in->at + 2;
    return TENON_LIKELY(tenon_is_indent(in->at + 2, in->indent, in->lane->indent_bytes))
               ? in->at + 2 + in->indent
               : NULL;
}

/* Steps over that closing bracket, if it stands where the layout has it. */
TENON_INLINE bool tenon_lane_closes(struct tenon_cursor *in, char bracket)
{
    size_t indent = in->indent - in->lane->indent_step;
    char *at = in->at;

    if (in->layout == TENON_LAYOUT_INDENTED) {
        if (!TENON_LIKELY(*at == '\n' && tenon_is_indent(at + 1, indent, in->lane->indent_bytes)))
            return false;
        at += 1 + indent;
    }
    if (!TENON_LIKELY(*at == bracket))
        return false;
    in->at = at + 1;
    return true;
}

/* Any white space */

/* For a step that goes by the first byte of a value. */
TENON_INLINE char tenon_lane_peek(struct tenon_cursor *in)
{
    if (!TENON_LIKELY((unsigned char)*in->at > ' '))
        in->at = tenon_skip_any_space(in->at);
    return *in->at;
}

/* What follows the mark and the white space round it. NULL if another byte stands in its place. */
char *tenon_past_mark(char *at, char mark);

/* The same with the usual white space inline, in a reader that has no layout to go by. */
TENON_INLINE char *tenon_lane_past_any(const struct tenon_cursor *in, char mark)
{
    char *at = in->at;

    if (in->layout != TENON_LAYOUT_ANY || !TENON_LIKELY(*at == mark))
        return tenon_past_mark(at, mark);
    if ((unsigned char)at[1] > ' ')
        return at + 1;
    if (at[1] == ' ' && TENON_LIKELY((unsigned char)at[2] > ' '))
        return at + 2;
    if (mark != ':' && at[1] == '\n' && tenon_is_indent(at + 2, in->indent, in->lane->indent_bytes) &&
        (unsigned char)at[2 + in->indent] > ' ')
        return at + 2 + in->indent;
    return tenon_past_mark(at, mark);
}

TENON_INLINE bool tenon_lane_move(struct tenon_cursor *in, char *to)
{
    if (!TENON_LIKELY(to))
        return false;
    in->at = to;
    return true;
}

/* Steps over an opening bracket or a comma that must stand there. */
TENON_INLINE bool tenon_lane_mark(struct tenon_cursor *in, char mark)
{
    return tenon_lane_move(in, tenon_lane_past(in, mark)) ||
           tenon_lane_move(in, tenon_lane_past_any(in, mark)) || tenon_lane_hand_over(in);
}

TENON_INLINE void tenon_lane_colon(struct tenon_cursor *in)
{
    if (in->layout == TENON_LAYOUT_COMPACT && TENON_LIKELY(*in->at == ':'))
        in->at += 1;
    else if (in->layout != TENON_LAYOUT_COMPACT && in->layout != TENON_LAYOUT_ANY &&
             TENON_LIKELY(tenon_stands_at(in->at, TENON_PADDED(": "))))
        in->at += 2;
    else if (!tenon_lane_move(in, tenon_lane_past_any(in, ':')))
        tenon_lane_hand_over(in);
}

/* Objects and arrays */

/* Counts the level of nesting that is about to open. */
TENON_INLINE void tenon_lane_nest(struct tenon_cursor *in)
{
    if (!TENON_LIKELY(in->depth))
        tenon_lane_hand_over(in);
    in->depth--;
    in->indent += in->lane->indent_step;
}

/* Steps over the first of the brackets, and returns true if anything lies between them. Else over both. */
TENON_INLINE bool tenon_lane_open(struct tenon_cursor *in, const char *brackets)
{
    if (!tenon_lane_mark(in, brackets[0]))
        return false;
    if (TENON_LIKELY(tenon_lane_peek(in) != brackets[1]))
        return true;
    in->at++;
    return false;
}

/* After a value: steps over a comma and returns true, or over the second of the brackets. */
TENON_INLINE bool tenon_lane_more(struct tenon_cursor *in, const char *brackets)
{
    if (in->layout == TENON_LAYOUT_ANY && TENON_LIKELY(*in->at == ','))
        return tenon_lane_mark(in, ',');
    if (tenon_lane_move(in, tenon_lane_past(in, ',')))
        return true;
    if (tenon_lane_closes(in, brackets[1]))
        return false;
    if (tenon_lane_peek(in) == brackets[1]) {
        in->at++;
        return false;
    }
    return tenon_lane_move(in, tenon_lane_past_any(in, ',')) || tenon_lane_hand_over(in);
}

/* Steps over the second of the brackets, which must come next. */
TENON_INLINE void tenon_lane_close(struct tenon_cursor *in, const char *brackets)
{
    if (tenon_lane_more(in, brackets))
        tenon_lane_hand_over(in);
}

/* Records in the schema's order */

/* A key, its colon and a space, of which a step compares as much as it needs. */
#define TENON_KEY(literal) TENON_PADDED("\"" literal "\": ")

/* Steps to the member's value, if its key comes next and is laid out as foreseen. */
TENON_INLINE bool tenon_lane_next_is(struct tenon_cursor *in, unsigned member, const char *key, size_t size)
{
    char *at = in->seen ? tenon_lane_past(in, ',') : tenon_lane_past(in, '{');

    size -= in->layout == TENON_LAYOUT_COMPACT;
    if (!TENON_LIKELY(at && tenon_stands_at(at, key, size)))
        return false;
    in->lead = in->layout == TENON_LAYOUT_INDENTED ? size : (size_t)(at + size - in->at);
    in->at = at + size;
    in->seen |= UINT64_C(1) << member;
    return true;
}

TENON_INLINE bool tenon_lane_record_closes(struct tenon_cursor *in)
{
    return in->seen && tenon_lane_closes(in, '}');
}

/* Records in any order */

/* Within a record, of which the schema's order has given those members. */
TENON_INLINE struct tenon_cursor tenon_cursor_resumed(struct tenon_lane *lane, char *at, size_t depth,
                                                      uint64_t seen)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, depth, TENON_LAYOUT_ANY);

    in.seen = seen;
    return in;
}

/* Steps to the next key from wherever the schema's order ended, or over the end of the record. */
TENON_INLINE bool tenon_lane_resume(struct tenon_cursor *in)
{
    return in->seen ? tenon_lane_more(in, "{}") : tenon_lane_open(in, "{}");
}

/* Notes that the member has come, which it may do once. */
TENON_INLINE void tenon_lane_see(struct tenon_cursor *in, uint64_t *seen, unsigned member)
{
    uint64_t bit = UINT64_C(1) << member % 64;

    if (!TENON_LIKELY(!(seen[member / 64] & bit)))
        tenon_lane_hand_over(in);
    seen[member / 64] |= bit;
}

/* Steps to the value, if that key stands at the cursor. */
TENON_INLINE bool tenon_lane_key_is(struct tenon_cursor *in, const char *key, size_t size)
{
    if (!tenon_stands_at(in->at, key, size - 2))
        return false;
    in->at += size - 2;
    tenon_lane_colon(in);
    return true;
}

/* Where the value starts, if a comma and that key come next. Else NULL. */
char *tenon_past_key(char *at, const char *key, size_t size);

/* The same as a step, which tries the member that follows in the schema before any key is looked up. */
TENON_INLINE bool tenon_lane_then_comes(struct tenon_cursor *in, const char *key, size_t size)
{
    if (!TENON_LIKELY(*in->at == ',' && tenon_stands_at(in->at + 1, key, size - 1)))
        return tenon_lane_move(in, tenon_past_key(in->at, key, size));
    in->at += size;
    return true;
}

/* 1 + the index of the word that the string at that place spells; else 0. */
uint32_t tenon_lane_find_word(struct tenon_lane *lane, char *at, const struct tenon_words *table);

/* The same for the key at the cursor, which then steps to its value. */
TENON_INLINE uint32_t tenon_lane_which_key(struct tenon_cursor *in, const struct tenon_words *keys)
{
    uint32_t found = tenon_lane_find_word(in->lane, in->at, keys);

    if (found) {
        in->at += 1 + keys->words[found - 1].size;
        tenon_lane_colon(in);
    }
    return found;
}

TENON_INLINE void tenon_lane_require(struct tenon_cursor *in, uint64_t seen, uint64_t required)
{
    if (!TENON_LIKELY((seen & required) == required))
        tenon_lane_hand_over(in);
}

#ifdef __cplusplus
}
#endif

#endif
