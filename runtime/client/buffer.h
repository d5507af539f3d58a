/*
 * Bytes that grow on the heap. A failed allocation is remembered, so that callers check once. The core has no
 * heap, and the generator's text ends the process when memory runs out, which a library may not.
 */
#ifndef TENON_CLIENT_BUFFER_H
#define TENON_CLIENT_BUFFER_H

#include <string.h>

#include "record.h"

/* Zeroed, it is empty. */
struct tenon_bytes {
    char *data;
    size_t size, capacity;
    bool failed;
};

/* Makes room for that many more bytes and a NUL. */
bool tenon_bytes_reserve(struct tenon_bytes *bytes, size_t more);

void tenon_bytes_append(struct tenon_bytes *bytes, const void *data, size_t size);
void tenon_bytes_add(struct tenon_bytes *bytes, const char *text);
void tenon_bytes_printf(struct tenon_bytes *bytes, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Appends text with U+FFFD in place of each NUL and each byte that is not UTF-8. */
void tenon_bytes_add_readable(struct tenon_bytes *bytes, const char *text, size_t size);

/* The bytes with a NUL after them; never NULL. */
const char *tenon_bytes_text(const struct tenon_bytes *bytes);

void tenon_bytes_free(struct tenon_bytes *bytes);

static inline bool tenon_has_prefix(const char *text, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

#endif
