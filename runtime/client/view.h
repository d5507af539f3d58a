/*
 * One JSON text as a flat list of spans. Nothing is converted until it is asked for, so numbers, repeated
 * keys and bytes that are not UTF-8 stay as they came. jansson would round or refuse those, and takes five
 * times as long; the core's readers need a schema. Scanning, escapes and quoting are the core's own.
 */
#ifndef TENON_CLIENT_VIEW_H
#define TENON_CLIENT_VIEW_H

#include "buffer.h"

#define TENON_VIEW_MAX_VALUES ((size_t)1 << 22)

/* A value or a key. What an array or object holds comes straight after it. */
struct tenon_span {
    const char *text;     /* its first byte tells its type */
    uint32_t size;        /* with any quotes or brackets */
    unsigned extent : 31; /* the spans that it covers, itself included */
    unsigned escaped : 1; /* a string with a backslash */
};

/* Zeroed, it is ready. Each text that it reads reuses the memory of the last. */
struct tenon_view {
    struct tenon_bytes copy, spans;
    bool doubtful; /* a key that was looked up is repeated, or its value has the wrong type */
};

/* NULL unless the text is one JSON value within the limit, and there was memory. */
const struct tenon_span *tenon_view_read(struct tenon_view *view, const char *text, size_t size);
bool tenon_view_failed(const struct tenon_view *view);
void tenon_view_free(struct tenon_view *view);

/* Every function below takes NULL for a value that is absent. */

/* Follows keys such as "usage.input_tokens". What is null counts as absent. */
const struct tenon_span *tenon_find(struct tenon_view *view, const struct tenon_span *object,
                                    const char *path);

/* The same, for a value that must start with '"', '[' or '{' if it is there. */
const struct tenon_span *tenon_find_typed(struct tenon_view *view, const struct tenon_span *object,
                                          const char *path, char type);

/* Whether it is a string that decodes to this text. */
bool tenon_span_equals(const struct tenon_span *span, const char *text, size_t size);

static inline bool tenon_span_is(const struct tenon_span *span, const char *text)
{
    return tenon_span_equals(span, text, strlen(text));
}

/* False unless it is a whole number of up to 32 bits. */
bool tenon_span_count(const struct tenon_span *span, uint64_t *count);

/* Appends a string's decoded bytes; nothing for any other value. */
void tenon_span_decode(const struct tenon_span *span, struct tenon_bytes *out);

/* Appends the value without white space, and with each string spelled the shortest way. */
void tenon_span_compact(const struct tenon_span *span, struct tenon_bytes *out);

/*
 * Decodes, in place, the insides of checked strings. Unlike tenon_decode_string, it takes many escapes at a
 * step, as a payload needs, and a lone surrogate gives three bytes that are not UTF-8.
 */
void tenon_bytes_unescape(struct tenon_bytes *bytes, size_t from);

/* Appends a JSON string, escaping only what must be. False for a NUL or invalid UTF-8. */
bool tenon_bytes_add_quoted(struct tenon_bytes *bytes, const char *text, size_t size);

static inline bool tenon_span_has_type(const struct tenon_span *span, char type)
{
    return span && span->text[0] == type;
}

static inline const struct tenon_span *tenon_span_after(const struct tenon_span *span)
{
    return span + span->extent;
}

/* An array's item after this one, or its first after NULL. */
static inline const struct tenon_span *tenon_next_item(const struct tenon_span *array,
                                                       const struct tenon_span *item)
{
    if (!tenon_span_has_type(array, '['))
        return NULL;
    item = item ? tenon_span_after(item) : array + 1;
    return item < tenon_span_after(array) ? item : NULL;
}

/* Likewise for an object's keys. A key's value is key + 1. */
static inline const struct tenon_span *tenon_next_key(const struct tenon_span *object,
                                                      const struct tenon_span *key)
{
    if (!tenon_span_has_type(object, '{'))
        return NULL;
    key = key ? tenon_span_after(key + 1) : object + 1;
    return key < tenon_span_after(object) ? key : NULL;
}

#endif
