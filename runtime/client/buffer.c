#include "buffer.h"

#include <stdarg.h>
#include <stdlib.h>

#include "tenon/gen/scan.h"

bool tenon_bytes_reserve(struct tenon_bytes *bytes, size_t more)
{
    if (bytes->failed || more < bytes->capacity - bytes->size)
        return !bytes->failed;

    size_t capacity = 2 * (bytes->size + more) + 256;
    char *data = more < SIZE_MAX / 4 && bytes->size < SIZE_MAX / 8 ? realloc(bytes->data, capacity) : NULL;

    bytes->failed = !data;
    if (data) {
        bytes->data = data;
        bytes->capacity = capacity;
    }
    return !bytes->failed;
}

void tenon_bytes_append(struct tenon_bytes *bytes, const void *data, size_t size)
{
    if (size == 0 || !tenon_bytes_reserve(bytes, size))
        return;
    memcpy(bytes->data + bytes->size, data, size);
    bytes->size += size;
}

void tenon_bytes_add(struct tenon_bytes *bytes, const char *text)
{
    tenon_bytes_append(bytes, text, strlen(text));
}

void tenon_bytes_printf(struct tenon_bytes *bytes, const char *format, ...)
{
    va_list arguments, again;

    va_start(arguments, format);
    va_copy(again, arguments);

    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);

    if (tenon_bytes_reserve(bytes, size))
        bytes->size += (size_t)vsnprintf(bytes->data + bytes->size, size + 1, format, again);
    va_end(again);
    va_end(arguments);
}

void tenon_bytes_add_readable(struct tenon_bytes *bytes, const char *text, size_t size)
{
    size_t valid_end = 0;

    for (size_t at = 0; at < size; at++) {
        if (at >= valid_end)
            valid_end = at + tenon_utf8_valid_size(text + at, size - at);

        size_t run = strnlen(text + at, valid_end - at);

        tenon_bytes_append(bytes, text + at, run);
        at += run;
        if (at < size)
            tenon_bytes_add(bytes, "\xEF\xBF\xBD");
    }
}

const char *tenon_bytes_text(const struct tenon_bytes *bytes)
{
    if (!bytes->data)
        return "";
    bytes->data[bytes->size] = '\0';
    return bytes->data;
}

void tenon_bytes_free(struct tenon_bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct tenon_bytes){0};
}
