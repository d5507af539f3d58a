/* Turns a stored value back into JSON. Once the buffer is full it goes on counting and checking. */
#include <float.h>

#include "tenon/gen/number.h"
#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"
#include "tenon/gen/write.h"
#include "value/value.h"
#include "json/syntax.h"

#define TENON_LONGEST_ESCAPE 6
#define TENON_WRITE_PIECE 512

struct json_output {
    char *next;
    size_t room;
    size_t lost; /* bytes that did not fit */
    unsigned indent;
};

static inline void output_bytes(struct json_output *out, const char *bytes, size_t size)
{
    if (size <= out->room) {
        memcpy(out->next, bytes, size);
        out->next += size;
        out->room -= size;
    } else {
        out->room = 0;
        out->lost += size;
    }
}

static inline void output_byte(struct json_output *out, char byte)
{
    output_bytes(out, &byte, 1);
}

TENON_OUT_OF_LINE static void output_line(struct json_output *out, uint32_t depth_left)
{
    output_byte(out, '\n');
    for (size_t spaces = (size_t)out->indent * (TENON_MOST_VALUE_DEPTH - depth_left); spaces > 0; spaces--)
        output_byte(out, ' ');
}

/* As RFC 8785 spells a quote, a backslash or a control byte. NULL for NUL. */
static inline char *spell_escape(unsigned char byte, char *text)
{
    static const char letters[] = "uuuuuuuubtnufruuuuuuuuuuuuuuuuuu";
    char letter = letters[byte % 0x20];

    letter = (char)(byte < 0x20 ? letter : byte);
    text[0] = '\\';
    text[1] = letter;
    if (TENON_LIKELY(letter != 'u'))
        return text + 2;
    text[2] = text[3] = '0';
    text[4] = (char)('0' + (byte >> 4));
    text[5] = "0123456789abcdef"[byte & 15];
    return byte ? text + TENON_LONGEST_ESCAPE : NULL;
}

/* The top bit of the first byte that needs an escape, and perhaps of later ones. */
static inline uint64_t mark_escapes(uint64_t word)
{
    uint64_t below = (word - TENON_EACH_BYTE(0x20)) | ((word ^ TENON_EACH_BYTE('"')) - TENON_EACH_BYTE(1)) |
                     ((word ^ TENON_EACH_BYTE('\\')) - TENON_EACH_BYTE(1));

    return below & ~word & TENON_EACH_BYTE(0x80);
}

/* Copies a text of 1 to 7 bytes, and returns a word that is made of just its bytes, some of them twice. */
static inline uint64_t copy_short_text(char *copy, const char *text, size_t size)
{
    uint32_t first, last;

    if (size < 4) {
        first = (unsigned char)(copy[0] = text[0]) * UINT32_C(0x01010101);
        last = (unsigned char)(copy[size / 2] = text[size / 2]) * UINT32_C(0x01010100) +
               (unsigned char)(copy[size - 1] = text[size - 1]);
    } else {
        memcpy(&first, text, 4);
        memcpy(&last, text + size - 4, 4);
        memcpy(copy, &first, 4);
        memcpy(copy + size - 4, &last, 4);
    }
    return (uint64_t)first << 32 | last;
}

/* Whether the text is ASCII that needs no escape, as most is. If so, all of it has been copied. */
static inline bool copy_plain_text(char *copy, const char *text, size_t size)
{
    uint64_t word = TENON_EACH_BYTE(' ');

    if (size > 0 && size < 8)
        word = copy_short_text(copy, text, size);
    for (size_t done = 0; size >= 8 && done < size; done += 8) {
        size_t at = size - done < 8 ? size - 8 : done;

        if (mark_escapes(word) | (word & TENON_EACH_BYTE(0x80)))
            return false;
        memcpy(&word, text + at, 8);
        memcpy(copy + at, &word, 8);
    }
    return !(mark_escapes(word) | (word & TENON_EACH_BYTE(0x80)));
}

/* A run is copied as 16 or 64 bytes, whatever its length, and what follows overwrites the excess. */
static inline char *escape_block(char *out, const char *block, size_t size, uint64_t marks)
{
    size_t done = 0;

    for (; marks; marks &= marks - 1) {
        size_t at = tenon_lowest_bit(marks);

        memcpy(out, block + done, 16);
        if (at - done > 16)
            memcpy(out + 16, block + done + 16, 48);
        out = spell_escape((unsigned char)block[at], out + (at - done));
        if (!out)
            return NULL;
        done = at + 1;
    }
    memcpy(out, block + done, 64);
    return out + (size - done);
}

