/* UTF-8, a sequence or a word at a time. */
#include "json/scan_kernel.h"

#define UTF8_BLOCK 128

/* The order of the bytes within the word does not matter here. */
static inline uint64_t utf8_word(const char *text)
{
    uint64_t word;

    memcpy(&word, text, sizeof word);
    return word;
}

static inline bool utf8_is_continuation(unsigned char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* The size of the valid sequence that starts with this byte above ASCII, or 0. */
static size_t utf8_sequence_size(const unsigned char *bytes, size_t available)
{
    unsigned lead = bytes[0];
    size_t size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    unsigned lowest = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;

    if (lead < 0xc2 || lead > 0xf4 || size > available || bytes[1] < lowest || bytes[1] > highest)
        return 0;
    return utf8_is_continuation(bytes[size / 2]) && utf8_is_continuation(bytes[size - 1]) ? size : 0;
}

size_t tenon_utf8_valid_size(const char *text, size_t size)
{
    size_t offset = 0, step = 1;

    for (; offset < size && step > 0; offset += step) {
        if ((unsigned char)text[offset] >= 0x80)
            step = utf8_sequence_size((const unsigned char *)text + offset, size - offset);
        else if (!TENON_FOR_SPEED)
            step = 1;
        else if (size - offset >= 8)
            step = utf8_word(text + offset) & TENON_HIGH_BITS ? 1 : 8;
        else /* The last word overlaps what is done. */
            step = size < 8 || utf8_word(text + size - 8) & TENON_HIGH_BITS ? 1 : size - offset;
    }
    return offset;
}

static inline size_t utf8_continuations_in_word(uint64_t word)
{
    return (size_t)(((word & ~(word << 1) & TENON_HIGH_BITS) >> 7) * (TENON_HIGH_BITS >> 7) >> 56);
}

/* Compilers make vector code of this. So few bytes cannot overflow the count. */
static inline size_t utf8_continuations_in_block(const char *text)
{
    uint8_t count = 0;

    for (size_t i = 0; i < UTF8_BLOCK; i++)
        count = (uint8_t)(count + ((signed char)text[i] < -0x40));
    return count;
}

size_t tenon_utf8_length(const char *text, size_t size)
{
    size_t length = size, offset = 0;

    if (TENON_FOR_SPEED && size >= 8) {
        for (; size - offset > UTF8_BLOCK; offset += UTF8_BLOCK)
            length -= utf8_continuations_in_block(text + offset);
        for (; size - offset > 8; offset += 8)
            length -= utf8_continuations_in_word(utf8_word(text + offset));
        /* The last word overlaps what is done. */
        return length -
               utf8_continuations_in_word(tenon_word_at(text + size - 8) >> 8 * (8 - (size - offset)));
    }
    for (; offset < size; offset++)
        length -= utf8_is_continuation((unsigned char)text[offset]);
    return length;
}

uint32_t tenon_utf8_decode(const char **cursor)
{
    const unsigned char *bytes = (const unsigned char *)*cursor;
    uint32_t code_point = bytes[0];
    int size = code_point < 0x80 ? 1 : code_point < 0xe0 ? 2 : code_point < 0xf0 ? 3 : 4;

    code_point &= 0xffu >> size;
    for (int i = 1; i < size; i++)
        code_point = code_point << 6 | (bytes[i] & 0x3fu);
    *cursor += size;
    return code_point;
}

size_t tenon_utf8_encode(uint32_t code_point, char bytes[4])
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t last = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;

    for (size_t i = last; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
    bytes[0] = (char)(leads[last] | code_point);
    return last + 1;
}
