#include "view.h"

#include <ctype.h>
#include <stdlib.h>

#include "tenon/gen/descriptor.h"
#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"
#include "json/escapes.h"
#include "json/sort.h"
#include "json/syntax.h"
#include "json/text.h"

/* While a container is open, its extent is the index of the one around it. */
struct lister {
    struct tenon_reader reader;
    struct tenon_bytes *memory;
    struct tenon_span *spans;
    size_t count, room, open;
};

#define NONE_OPEN TENON_VIEW_MAX_VALUES

static bool grow(struct lister *lister)
{
    lister->memory->size = lister->count * sizeof(struct tenon_span);
    if (lister->count >= TENON_VIEW_MAX_VALUES ||
        !tenon_bytes_reserve(lister->memory, 64 * sizeof(struct tenon_span)))
        return false;
    lister->spans = (struct tenon_span *)(void *)lister->memory->data;
    lister->room = lister->memory->capacity / sizeof(struct tenon_span);
    lister->room = lister->room < TENON_VIEW_MAX_VALUES ? lister->room : TENON_VIEW_MAX_VALUES;
    return true;
}

/* Returns the end, which may be NULL, or NULL if the span has no room. */
static inline char *add_span(struct lister *lister, const char *text, char *end, size_t extent, bool escaped)
{
    if (!end || (lister->count == lister->room && !grow(lister)))
        return NULL;
    lister->spans[lister->count++] =
        (struct tenon_span){text, (uint32_t)(end - text), (uint32_t)extent & 0x7FFFFFFF, escaped};
    return end;
}

static bool is_code_unit(const char *escape)
{
    for (size_t i = 2; i < 6; i++)
        if (!isxdigit((unsigned char)escape[i]))
            return false;
    return escape[1] == 'u';
}

/*
 * Returns what follows the string. Unlike the core's readers, this lets a lone surrogate pass, so that the
 * payload is the one to be rejected.
 */
static char *skip_escaped_string(const struct tenon_reader *reader, char *at)
{
    bool takes_many = tenon_takes_escapes(reader->kernel);

    while (*at == '\\' && (tenon_short_escape(at[1]) || is_code_unit(at)))
        at = takes_many ? tenon_take_escapes(at + 2, NULL)
                        : tenon_next_stop(reader->text, reader->bitmap, at + 2);
    return *at == '"' ? at + 1 : NULL;
}

static inline char *list_string(struct lister *lister, char *quote)
{
    char *at = tenon_next_stop(lister->reader.text, lister->reader.bitmap, quote + 1);
    bool escaped = *at != '"';

    return add_span(lister, quote, escaped ? skip_escaped_string(&lister->reader, at) : at + 1, 1, escaped);
}

static inline char *list_key(struct lister *lister, char *at)
{
    if (*at != '"' || !(at = list_string(lister, at)))
        return NULL;
    at = tenon_skip_space(at);
    return *at == ':' ? tenon_skip_space(at + 1) : NULL;
}

static inline char closer_of(const struct lister *lister)
{
    return lister->spans[lister->open].text[0] == '{' ? '}' : ']';
}

/* Lists a scalar or opens a container, and returns what comes next within the open one. */
static inline char *list_value(struct lister *lister, char *at)
{
    if (*at == '{' || *at == '[') {
        at = add_span(lister, at, at + 1, lister->open, false);
        lister->open = lister->count - 1;
        return at ? tenon_skip_space(at) : NULL;
    }
    at = *at == '"' ? list_string(lister, at)
                    : add_span(lister, at, tenon_skip_value(&lister->reader, at), 1, false);
    return at && lister->open != NONE_OPEN ? tenon_advance(&lister->reader, at, closer_of(lister)) : at;
}

static inline char *close_container(struct lister *lister, char *at)
{
    struct tenon_span *span = &lister->spans[lister->open];
    size_t extent = lister->count - lister->open;

    lister->open = span->extent;
    span->size = (uint32_t)(++at - span->text);
    span->extent = (uint32_t)extent & 0x7FFFFFFF;
    return lister->open != NONE_OPEN ? tenon_advance(&lister->reader, at, closer_of(lister)) : at;
}

/* A loop, so that no nesting in a tool's input is too deep to reach the parser and be named there. */
static bool list_text(struct lister *lister)
{
    char *at = list_value(lister, tenon_skip_space(lister->reader.text));

    while (at && lister->open != NONE_OPEN) {
        char closer = closer_of(lister);

        if (*at == closer)
            at = close_container(lister, at);
        else if (closer == ']' || (at = list_key(lister, at)) != NULL)
            at = list_value(lister, at);
    }
    return tenon_ends_text(&lister->reader, at);
}

const struct tenon_span *tenon_view_read(struct tenon_view *view, const char *text, size_t size)
{
    size_t padded = TENON_SCAN_COPY_SIZE(size);

    view->doubtful = false;
    if (size == 0 || size > INT32_MAX ||
        !tenon_bytes_reserve(&view->copy, padded + TENON_SCAN_BITMAP_SIZE(size)))
        return NULL;

    unsigned char *bitmap = (unsigned char *)view->copy.data + padded;
    struct lister lister = {
        .reader = {.text = view->copy.data, .bitmap = bitmap, .size = size, .kernel = tenon_fastest_kernel()},
        .memory = &view->spans,
        .open = NONE_OPEN};

    (void)tenon_scan(lister.reader.kernel, text, size, view->copy.data, bitmap);
    return list_text(&lister) ? lister.spans : NULL;
}

bool tenon_view_failed(const struct tenon_view *view)
{
    return view->copy.failed || view->spans.failed;
}

void tenon_view_free(struct tenon_view *view)
{
    tenon_bytes_free(&view->copy);
    tenon_bytes_free(&view->spans);
}

