/* Text that grows in an arena, and comparisons of counted strings. */
#ifndef GENERATOR_TEXT_H
#define GENERATOR_TEXT_H

#include <stdarg.h>

#include "support/arena.h"
#include "tenon.h"

/* data is never NULL, and a NUL always follows it. */
struct text {
    struct arena *arena;
    char *data;
    size_t size, capacity;
};

struct text text_new(struct arena *arena);

/* For a text whose size is roughly known, to save the copies that growing leaves behind. */
void text_reserve(struct text *text, size_t more);

void text_append(struct text *text, const void *bytes, size_t size);
void text_add(struct text *text, const char *string);
void text_add_char(struct text *text, char character);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_truncate(struct text *text, size_t size);
struct tenon_string text_string(const struct text *text);

/* NULL for NULL. */
const char *arena_copy_text(struct arena *arena, const char *text);

/* Strings from a definition may hold NUL, so they travel with their size. */
struct tenon_string string_of(const char *string);
bool string_equal(struct tenon_string a, struct tenon_string b);
bool string_is(struct tenon_string a, const char *b);

#endif