/* The parser's own first pass finds what needs an escape, and checks the UTF-8. */
static bool output_piece(struct json_output *out, enum tenon_kernel kernel, const char *text, size_t size)
{
    char copy[TENON_SCAN_COPY_SIZE(TENON_WRITE_PIECE)], spare[64 * TENON_LONGEST_ESCAPE + 64];
    unsigned char bitmap[TENON_SCAN_BITMAP_SIZE(TENON_WRITE_PIECE)];

    if (!tenon_scan(kernel, text, size, copy, bitmap))
        return false;
    for (size_t at = 0; at < size; at += 64) {
        size_t count = size - at < 64 ? size - at : 64;
        uint64_t marks = tenon_word_at((const char *)bitmap + at / 8) & UINT64_MAX >> (64 - count);
        char *start = out->room >= sizeof spare ? out->next : spare;
        char *end = escape_block(start, copy + at, count, marks);

        if (!end)
            return false;
        if (start == spare) {
            output_bytes(out, spare, (size_t)(end - spare));
        } else {
            out->next = end;
            out->room -= (size_t)(end - start);
        }
    }
    return true;
}

/* False for NUL or invalid UTF-8. Out of line, so that its buffers are not on the stack at every level. */
TENON_OUT_OF_LINE static bool output_any_string(struct json_output *out, struct tenon_string text)
{
    enum tenon_kernel kernel = tenon_fastest_kernel();

    output_byte(out, '"');
    while (text.size > 0) {
        size_t size = text.size < TENON_WRITE_PIECE ? text.size : TENON_WRITE_PIECE;

        for (int back = 0; back < 3 && size < text.size && (text.data[size] & 0xc0) == 0x80; back++)
            size--; /* a piece ends between characters */
        if (!output_piece(out, kernel, text.data, size))
            return false;
        text.data += size;
        text.size -= size;
    }
    output_byte(out, '"');
    return true;
}

static bool output_string(struct json_output *out, struct tenon_string text)
{
    char *next = out->next;

    if (!text.data)
        return false;
    if (out->room < 2 || out->room - 2 < text.size || !copy_plain_text(next + 1, text.data, text.size))
        return output_any_string(out, text);
    next[0] = next[text.size + 1] = '"';
    out->next = next + text.size + 2;
    out->room -= text.size + 2;
    return true;
}

static bool output_double(struct json_output *out, const unsigned char *bytes)
{
    char text[TENON_NUMBER_TEXT_MAX];
    double number;
    uint64_t bits;

    memcpy(&number, bytes, sizeof number);
    memcpy(&bits, bytes, sizeof bits);
    if (!(number >= -DBL_MAX && number <= DBL_MAX))
        return false;
    if (bits == UINT64_C(1) << 63)
        output_bytes(out, "-0", 2); /* ECMAScript's layout would lose the sign */
    else
        output_bytes(out, text, tenon_double_to_text(number, text));
    return true;
}

static void output_integer(struct json_output *out, struct tenon_value value)
{
    char text[TENON_NUMBER_TEXT_MAX];
    bool negative;
    uint64_t magnitude = tenon_magnitude_of(value, &negative);

    output_bytes(out, text, tenon_integer_to_text(magnitude, negative, text));
}

/* Its normal form is a literal's first letter, or a number and a byte that ends it. */
TENON_OUT_OF_LINE static bool output_constant(struct json_output *out, const struct tenon_type *type)
{
    struct tenon_string normal = type->allowed->others[0];
    char text[TENON_NUMBER_TEXT_MAX];
    uint64_t magnitude;
    bool negative;

    if (type->storage == TENON_STORE_BOOL)
        output_bytes(out, *normal.data == 't' ? "true" : "false", *normal.data == 't' ? 4 : 5);
    else if (tenon_number_to_integer(normal.data, normal.size - 1, &magnitude, &negative))
        output_bytes(out, text, tenon_integer_to_text(magnitude, negative, text));
    else
        output_bytes(out, normal.data, normal.size - 1);
    return true;
}

