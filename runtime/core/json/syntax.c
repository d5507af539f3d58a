#include "json/syntax.h"

#include "tenon/gen/scan.h"
#include "json/escapes.h"
#include "json/text.h"

char *tenon_malformed(struct tenon_reader *reader, const char *at, const char *expected)
{
    reader->malformed_at = at;
    reader->expected = expected;
    return NULL;
}

TENON_INLINE char *next_string_stop(const struct tenon_reader *reader, char *at)
{
    if (reader->bitmap)
        return tenon_next_stop(reader->text, reader->bitmap, at);
    while (*at != '"' && *at != '\\' && (unsigned char)*at >= ' ')
        at++;
    return at;
}

/* Takes a stop that is no quote. Returns how many bytes it stands for, or 0 if it is malformed. */
static size_t read_escape(struct tenon_reader *reader, char **at, char *bytes)
{
    const char *cursor = *at;
    size_t size;

    if (*cursor != '\\') {
        tenon_malformed(reader, cursor,
                        cursor == reader->text + reader->size
                            ? "expected the quote that closes the string"
                            : "expected an escape, not a control character");
        return 0;
    }
    size = tenon_decode_escape(&cursor, bytes);
    if (!size)
        tenon_malformed(reader, cursor,
                        cursor[1] == 'u' ? "expected four hex digits after \\u, and surrogates in pairs"
                                         : "expected one of \" \\ / b f n r t u after a backslash");
    *at += cursor - *at;
    return size;
}

/* Moves the bytes up to the next stop down to *out, and returns that stop. */
static char *move_run(const struct tenon_reader *reader, char *run, char **out)
{
    char *stop = tenon_next_stop(reader->text, reader->bitmap, run);

    if (TENON_FOR_SPEED) {
        memmove(*out, run, (size_t)(stop - run));
        *out += stop - run;
    } else {
        while (run < stop)
            *(*out)++ = *run++;
    }
    return stop;
}

char *tenon_unescape(struct tenon_reader *reader, char *first, char *stop, struct tenon_string *string)
{
    bool takes_many = TENON_FOR_SPEED && tenon_takes_escapes(reader->kernel);
    char *out = stop;

    while (*stop != '"') {
        size_t size = read_escape(reader, &stop, out);

        if (!size)
            return NULL;
        reader->has_nul |= !*out;
        out += size;
        stop = takes_many ? tenon_take_escapes(stop, &out) : move_run(reader, stop, &out);
    }
    *out = '\0';
    string->data = first;
    string->size = (size_t)(out - first);
    return reader->reach = stop + 1;
}

/* The rest of a string, from a stop that is no quote. */
TENON_OUT_OF_LINE static char *skip_escapes(struct tenon_reader *reader, char *at)
{
    bool takes_many = TENON_FOR_SPEED && tenon_takes_escapes(reader->kernel);
    char bytes[4];

    for (; *at != '"'; at = takes_many ? tenon_take_escapes(at, NULL) : next_string_stop(reader, at))
        if (!read_escape(reader, &at, bytes))
            return NULL;
    return reader->reach = at + 1;
}

TENON_INLINE char *skip_string(struct tenon_reader *reader, char *at)
{
    at = next_string_stop(reader, at + 1);
    return TENON_LIKELY(*at == '"') ? reader->reach = at + 1 : skip_escapes(reader, at);
}

TENON_INLINE char *read_key(struct tenon_reader *reader, char *at, struct tenon_string *key)
{
    if (*at != '"')
        return tenon_malformed(reader, at, "expected a key in double quotes");
    at = key ? tenon_read_string(reader, at, key) : skip_string(reader, at);
    return at ? tenon_skip_colon(reader, at) : NULL;
}

char *tenon_read_key(struct tenon_reader *reader, char *at, struct tenon_string *key)
{
    return read_key(reader, at, key);
}

static char *skip_digit_run(struct tenon_reader *reader, char *at)
{
    if (!tenon_is_digit(*at))
        return tenon_malformed(reader, at, "expected a digit");
    while (tenon_is_digit(*++at)) {
    }
    return reader->reach = at;
}

char *tenon_skip_number(struct tenon_reader *reader, char *at)
{
    char *first = at + (*at == '-');

    at = skip_digit_run(reader, first);
    if (at && !tenon_starts_number(first, (size_t)(at - first)))
        return tenon_malformed(reader, first, "expected a number without a leading zero");
    if (at && *at == '.')
        at = skip_digit_run(reader, at + 1);
    if (at && tenon_is_exponent(*at))
        at = skip_digit_run(reader, at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

static char *skip_literal(struct tenon_reader *reader, char *at)
{
    const char *literal = *at == 't' ? "true" : *at == 'f' ? "false" : "null";
    size_t size = 0;

    while (literal[size] && at[size] == literal[size])
        size++;
    return literal[size] ? tenon_malformed(reader, at, "expected a JSON value") : at + size;
}

TENON_OUT_OF_LINE static char *skip_container(struct tenon_reader *reader, char *at, char close)
{
    for (at = tenon_enter(reader, at); at && *at != close; at = tenon_advance(reader, at, close)) {
        if (close == '}' && !(at = read_key(reader, at, NULL)))
            return NULL;
        at = TENON_FOR_SPEED && *at == '"' ? skip_string(reader, at) : tenon_skip_value(reader, at);
    }
    return tenon_leave(reader, at);
}

char *tenon_skip_value(struct tenon_reader *reader, char *at)
{
    if (*at == '"')
        return skip_string(reader, at);
    if (*at == '{' || *at == '[')
        return skip_container(reader, at, *at == '{' ? '}' : ']');
    if (*at == '-' || tenon_is_digit(*at))
        return tenon_skip_number(reader, at);
    return skip_literal(reader, at);
}

bool tenon_ends_text(struct tenon_reader *reader, char *at)
{
    if (!at)
        return false;
    at = tenon_next_token(reader, at);
    if (at == reader->text + reader->size)
        return true;
    tenon_malformed(reader, at, "expected nothing after the value");
    return false;
}

bool tenon_skip_text(struct tenon_reader *reader)
{
    return tenon_ends_text(reader, tenon_skip_value(reader, tenon_next_token(reader, reader->text)));
}

bool tenon_is_json(struct tenon_json json, uint32_t max_depth)
{
    struct tenon_reader reader = {(char *)json.data,     NULL,  NULL, json.size, NULL, max_depth, false,
                                  TENON_KERNEL_PORTABLE, false, NULL, NULL};

    return json.data && !json.data[json.size] && tenon_utf8_valid_size(json.data, json.size) == json.size &&
           tenon_skip_text(&reader);
}
