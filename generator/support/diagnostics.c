#include "support/diagnostics.h"

#include <string.h>

#include "support/printable.h"
#include "tenon/gen/scan.h"

enum {
    MAX_PRINTED = 50, /* of each severity */
    MAX_MESSAGE_BYTES = 2048,
    LANDMARK_SPACING = 512,
    EXCERPT_BEFORE = 60, /* bytes of a long line that are shown on each side of the caret */
    EXCERPT_AFTER = 80
};

static bool is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

PRINTF_LIKE(5, 0)
static void report(struct diagnostics *diagnostics, enum severity severity, struct span at, const char *name,
                   const char *format, va_list arguments)
{
    char message[MAX_MESSAGE_BYTES + sizeof "..."];

    if (vsnprintf(message, MAX_MESSAGE_BYTES, format, arguments) >= MAX_MESSAGE_BYTES)
        memcpy(message + tenon_utf8_valid_size(message, MAX_MESSAGE_BYTES - 1), "...", sizeof "...");
    if (severity != SEVERITY_NOTE) {
        char key[sizeof message + 64];
        size_t size = (size_t)snprintf(key, sizeof key, "%d %p %" PRIu32 " %s", (int)severity,
                                       (const void *)at.source, at.offset, message);

        diagnostics->last_was_repeat = !table_add(diagnostics->arena, &diagnostics->seen, key, size);
    }
    if (diagnostics->last_was_repeat)
        return;
    diagnostics->error_count += severity == SEVERITY_ERROR;
    LIST_PUSH(
        diagnostics->arena, diagnostics->list,
        (struct diagnostic){severity, at, name, arena_copy(diagnostics->arena, message, strlen(message))});
}

void report_error(struct diagnostics *diagnostics, struct span at, const char *name, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(diagnostics, SEVERITY_ERROR, at, name, format, arguments);
    va_end(arguments);
}

void report_warning(struct diagnostics *diagnostics, struct span at, const char *name, const char *format,
                    ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(diagnostics, SEVERITY_WARNING, at, name, format, arguments);
    va_end(arguments);
}

void report_note(struct diagnostics *diagnostics, struct span at, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    report(diagnostics, SEVERITY_NOTE, at, NULL, format, arguments);
    va_end(arguments);
}

bool adopt_diagnostics(struct diagnostics *diagnostics, const struct diagnostics *other)
{
    for (size_t i = 0; i < other->list.count; i++) {
        const struct diagnostic *found = &other->list.items[i];

        if (found->severity == SEVERITY_NOTE)
            report_note(diagnostics, found->at, "%s", found->message);
        else
            (found->severity == SEVERITY_ERROR ? report_error : report_warning)(
                diagnostics, found->at, found->name, "%s", found->message);
    }
    return other->error_count == 0;
}

static struct position advance(struct position position, const char *bytes, size_t size)
{
    const char *end = bytes + size;

    for (const char *feed; (feed = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = feed + 1)
        position = (struct position){position.line + 1, 1};
    position.column += tenon_utf8_length(bytes, (size_t)(end - bytes));
    return position;
}

struct position position_after(const char *bytes, size_t size)
{
    return advance((struct position){1, 1}, bytes, size);
}

struct position locate(struct locator *locator, struct span at)
{
    struct tenon_string text = at.source->text;
    struct position *landmarks = table_get(&locator->landmarks, &at.source, sizeof at.source);
    size_t offset = at.offset < text.size ? at.offset : text.size;

