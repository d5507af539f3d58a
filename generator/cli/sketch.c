#include "cli/sketch.h"

#include <string.h>

#include "support/printable.h"
#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"

enum {
    INDENT = 2,
    FIRST_WIDE_CHARACTER = 0x1100
};

static void show(const struct tenon_partial *so_far, void *context)
{
    struct sketch *sketch = context;
    size_t size;
    const char *json = tenon_stream_text(so_far->stream, &size);

    text_truncate(&sketch->json, 0);
    text_append(&sketch->json, json, size);
    sketch->tool = so_far->tool;
    sketch->call = so_far->call;
}

static void withdraw(const struct tenon_partial *partial, void *context)
{
    struct sketch *sketch = context;

    if (partial->call == sketch->call)
        text_truncate(&sketch->json, 0);
}

struct tenon_viewer start_sketch(struct sketch *sketch, struct arena *arena)
{
    *sketch = (struct sketch){.json = text_new(arena),
                              .indented = text_new(arena),
                              .visible = text_new(arena),
                              .rows = text_new(arena)};
    return (struct tenon_viewer){.show = show, .withdraw = withdraw, .context = sketch};
}

/* Of the string that starts there, or as much of it as has come. */
static size_t string_size(const char *quote)
{
    size_t size = 1;

    while (quote[size] && quote[size] != '"')
        size += quote[size] == '\\' && quote[size + 1] ? 2 : 1;
    return size + (quote[size] == '"');
}

/* A line for each member and item. The JSON is well formed as far as it goes. */
static void add_indented(struct text *out, const char *json)
{
    int depth = 0;
    char previous = ':';

    for (size_t size; *json; json += size) {
        size = *json == '"' ? string_size(json) : 1;
        if (tenon_is_space(*json))
            continue;

        bool has_opened = previous == '{' || previous == '[', closes = *json == '}' || *json == ']';

        depth += has_opened - closes;
        if (has_opened != closes || previous == ',')
            text_printf(out, "\n%*s", INDENT * depth, "");
        text_append(out, json, size);
        if (*json == ':')
            text_add_char(out, ' ');
        previous = *json;
    }
}

/* It counts all that may be wide as wide, since a row that the terminal wrapped could not be erased. */
static void add_wrapped(struct text *out, const char *line, size_t width)
{
    for (size_t column = 0; *line;) {
        const char *character = line;
        size_t columns = tenon_utf8_decode(&line) < FIRST_WIDE_CHARACTER ? 1 : 2;

        column += columns;
        if (column > width) {
            text_add_char(out, '\n');
            column = columns;
        }
        text_append(out, character, (size_t)(line - character));
    }
    text_add_char(out, '\n');
}

static const char *last_rows(const struct text *rows, size_t height)
{
    const char *start = rows->data + rows->size;

    for (; height > 0 && start > rows->data; height--)
        for (start--; start > rows->data && start[-1] != '\n';)
            start--;
    return start;
}

const char *sketch_rows(struct sketch *sketch, size_t width, size_t height)
{
    text_truncate(&sketch->indented, 0);
    text_truncate(&sketch->rows, 0);
    if (sketch->tool && sketch->json.size > 0)
        text_printf(&sketch->indented, "%s ", sketch->tool);
    add_indented(&sketch->indented, sketch->json.data);
    for (const char *line = last_rows(&sketch->indented, height); *line;) {
        size_t size = strcspn(line, "\n");

        text_truncate(&sketch->visible, 0);
        text_add_visible(&sketch->visible, (struct tenon_string){line, size});
        add_wrapped(&sketch->rows, sketch->visible.data, width);
        line += size + (line[size] == '\n');
    }
    return last_rows(&sketch->rows, height);
}
