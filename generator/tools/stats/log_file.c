#include "tools/stats/log_file.h"

#include <stdlib.h>
#include <string.h>

#include "support/file.h"

/* No string can hold this, since its quotes would be escaped. */
static const char opening[] = "{\"schema_version\":1,\"time\":\"";

struct reading {
    struct summary *summary;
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

static bool count_attempt(struct reading *reading, struct tenon_string text)
{
    struct tenon_log_line line;

    make_room(reading, text.size);
    if (tenon_log_line_parse(&reading->parser, text.data, text.size, &line) != TENON_ACCEPTED)
        return false;
    add_attempt(reading->summary, &line);
    return true;
}

/* NULL once enough have been named. */
static struct skip *count_skip(struct reading *reading)
{
    struct summary *summary = reading->summary;

    if (++summary->skipped > MAX_NAMED_SKIPS)
        return NULL;
    LIST_PUSH(summary->arena, summary->named_skips, (struct skip){reading->file, reading->line_number, NULL});
    return &summary->named_skips.items[summary->named_skips.count - 1];
}

static void skip_rejected(struct reading *reading)
{
    const struct tenon_violation *fault = reading->parser.violations;
    struct skip *skip = count_skip(reading);

    if (!skip)
        return;
    if (reading->parser.violation_count == 0 || fault->stage == TENON_STAGE_SYNTAX)
        skip->reason = "torn, or not JSON";
    else
        skip->reason =
            arena_printf(reading->summary->arena, "not an attempt that this release knows (%s%s%s)",
                         fault->path, fault->path[0] ? ": " : "", fault->message);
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
static void count_pieces(struct reading *reading, struct tenon_string text)
{
    for (size_t start = 0, end; start < text.size; start = end) {
        end = find_opening(text, start + 1);
        if (!count_attempt(reading, without_next_bom((struct tenon_string){text.data + start, end - start})))
            skip_rejected(reading);
    }
}

static void count_line(struct reading *reading, const struct line *line)
{
    reading->line_number = line->number;
    if (line->too_long) {
        struct skip *skip = count_skip(reading);

        if (skip)
            skip->reason = arena_printf(reading->summary->arena, "longer than %d MiB", LOG_LINE_MAX_MIB);
    } else if (!count_attempt(reading, line->text)) {
        count_pieces(reading, line->text);
    }
}

bool read_log(struct diagnostics *diagnostics, const char *path, struct summary *summary)
{
    struct line_reader *reader = open_lines(diagnostics, path, (size_t)LOG_LINE_MAX_MIB << 20);
    struct reading reading = {.summary = summary, .file = file_label(path)};
    struct line line;

    if (!reader)
        return false;
    while (read_line(reader, &line))
        count_line(&reading, &line);
    free(reading.memory);
    return close_lines(reader);
}