/* Takes a checked escape. */
static size_t decode_any_escape(const char **cursor, char bytes[4])
{
    size_t size = tenon_decode_escape(cursor, bytes);

    if (size > 0)
        return size;

    char digits[] = {(*cursor)[2], (*cursor)[3], (*cursor)[4], (*cursor)[5], '\0'};

    *cursor += 6;
    return tenon_utf8_encode((uint32_t)strtoul(digits, NULL, 16), bytes);
}

static bool escaped_equals(const struct tenon_span *string, const char *text, size_t size)
{
    size_t same = 0;

    for (const char *at = string->text + 1; *at != '"';) {
        char bytes[4] = {*at};
        size_t count = 1;

        if (*at == '\\')
            count = decode_any_escape(&at, bytes);
        else
            at++;
        if (count > size - same || memcmp(bytes, text + same, count) != 0)
            return false;
        same += count;
    }
    return same == size;
}

static inline bool string_equals(const struct tenon_span *string, const char *text, size_t size)
{
    if (string->escaped)
        return escaped_equals(string, text, size);
    return string->size - 2 == size && tenon_same_bytes(string->text + 1, text, size);
}

bool tenon_span_equals(const struct tenon_span *span, const char *text, size_t size)
{
    return tenon_span_has_type(span, '"') && string_equals(span, text, size);
}

static const struct tenon_span *member_of(struct tenon_view *view, const struct tenon_span *object,
                                          const char *name, size_t size)
{
    const struct tenon_span *found = NULL, *end = tenon_span_after(object);

    for (const struct tenon_span *key = object + 1; key < end; key = tenon_span_after(key + 1)) {
        if (string_equals(key, name, size)) {
            view->doubtful = view->doubtful || found;
            found = key + 1;
        }
    }
    return found;
}

const struct tenon_span *tenon_find(struct tenon_view *view, const struct tenon_span *object,
                                    const char *path)
{
    while (tenon_span_has_type(object, '{')) {
        const char *end = path;

        while (*end && *end != '.')
            end++;
        object = member_of(view, object, path, (size_t)(end - path));
        if (!*end)
            return tenon_span_has_type(object, 'n') ? NULL : object;
        path = end + 1;
    }
    return NULL;
}

const struct tenon_span *tenon_find_typed(struct tenon_view *view, const struct tenon_span *object,
                                          const char *path, char type)
{
    const struct tenon_span *value = tenon_find(view, object, path);

    if (!value || value->text[0] == type)
        return value;
    view->doubtful = true;
    return NULL;
}

bool tenon_span_count(const struct tenon_span *span, uint64_t *count)
{
    uint64_t value;
    bool negative;

    if (!span || !tenon_is_digit(span->text[0]) ||
        !tenon_number_to_integer(span->text, span->size, &value, &negative) || value > UINT32_MAX)
        return false;
    *count = value;
    return true;
}

void tenon_bytes_unescape(struct tenon_bytes *bytes, size_t from)
{
    if (bytes->size == from || !tenon_bytes_reserve(bytes, TENON_ESCAPES_PADDING))
        return;

    bool takes_many = tenon_takes_escapes(tenon_fastest_kernel());
    char *end = memset(bytes->data + bytes->size, 0, 1 + TENON_ESCAPES_PADDING);
    char *at = bytes->data + from, *out = at;

    while ((at = takes_many ? tenon_take_escapes(at, &out) : at) < end) {
        const char *escape = *at == '\\' ? at : memchr(at, '\\', (size_t)(end - at));
        size_t plain = (size_t)((escape ? escape : end) - at);

        out = (char *)memmove(out, at, plain) + plain;
        if (!escape)
            break;
        out += decode_any_escape(&escape, out);
        at += escape - at;
    }
    bytes->size = (size_t)(out - bytes->data);
}

void tenon_span_decode(const struct tenon_span *span, struct tenon_bytes *out)
{
    size_t from = out->size;

    if (!tenon_span_has_type(span, '"'))
        return;
    tenon_bytes_append(out, span->text + 1, span->size - 2);
    if (span->escaped)
        tenon_bytes_unescape(out, from);
}

bool tenon_bytes_add_quoted(struct tenon_bytes *bytes, const char *text, size_t size)
{
    static const struct tenon_type type = {.storage = TENON_STORE_STRING, .json_types = TENON_JSON_STRING};
    struct tenon_string string = {text, size};
    size_t room = 6 * size + 3, written = 0;

    if (!tenon_bytes_reserve(bytes, room) ||
        tenon_write(&type, &string, bytes->data + bytes->size, room, &written) != TENON_WRITTEN)
        return false;
    bytes->size += written;
    return true;
}

static void add_compact(struct tenon_bytes *out, const char *from, const char *end)
{
    if (tenon_bytes_reserve(out, (size_t)(end - from)))
        out->size += tenon_compact(from, (size_t)(end - from), out->data + out->size);
}

void tenon_span_compact(const struct tenon_span *span, struct tenon_bytes *out)
{
    struct tenon_bytes decoded = {0};
    const char *copied = span->text;

    for (const struct tenon_span *inner = span; inner < tenon_span_after(span); inner++) {
        if (!inner->escaped)
            continue;
        add_compact(out, copied, inner->text);
        decoded.size = 0;
        tenon_span_decode(inner, &decoded);
        if (!tenon_bytes_add_quoted(out, tenon_bytes_text(&decoded), decoded.size))
            tenon_bytes_append(out, inner->text, inner->size);
        copied = inner->text + inner->size;
    }
    add_compact(out, copied, span->text + span->size);
    out->failed = out->failed || decoded.failed;
    tenon_bytes_free(&decoded);
}
