#include "tools/stats/log_file.h"

#include <stdlib.h>
#include <string.h>

#include "support/file.h"

#define MAX_LINE_BYTES ((size_t)256 << 20)

/* No string can hold this, since its quotes would be escaped. */
static const char opening[] = "{\"schema_version\":1,\"time\":\"";

struct reading {
    const struct log_visitor *visitor;
    const char *file;
    uint64_t line_number;
    struct tenon_parser parser;
    void *memory;
    size_t memory_size;
};

static void make_room(struct reading *reading, size_t text_size)
{
    size_t needed = tenon_log_line_memory_bound(text_size);

    if (needed > reading->memory_size) {
        free(reading->memory);
        reading->memory = malloc(needed);
        if (!reading->memory)
            exit_out_of_memory();
        reading->memory_size = needed;
        tenon_parser_init(&reading->parser, reading->memory, needed);
    }
    tenon_parser_reset(&reading->parser);
}

static bool visit_attempt(struct reading *reading, struct tenon_string text)
{
    struct tenon_log_line line;

    make_room(reading, text.size);
    if (tenon_log_line_parse(&reading->parser, text.data, text.size, &line) != TENON_ACCEPTED)
        return false;
    reading->visitor->visit(&line, text, reading->visitor->context);
    return true;
}

static void skip_line(const struct reading *reading, const char *reason)
{
    if (reading->visitor->skip)
        reading->visitor->skip(reading->file, reading->line_number, reason, reading->visitor->context);
}

static void skip_rejected(const struct reading *reading)
{
    const struct tenon_violation *first = reading->parser.violations;
    struct arena arena = {0};

    if (reading->parser.violation_count == 0 || first->stage == TENON_STAGE_SYNTAX)
        skip_line(reading, "torn, or not JSON");
    else
        skip_line(reading, arena_printf(&arena, "not an attempt that this release knows (%s%s%s)",
                                        first->path, first->path[0] ? ": " : "", first->message));
    arena_free(&arena);
}

/* The text's size if there is none. */
static size_t find_opening(struct tenon_string text, size_t from)
{
    for (size_t i = from; i + strlen(opening) <= text.size; i++)
        if (text.data[i] == '{' && memcmp(text.data + i, opening, strlen(opening)) == 0)
            return i;
    return text.size;
}

static struct tenon_string without_next_bom(struct tenon_string text)
{
    if (text.size > 3 && memcmp(text.data + text.size - 3, "\xef\xbb\xbf", 3) == 0)
        text.size -= 3;
    return text;
}

/* Where a line end was lost, to a crash or to cat, the whole attempts on either side still count. */
static void visit_pieces(struct reading *reading, struct tenon_string text)
{
    for (size_t start = 0, end; start < text.size; start = end) {
        end = find_opening(text, start + 1);
        if (!visit_attempt(reading, without_next_bom((struct tenon_string){text.data + start, end - start})))
            skip_rejected(reading);
    }
}

static void visit_line(struct reading *reading, const struct line *line)
{
    reading->line_number = line->number;
    if (line->too_long)
        skip_line(reading, "longer than 256 MiB");
    else if (!visit_attempt(reading, line->text))
        visit_pieces(reading, line->text);
}

bool read_log(struct diagnostics *diagnostics, const char *path, const struct log_visitor *visitor)
{
    struct line_reader *reader = open_lines(diagnostics, path, MAX_LINE_BYTES);
    struct reading reading = {.visitor = visitor, .file = file_label(path)};
    struct line line;

    if (!reader)
        return false;
    while (read_line(reader, &line))
        visit_line(&reading, &line);
    free(reading.memory);
    return close_lines(reader);
}
