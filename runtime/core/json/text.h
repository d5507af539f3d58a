/* Steps through text that is known to be valid JSON, and so needs no padding. */
#ifndef TENON_TEXT_H
#define TENON_TEXT_H

#include "tenon/gen/normal.h"
#include "tenon/gen/read.h"

/* These return what follows the white space, the string that opens at quote, or the value. */
const char *tenon_end_of_space(const char *at, const char *end);
const char *tenon_end_of_string(const char *quote);
const char *tenon_end_of_value(const char *at, const char *end);

/* How many bytes of a string, from its first on, come before a quote or a backslash. The text ends at end. */
size_t tenon_plain_size(const char *first, const char *end);

/* From the end of a member or an item to the next one, or to the closing bracket. */
const char *tenon_next_element(const char *at, const char *end);

/* From a member's key to its value. */
const char *tenon_value_of_key(const char *quote, const char *end);

/* Whether the string that opens at quote is that text, once it is decoded. */
bool tenon_reads_as(const char *quote, const char *text, size_t size);

/* Writes no NUL and never more bytes than the string has between its quotes. Returns how many. */
size_t tenon_decode_string(const char *quote, char *decoded);

/* The byte that a backslash and this letter stand for, or NUL. */
static inline char tenon_short_escape(char letter)
{
    /* A row for every 32 characters. */
    static const char bytes[UINT8_MAX + 1] =
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "\0\0\"\0\0\0\0\0\0\0\0\0\0\0\0/\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
        "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\\\0\0\0"
        "\0\0\b\0\0\0\f\0\0\0\0\0\0\0\n\0\0\0\r\0\t\0\0\0\0\0\0\0\0\0\0\0";

    if (!TENON_FOR_SPEED) {
        static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
        size_t i = 0;

        while (letters[i] && letters[i] != letter)
            i++;
        return meanings[i];
    }
    return bytes[(unsigned char)letter];
}

/*
 * Decodes the escape at *cursor into 1 to 4 bytes, returns how many, and steps past it. Text that a NUL ends
 * need not be valid: a malformed escape or a lone surrogate gives 0.
 */
size_t tenon_decode_escape(const char **cursor, char *bytes);

/* Copies the text without the white space between its tokens, to a place of its size, and returns the new
 * size. */
size_t tenon_compact(const char *json, size_t size, char *compact);

/* These two take any text. The first gives the size of that copy; the second, where a byte of it came from.
 */
size_t tenon_compact_size(const char *json, size_t size);
size_t tenon_offset_before_compacting(const char *json, size_t size, size_t offset);

/* normal.c: for a value whose numbers are not all taken as they are written. */
struct tenon_number_reader {
    /* Returns the number, or one with no more digits in the buffer of TENON_NUMBER_TEXT_MAX bytes. */
    struct tenon_string (*read)(const void *context, struct tenon_string number, char *buffer);
    const void *context;
};

/* With a NULL reader, this is tenon_normalize. */
bool tenon_normalize_with(const struct tenon_number_reader *numbers, struct tenon_memory *memory,
                          const char *json, size_t size, struct tenon_string *normal);

#endif
