#include "value/output.h"

#include "tenon/gen/scan.h"

#define TENON_LONGEST_ESCAPE 6
#define TENON_SCANNED_AT_ONCE 512

char *tenon_open_output(struct tenon_output *out, char *buffer, size_t capacity)
{
    out->buffer = buffer;
    out->capacity = buffer && capacity ? capacity - 1 : 0;
    out->size = 0;
    out->uses_spare = out->capacity == 0;
    out->end = out->uses_spare ? out->spare + sizeof out->spare : buffer + out->capacity;
    return out->uses_spare ? out->spare : buffer;
}

static void append_output(struct tenon_output *out, const char *bytes, size_t size)
{
    if (size && out->size <= out->capacity && size <= out->capacity - out->size)
        memcpy(out->buffer + out->size, bytes, size);
    out->size += size;
}

char *tenon_flush_output(struct tenon_output *out, char *at)
{
    if (out->uses_spare)
        append_output(out, out->spare, (size_t)(at - out->spare));
    else
        out->size = (size_t)(at - out->buffer);
    out->uses_spare = true;
    out->end = out->spare + sizeof out->spare;
    return out->spare;
}

char *tenon_output_bytes(struct tenon_output *out, char *at, const char *bytes, size_t size)
{
    if (size <= (size_t)(out->end - at))
        return (char *)memcpy(at, bytes, size) + size;
    at = tenon_flush_output(out, at);
    append_output(out, bytes, size);
    return at;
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
static char *output_scanned(struct tenon_output *out, char *at, const char *text, size_t size)
{
    char copy[TENON_SCAN_COPY_SIZE(TENON_SCANNED_AT_ONCE)];
    unsigned char bitmap[TENON_SCAN_BITMAP_SIZE(TENON_SCANNED_AT_ONCE)];

    if (!tenon_scan(tenon_fastest_kernel(), text, size, copy, bitmap))
        return NULL;
    for (size_t done = 0; at && done < size; done += 64) {
        size_t count = size - done < 64 ? size - done : 64;
        uint64_t marks = tenon_word_at((const char *)bitmap + done / 8) & UINT64_MAX >> (64 - count);

        at =
            escape_block(tenon_make_room(out, at, 64 * TENON_LONGEST_ESCAPE + 64), copy + done, count, marks);
    }
    return at;
}

char *tenon_output_any_string(struct tenon_output *out, char *at, struct tenon_string text)
{
    if (!text.data && text.size)
        return NULL;
    at = tenon_make_room(out, at, 1);
    *at++ = '"';
    while (text.size > 0) {
        size_t size = text.size < TENON_SCANNED_AT_ONCE ? text.size : TENON_SCANNED_AT_ONCE;

        for (int back = 0; back < 3 && size < text.size && (text.data[size] & 0xc0) == 0x80; back++)
            size--; /* a piece ends between characters */
        if (!(at = output_scanned(out, at, text.data, size)))
            return NULL;
        text.data += size;
        text.size -= size;
    }
    at = tenon_make_room(out, at, 3);
    *at = '"';
    return at + 1;
}