static bool output_text(struct json_output *out, struct tenon_value value, uint32_t depth_left)
{
    struct tenon_string text = tenon_text_of(value);
    struct tenon_json raw = {text.data, text.size};

    if (value.type->storage != TENON_STORE_RAW)
        return output_string(out, text);
    if (!raw.data)
        return false;
    output_bytes(out, raw.data, raw.size);
    return tenon_is_json(raw, depth_left);
}

static bool output_held(struct json_output *out, const struct tenon_type *type, const unsigned char *bytes,
                        uint32_t depth_left);

/* Inline, and with no struct among the arguments of its calls, as those would pass through memory. */
TENON_INLINE bool output_value(struct json_output *out, struct tenon_value value, uint32_t depth_left)
{
    if (value.presence == TENON_IS_NULL)
        output_bytes(out, "null", 4);
    if (value.presence != TENON_IS_HELD)
        return value.presence == TENON_IS_NULL;
    if (value.type->storage != TENON_STORE_STRING)
        return output_held(out, value.type, value.bytes, depth_left);
    return output_string(out, tenon_text_of(value));
}

static bool output_container(struct json_output *out, struct tenon_value value, uint32_t depth_left)
{
    struct tenon_children children;
    size_t written = 0;

    if (depth_left == 0 || !tenon_children_of(value, &children))
        return false;
    output_byte(out, children.keyed ? '{' : '[');
    for (size_t i = 0; i < children.count; i++) {
        struct tenon_path step;
        struct tenon_value child = tenon_child(&children, i, &step);

        if (child.presence == TENON_IS_ABSENT)
            continue;
        if (written)
            output_byte(out, ',');
        if (out->indent)
            output_line(out, depth_left - 1);
        if (children.keyed) {
            struct tenon_string key = {step.size ? step.key : "", step.size};

            if (!output_string(out, key))
                return false;
            output_byte(out, ':');
            if (out->indent)
                output_byte(out, ' ');
        } else if (written != i) {
            return false; /* a tuple with a gap */
        }
        if (!output_value(out, child, depth_left - 1))
            return false;
        written++;
    }
    if (out->indent && written)
        output_line(out, depth_left);
    output_byte(out, children.keyed ? '}' : ']');
    return true;
}

static bool output_held(struct json_output *out, const struct tenon_type *type, const unsigned char *bytes,
                        uint32_t depth_left)
{
    struct tenon_value value = tenon_held(type, bytes);

    if (tenon_is_unset_constant(value))
        return output_constant(out, type);
    switch (type->storage) {
    case TENON_STORE_BOOL:
        output_bytes(out, *value.bytes ? "true" : "false", *value.bytes ? 4 : 5);
        return true;
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        output_integer(out, value);
        return true;
    case TENON_STORE_DOUBLE:
        return output_double(out, value.bytes);
    case TENON_STORE_ENUM:
    case TENON_STORE_RAW:
        return output_text(out, value, depth_left);
    case TENON_STORE_OBJECT:
    case TENON_STORE_ARRAY:
    case TENON_STORE_TUPLE:
        return output_container(out, value, depth_left);
    default:
        return output_value(out, tenon_resolve(value), depth_left);
    }
}

enum tenon_write_status tenon_write_indented(const struct tenon_type *type, const void *value,
                                             unsigned indent, char *buffer, size_t capacity, size_t *size)
{
    char nowhere;
    char *start = buffer && capacity ? buffer : &nowhere;
    struct json_output out = {start, start == buffer ? capacity - 1 : 0, 0, indent};
    bool valid = value && output_value(&out, tenon_held(type, value), TENON_MOST_VALUE_DEPTH);

    if (size)
        *size = valid ? (size_t)(out.next - start) + out.lost : 0;
    if (!valid || out.lost) {
        *start = '\0'; /* half a text must not pass for a whole one */
        return valid ? TENON_WRITE_TOO_SMALL : TENON_WRITE_INVALID;
    }
    *out.next = '\0';
    return TENON_WRITTEN;
}

enum tenon_write_status tenon_write(const struct tenon_type *type, const void *value, char *buffer,
                                    size_t capacity, size_t *size)
{
    return tenon_write_indented(type, value, 0, buffer, capacity, size);
}
