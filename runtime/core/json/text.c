#include "json/text.h"

#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"

const char *tenon_end_of_space(const char *at, const char *end)
{
    while (at < end && tenon_is_space(*at))
        at++;
    return at;
}

/* How many of eight bytes come before a quote or backslash. */
static size_t plain_bytes_in_word(const char *at)
{
    uint64_t word = tenon_word_at(at), ones = TENON_EACH_BYTE(1);
    uint64_t stops = (((word ^ TENON_EACH_BYTE('"')) - ones) | ((word ^ TENON_EACH_BYTE('\\')) - ones)) &
                     ~word & TENON_EACH_BYTE(0x80);

    return stops ? tenon_lowest_bit(stops) / 8 : 8;
}

size_t tenon_plain_size(const char *first, const char *end)
{
    const char *at = first;
    size_t plain = 8;

    for (; plain == 8 && end - at >= 8; at += plain)
        plain = plain_bytes_in_word(at);
    while (*at != '"' && *at != '\\')
        at++;
    return (size_t)(at - first);
}

const char *tenon_end_of_string(const char *quote)
{
    const char *at = quote + 1;

    for (;; at += 2) {
        while (*at != '"' && *at != '\\')
            at++;
        if (*at == '"')
            return at + 1;
    }
}

static const char *end_of_container(const char *at)
{
    size_t depth = 0;

    do {
        if (*at == '{' || *at == '[')
            depth++;
        else if (*at == '}' || *at == ']')
            depth--;
        at = *at == '"' ? tenon_end_of_string(at) : at + 1;
    } while (depth);
    return at;
}

const char *tenon_end_of_value(const char *at, const char *end)
{
    if (*at == '"') {
        const char *stop = at + 1 + tenon_plain_size(at + 1, end);

        return *stop == '"' ? stop + 1 : tenon_end_of_string(at);
    }
    if (*at == '{' || *at == '[')
        return end_of_container(at);
    while (at < end && *at != ',' && *at != '}' && *at != ']' && !tenon_is_space(*at))
        at++;
    return at;
}

const char *tenon_next_element(const char *at, const char *end)
{
    at = tenon_end_of_space(at, end);
    return *at == ',' ? tenon_end_of_space(at + 1, end) : at;
}

const char *tenon_value_of_key(const char *quote, const char *end)
{
    return tenon_end_of_space(tenon_end_of_space(tenon_end_of_value(quote, end), end) + 1, end);
}

#define NO_CODE_UNIT UINT32_MAX

/* The value of the \uXXXX at that place. */
static uint32_t escaped_code_unit(const char *at)
{
    uint32_t unit = 0;

    if (at[0] != '\\' || at[1] != 'u')
        return NO_CODE_UNIT;
    for (size_t i = 2; i < 6; i++) {
        uint32_t byte = (unsigned char)at[i];

        if ((byte - '0' > 9) & ((byte | 0x20) - 'a' > 5))
            return NO_CODE_UNIT;
        unit = unit << 4 | ((byte & 0xf) + 9 * (byte >> 6));
    }
    return unit;
}

static size_t decode_code_point(const char **cursor, char *bytes)
{
    uint32_t code_point = escaped_code_unit(*cursor), low;

    if (code_point == NO_CODE_UNIT)
        return 0;
    if (code_point - 0xd800 < 0x800) {
        if (code_point >= 0xdc00 || (low = escaped_code_unit(*cursor + 6) - 0xdc00) >= 0x400)
            return 0;
        code_point = 0x10000 + ((code_point - 0xd800) << 10 | low);
        *cursor += 6;
    }
    *cursor += 6;
    return tenon_utf8_encode(code_point, bytes);
}

size_t tenon_decode_escape(const char **cursor, char *bytes)
{
    char byte = tenon_short_escape((*cursor)[1]);

    if (!byte)
        return decode_code_point(cursor, bytes);
    *bytes = byte;
    *cursor += 2;
    return 1;
}

size_t tenon_decode_string(const char *quote, char *decoded)
{
    size_t size = 0;

    for (const char *at = quote + 1; *at != '"';) {
        if (*at == '\\')
            size += tenon_decode_escape(&at, decoded + size);
        else
            decoded[size++] = *at++;
    }
    return size;
}

bool tenon_reads_as(const char *quote, const char *text, size_t size)
{
    for (const char *at = quote + 1; *at != '"';) {
        char bytes[4] = {*at};
        size_t count = 1;

        if (*at == '\\')
            count = tenon_decode_escape(&at, bytes);
        else
            at++;
        if (count > size || memcmp(text, bytes, count) != 0)
            return false;
        text += count;
        size -= count;
    }
    return size == 0;
}

/* Copies what follows an opening quote, and returns its size with the quote that closes it. */
static size_t copy_string_text(const char *from, size_t left, char *to)
{
    for (size_t size = 0;;) {
        size_t plain = 8;

        for (; plain == 8 && left - size > 8; size += plain) {
            memcpy(to + size, from + size, 8);
            plain = plain_bytes_in_word(from + size);
        }
        to[size] = from[size];
        if (from[size++] == '"')
            return size;
        if (from[size - 1] == '\\') {
            to[size] = from[size];
            size++;
        }
    }
}

size_t tenon_compact(const char *json, size_t size, char *compact)
{
    const char *end = json + size;
    char *out = compact;

    while (json < end) {
        char byte = *out = *json++;

        out += (unsigned char)byte > ' ';
        if (byte == '"') {
            size_t copied = copy_string_text(json, (size_t)(end - json), out);

            json += copied;
            out += copied;
        }
    }
    return (size_t)(out - compact);
}

/* Counts the bytes that compacting keeps, up to the most. Returns the offset of the next one. */
static size_t count_kept_bytes(const char *json, size_t size, size_t most, size_t *count)
{
    bool in_string = false, is_escaped = false;

    *count = 0;
    for (size_t i = 0; i < size; i++) {
        if (!in_string && tenon_is_space(json[i]))
            continue;
        if (*count == most)
            return i;
        ++*count;
        in_string ^= json[i] == '"' && !is_escaped;
        is_escaped = json[i] == '\\' && !is_escaped;
    }
    return size;
}

size_t tenon_compact_size(const char *json, size_t size)
{
    size_t count;

    count_kept_bytes(json, size, SIZE_MAX, &count);
    return count;
}

size_t tenon_offset_before_compacting(const char *json, size_t size, size_t offset)
{
    size_t count;

    return count_kept_bytes(json, size, offset, &count);
}
