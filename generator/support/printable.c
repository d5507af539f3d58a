#include "support/printable.h"

#include "tenon/gen/scan.h"

/* Controls, and the characters that hide text or change its direction. */
static bool is_invisible(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) || code_point == 0x61c ||
           (code_point >= 0x200b && code_point <= 0x200f) || (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2060 && code_point <= 0x2069) || code_point == 0xfeff;
}

void text_add_visible(struct text *text, struct tenon_string bytes)
{
    const char *cursor = bytes.data, *end = bytes.data + bytes.size;

    while (cursor < end) {
        const char *run = cursor, *valid_end = cursor + tenon_utf8_valid_size(cursor, (size_t)(end - cursor));

        while (cursor < valid_end) {
            const char *start = cursor;
            uint32_t code_point = tenon_utf8_decode(&cursor);

            if (is_invisible(code_point)) {
                text_append(text, run, (size_t)(start - run));
                text_printf(text, "\\u%04" PRIx32, code_point);
                run = cursor;
            }
        }
        text_append(text, run, (size_t)(cursor - run));
        if (cursor < end)
            text_printf(text, "\\x%02x", (unsigned char)*cursor++);
    }
}

const char *printable(struct arena *arena, const char *string)
{
    struct text text = text_new(arena);

    text_add_visible(&text, string_of(string));
    return text.data;
}
