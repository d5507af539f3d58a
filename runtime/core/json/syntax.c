#include "json/syntax.h"

#include "tenon/gen/scan.h"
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

/* A size that compilers copy without a call, and that most runs between escapes stay below. */
#define RUN_CHUNK 32

/* Of stops that stand in a row, every second one is the letter of an escape, and is dropped. */
static uint64_t stops_but_letters(const unsigned char *bitmap, size_t at)
{
    const uint64_t odd = TENON_EACH_BYTE(0xaa), stops = tenon_word_at(bitmap + at / 8) >> at % 8;

    return stops & (((stops << 1 | odd) - stops) ^ odd);
}

/*
 * Decodes for as long as nothing is amiss and the input does not end within a chunk, and returns the stop
 * that it got to. Whole chunks spoil the text beyond a run, so it reads from the input and mends the text at
 * the end.
 */
static char *unescape_in_chunks(const struct tenon_reader *reader, char *stop, char **decoded)
{
    if (!TENON_FOR_SPEED || (size_t)(stop - reader->text) + RUN_CHUNK > reader->size)
        return stop;

    const char *input = reader->input, *at = input + (stop - reader->text), *base = at, *last;
    char *out = *decoded;
    uint64_t stops = 0; /* those from at on, as bits that count from base: escapes come in crowds */

    for (last = input + reader->size - RUN_CHUNK; *at == '\\';) {
        const char *run = at + 2, *next;
        char *after = out + 1;

        stops &= stops - 1;
        if (!TENON_LIKELY(*out = tenon_short_escape(at[1]))) {
            const char *cursor = at;

            if ((after = out + tenon_decode_escape(&cursor, out)) == out || !*out)
                break;
            run = cursor;
            stops = 0;
        }
        if (TENON_LIKELY(stops)) {
            next = base + tenon_lowest_bit(stops);
        } else {
            base = next = input + tenon_stop_index(reader->bitmap, (size_t)(run - input));
            stops = stops_but_letters(reader->bitmap, (size_t)(next - input));
        }
        if (next > last)
            break;
        memcpy(after, run, RUN_CHUNK);
        for (ptrdiff_t done = RUN_CHUNK; !TENON_LIKELY(done >= next - run); done += RUN_CHUNK)
            memcpy(after + done, run + done, RUN_CHUNK);
        out = after + (next - run);
        at = next;
    }
    *decoded = out;
    return (char *)memcpy(reader->text + (at - input), at, RUN_CHUNK);
}

char *tenon_unescape(struct tenon_reader *reader, char *first, char *stop, struct tenon_string *string)
{
    char *out = stop;

    while (*stop != '"' && *(stop = unescape_in_chunks(reader, stop, &out)) != '"') {
        char *run = stop;
        size_t size = read_escape(reader, &run, out);

        if (!size)
            return NULL;
        reader->has_nul |= !*out;
        out += size;
        stop = tenon_next_stop(reader->text, reader->bitmap, run);
        if (TENON_FOR_SPEED) {
            memmove(out, run, (size_t)(stop - run));
            out += stop - run;
        } else {
            while (run < stop)
                *out++ = *run++;
        }
    }
    *out = '\0';
    string->data = first;
    string->size = (size_t)(out - first);
    return reader->reach = stop + 1;
}

/* The rest of a string, from a stop that is no quote. */
TENON_OUT_OF_LINE static char *skip_escapes(struct tenon_reader *reader, char *at)
{
    char bytes[4];

    for (; *at != '"'; at = next_string_stop(reader, at))
        if (!read_escape(reader, &at, bytes))
            return NULL;
    return reader->reach = at + 1;
}

TENON_INLINE char *skip_string(struct tenon_reader *reader, char *at)
{
    at = next_string_stop(reader, at + 1);
    return TENON_LIKELY(*at == '"') ? reader->reach = at + 1 : skip_escapes(reader, at);
}

char *tenon_read_key(struct tenon_reader *reader, char *at, struct tenon_string *key)
{
    if (*at != '"')
        return tenon_malformed(reader, at, "expected a key in double quotes");
    at = key ? tenon_read_string(reader, at, key) : skip_string(reader, at);
    return at ? tenon_skip_colon(reader, at) : NULL;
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
        if (close == '}' && !(at = tenon_read_key(reader, at, NULL)))
            return NULL;
        at = tenon_skip_value(reader, at);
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
    struct tenon_reader reader = {(char *)json.data, NULL,  NULL,  json.size, NULL,
                                  max_depth,         false, false, NULL,      NULL};

    return json.data && !json.data[json.size] && tenon_utf8_valid_size(json.data, json.size) == json.size &&
           tenon_skip_text(&reader);
}