    if (!landmarks) {
        landmarks = NEW_ARRAY(locator->arena, struct position, text.size / LANDMARK_SPACING + 1);
        landmarks[0] = (struct position){1, 1};
        for (size_t i = 0; i < text.size / LANDMARK_SPACING; i++)
            landmarks[i + 1] = advance(landmarks[i], text.data + i * LANDMARK_SPACING, LANDMARK_SPACING);
        table_put(locator->arena, &locator->landmarks, &at.source, sizeof at.source, landmarks);
    }
    return advance(landmarks[offset / LANDMARK_SPACING], text.data + offset - offset % LANDMARK_SPACING,
                   offset % LANDMARK_SPACING);
}

/* Appends part of a line, with a space for each tab, and returns how many columns it took. */
static size_t add_columns(struct text *text, const char *from, const char *to)
{
    size_t before = text->size;

    while (from < to) {
        const char *tab = memchr(from, '\t', (size_t)(to - from)), *stop = tab ? tab : to;

        text_add_visible(text, (struct tenon_string){from, (size_t)(stop - from)});
        text_add(text, tab ? " " : "");
        from = tab ? tab + 1 : to;
    }
    return tenon_utf8_length(text->data + before, text->size - before);
}

static bool ends_line(const char *cursor, const char *end)
{
    return cursor == end || *cursor == '\n' || (*cursor == '\r' && (cursor + 1 == end || cursor[1] == '\n'));
}

void text_add_excerpt(struct text *text, struct span at, uint64_t line_number)
{
    const char *start = at.source->text.data, *end = start + at.source->text.size;
    const char *caret = at.offset < at.source->text.size ? start + at.offset : end;
    const char *from = caret, *to = caret;

    while (from > start && from[-1] != '\n' && caret - from < EXCERPT_BEFORE + 3 * is_continuation(from[-1]))
        from--;
    while (from < caret && is_continuation(*from))
        from++;
    while (!ends_line(to, end) && to - caret < EXCERPT_AFTER + 3 * is_continuation(*to))
        to++;

    const char *marked_end = at.size < (size_t)(to - caret) ? caret + at.size : to;
    const char *clip = from > start && from[-1] != '\n' ? "..." : "";
    size_t line_start = text->size;

    text_printf(text, "%5" PRIu64, line_number);

    int margin = (int)(text->size - line_start);

    text_printf(text, " | %s", clip);

    size_t indent = strlen(clip) + add_columns(text, from, caret);
    size_t width = add_columns(text, caret, marked_end);

    add_columns(text, marked_end, to);
    text_printf(text, "%s\n%*s | %*s^", ends_line(to, end) ? "" : "...", margin, "", (int)indent, "");
    for (size_t i = 1; i < width; i++)
        text_add_char(text, '~');
    text_add_char(text, '\n');
}

void text_add_diagnostic(struct text *text, struct locator *locator, const struct diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    struct position position = {0};

    text_add_visible(text, string_of(diagnostic->at.source ? diagnostic->at.source->path : "tenon"));
    if (diagnostic->at.source) {
        position = locate(locator, diagnostic->at);
        text_printf(text, ":%zu:%zu", position.line, position.column);
    }
    text_printf(text, ": %s: ", severities[diagnostic->severity]);
    text_add_visible(text, string_of(diagnostic->message));
    if (diagnostic->name)
        text_printf(text, " [%s]", diagnostic->name);
    text_add_char(text, '\n');
    if (diagnostic->at.source && diagnostic->severity != SEVERITY_NOTE)
        text_add_excerpt(text, diagnostic->at, position.line);
}

void print_diagnostics(const struct diagnostics *diagnostics, FILE *stream)
{
    struct locator locator = {.arena = diagnostics->arena};
    struct text text = text_new(diagnostics->arena);
    struct table names = {0};
    size_t shown[SEVERITY_ERROR + 1] = {0}, hidden[SEVERITY_ERROR + 1] = {0};
    bool is_shown = true;

    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *diagnostic = &diagnostics->list.items[i];
        enum severity severity = diagnostic->severity;

        if (severity != SEVERITY_NOTE) {
            is_shown = table_add(diagnostics->arena, &names, diagnostic->name, strlen(diagnostic->name)) ||
                       (severity == SEVERITY_WARNING && !diagnostic->at.source) ||
                       shown[severity] < MAX_PRINTED;
            (is_shown ? shown : hidden)[severity]++;
        }
        if (is_shown)
            text_add_diagnostic(&text, &locator, diagnostic);
    }
    if (hidden[SEVERITY_WARNING])
        text_printf(&text, "tenon: note: %zu more warnings are not shown; 'tenon lint' lists them all\n",
                    hidden[SEVERITY_WARNING]);
    if (hidden[SEVERITY_ERROR])
        text_printf(&text, "tenon: note: %zu more errors are not shown\n", hidden[SEVERITY_ERROR]);
    fwrite(text.data, 1, text.size, stream);
}
