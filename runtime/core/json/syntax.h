/*
 * JSON's grammar. Each reader takes the first byte of its token and returns what follows it, or NULL once it
 * has noted what is malformed. A NUL ends the text.
 */
#ifndef TENON_SYNTAX_H
#define TENON_SYNTAX_H

#include "tenon/gen/read.h"

struct tenon_reader {
    char *text;
    const unsigned char *bitmap; /* NULL if the text is not padded; it can then only be skipped */
    const char *input;           /* what the text is a copy of */
    size_t size;
    char *reach; /* nothing from here on has been read or changed */
    size_t depth_left;
    bool has_nul;             /* some string held \u0000 */
    enum tenon_kernel kernel; /* for escapes; the portable one unless the text is padded */

    bool too_deep;
    const char *expected; /* the message for malformed text, or NULL */
    const char *malformed_at;
};

char *tenon_malformed(struct tenon_reader *reader, const char *at, const char *expected);

TENON_INLINE char *tenon_next_token(const struct tenon_reader *reader, char *at)
{
    if (TENON_LIKELY((unsigned char)*at > ' '))
        return at;
    if (TENON_FOR_SPEED && at[0] == ' ' && TENON_LIKELY((unsigned char)at[1] > ' '))
        return at + 1;
    if (TENON_FOR_SPEED && at[0] == '\n' && at[1] == '\t') {
        for (at += 2; *at == '\t';)
            at++;
        if (TENON_LIKELY((unsigned char)*at > ' '))
            return at;
    }
    return reader->bitmap ? tenon_skip_space(at) : tenon_skip_any_space(at);
}

/*
 * The three steps through an array or object. The first two return the next item or key, or the bracket that
 * closes. The last two pass on a NULL.
 */
static inline char *tenon_enter(struct tenon_reader *reader, char *at)
{
    if (!reader->depth_left) {
        reader->too_deep = true;
        return tenon_malformed(reader, at, "expected less nesting");
    }
    reader->depth_left--;
    return tenon_next_token(reader, at + 1);
}

TENON_INLINE char *tenon_advance(struct tenon_reader *reader, char *at, char close)
{
    if (!at || *(at = tenon_next_token(reader, at)) == close)
        return at;
    if (*at != ',')
        return tenon_malformed(reader, at, close == '}' ? "expected ',' or '}'" : "expected ',' or ']'");
    at = tenon_next_token(reader, at + 1);
    return *at == close ? tenon_malformed(reader, at, "expected no comma before a closing bracket") : at;
}

static inline char *tenon_leave(struct tenon_reader *reader, char *at)
{
    if (!at)
        return NULL;
    reader->depth_left++;
    return reader->reach = at + 1;
}

/* The rest of tenon_read_string, from a stop that is no quote. */
char *tenon_unescape(struct tenon_reader *reader, char *first, char *stop, struct tenon_string *string);

/* Decodes the string in place. */
static inline char *tenon_read_string(struct tenon_reader *reader, char *at, struct tenon_string *string)
{
    char *stop = tenon_next_stop(reader->text, reader->bitmap, ++at);

    if (*stop != '"')
        return tenon_unescape(reader, at, stop, string);
    *stop = '\0';
    string->data = at;
    string->size = (size_t)(stop - at);
    return reader->reach = stop + 1;
}

/* Takes what follows a key, and returns the value's first byte. */
TENON_INLINE char *tenon_skip_colon(struct tenon_reader *reader, char *at)
{
    at = TENON_LIKELY(*at == ':') ? at : tenon_next_token(reader, at);
    return *at == ':' ? tenon_next_token(reader, at + 1)
                      : tenon_malformed(reader, at, "expected ':' after the key");
}

/* Reads a key and its colon, and returns the value's first byte. With a NULL key it changes nothing. */
char *tenon_read_key(struct tenon_reader *reader, char *at, struct tenon_string *key);

/* These check, but change nothing. */
char *tenon_skip_number(struct tenon_reader *reader, char *at);
char *tenon_skip_value(struct tenon_reader *reader, char *at);

/* The same for a value in padded text that starts as null does. */
TENON_INLINE char *tenon_skip_null(struct tenon_reader *reader, char *at)
{
    return TENON_FOR_SPEED && memcmp(at, "null", 4) == 0 ? at + 4 : tenon_skip_value(reader, at);
}

/* Whether only white space follows the top value, which ends there. False for NULL. */
bool tenon_ends_text(struct tenon_reader *reader, char *at);

/* Whether the whole text is one value. */
bool tenon_skip_text(struct tenon_reader *reader);

/* Whether this is one JSON value in UTF-8, nested no deeper than that. It reads the NUL that follows. */
bool tenon_is_json(struct tenon_json json, uint32_t max_depth);

#endif
