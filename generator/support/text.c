#include "support/text.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 64
};

struct text text_new(struct arena *arena)
{
    return (struct text){arena, arena_alloc(arena, FIRST_CAPACITY, 1), 0, FIRST_CAPACITY};
}

void text_reserve(struct text *text, size_t more)
{
    if (more < text->capacity - text->size)
        return;
    text->capacity = 2 * text->size + more + 1;
    text->data = memcpy(arena_alloc(text->arena, text->capacity, 1), text->data, text->size);
}

void text_append(struct text *text, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    text_reserve(text, size);
    memcpy(text->data + text->size, bytes, size);
    text_truncate(text, text->size + size);
}

void text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_add_char(struct text *text, char character)
{
    text_reserve(text, 1);
    text->data[text->size] = character;
    text_truncate(text, text->size + 1);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    size_t room = text->capacity - text->size;
    size_t size = (size_t)vsnprintf(text->data + text->size, room, format, arguments);

    if (size >= room) {
        text_reserve(text, size);
        vsnprintf(text->data + text->size, size + 1, format, again);
    }
    va_end(again);
    text->size += size;
}

void text_truncate(struct text *text, size_t size)
{
    text->size = size;
    text->data[size] = '\0';
}

struct tenon_string text_string(const struct text *text)
{
    return (struct tenon_string){text->data, text->size};
}

const char *arena_copy_text(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text)) : NULL;
}

struct tenon_string string_of(const char *string)
{
    return (struct tenon_string){string, strlen(string)};
}

bool string_equal(struct tenon_string a, struct tenon_string b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool string_is(struct tenon_string a, const char *b)
{
    return string_equal(a, string_of(b));
}
