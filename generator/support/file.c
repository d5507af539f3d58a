#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BOM_SIZE = 3,
    FIRST_READ_SIZE = 16 * 1024,
    LINES_READ_SIZE = 128 * 1024
};

const char *file_label(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static int open_input(const char *path)
{
    return strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
}

static ssize_t read_some(int descriptor, char *bytes, size_t size)
{
    ssize_t count;

    do
        count = read(descriptor, bytes, size);
    while (count < 0 && errno == EINTR);
    return count;
}

static void report_unreadable(struct diagnostics *diagnostics, struct span at, const char *label)
{
    report_error(diagnostics, at, "unreadable-file", "cannot read '%s': %s", label, strerror(errno));
}

static bool starts_with(struct tenon_string text, const char *prefix)
{
    return text.size >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

bool drop_byte_order_mark(struct diagnostics *diagnostics, const char *label, struct tenon_string *text)
{
    if (starts_with(*text, "\xff\xfe") || starts_with(*text, "\xfe\xff")) {
        report_error(diagnostics, (struct span){0}, "encoding", "'%s' is UTF-16; save it as UTF-8", label);
        return false;
    }
    if (starts_with(*text, "\xef\xbb\xbf"))
        *text = (struct tenon_string){text->data + BOM_SIZE, text->size - BOM_SIZE};
    return true;
}

/* Reads to the end, or until it has the most that is wanted. */
static bool read_all(struct arena *arena, int descriptor, size_t most, struct tenon_string *text)
{
    struct stat status;
    bool is_sized = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    uint64_t wanted = is_sized ? (uint64_t)status.st_size + 1 : FIRST_READ_SIZE;
    size_t size = 0, capacity = 0;
    char *bytes = NULL;
    ssize_t count = 1;

    while (count > 0 && size < most) {
        if (size == capacity) {
            capacity = wanted < most ? (size_t)wanted : most;
            wanted *= 2;

            char *larger = arena_alloc(arena, capacity + 1, 1);

            bytes = size ? memcpy(larger, bytes, size) : larger;
        }
        count = read_some(descriptor, bytes + size, capacity - size);
        size += count > 0 ? (size_t)count : 0;
    }
    *text = (struct tenon_string){bytes, size};
    return count >= 0;
}

static bool is_larger_than(int descriptor, size_t size)
{
    struct stat status;

    return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && (uint64_t)status.st_size > size;
}

static const struct source *refuse_as_too_large(struct diagnostics *diagnostics, const char *label,
                                                struct read_options options)
{
    report_error(diagnostics, options.wanted_at, "file-too-large", "'%s' is over the limit of %zu bytes",
                 label, options.limit);
    return NULL;
}

const struct source *read_file(struct diagnostics *diagnostics, const char *path, struct read_options options)
{
    struct source *source = NEW(diagnostics->arena, struct source);

    source->path = arena_printf(diagnostics->arena, "%s", file_label(path));

    int descriptor = open_input(path);

    if (descriptor >= 0 && !options.cuts && is_larger_than(descriptor, options.limit + BOM_SIZE)) {
        close(descriptor);
        return refuse_as_too_large(diagnostics, source->path, options);
    }

    bool was_read = descriptor >= 0 && read_all(options.arena ? options.arena : diagnostics->arena,
                                                descriptor, options.limit + BOM_SIZE + 1, &source->text);

    if (!was_read)
        report_unreadable(diagnostics, options.wanted_at, source->path);
    if (descriptor >= 0)
        close(descriptor);
    if (!was_read || (!options.raw && !drop_byte_order_mark(diagnostics, source->path, &source->text)))
        return NULL;
    if (source->text.size > options.limit && !options.cuts)
        return refuse_as_too_large(diagnostics, source->path, options);
    return source;
}

struct line_reader {
    struct diagnostics *diagnostics;
    const char *label;
    int descriptor;
    size_t limit;
    char *buffer;
    size_t capacity, start, searched, end; /* no line ends between start and searched */
    uint64_t number;
    bool skipping; /* the rest of a line that was too long */
    bool ended, failed;
};

struct line_reader *open_lines(struct diagnostics *diagnostics, const char *path, size_t limit)
{
    struct line_reader *reader = NEW(diagnostics->arena, struct line_reader);

    *reader = (struct line_reader){.diagnostics = diagnostics, .label = file_label(path), .limit = limit};
    reader->descriptor = open_input(path);
    if (reader->descriptor < 0) {
        report_unreadable(diagnostics, (struct span){0}, reader->label);
        return NULL;
    }
    reader->capacity = LINES_READ_SIZE;
    reader->buffer = malloc(reader->capacity);
    if (!reader->buffer)
        exit_out_of_memory();
    return reader;
}

static bool is_blank(struct tenon_string text)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != ' ' && text.data[i] != '\t' && text.data[i] != '\r')
            return false;
    return true;
}

/* Takes the next line, or as much of it as shows that it is too long. */
static bool take_piece(struct line_reader *reader, struct tenon_string *piece, bool *is_whole)
{
    const char *start = reader->buffer + reader->start;
    const char *newline = memchr(reader->buffer + reader->searched, '\n', reader->end - reader->searched);
    size_t size = newline ? (size_t)(newline - start) : reader->end - reader->start;

    reader->searched = reader->start + size + (newline != NULL);
    *is_whole = newline || (reader->ended && size > 0);
    if (!*is_whole && size <= reader->limit + BOM_SIZE + 1)
        return false;
    reader->start = reader->searched;
    *piece = (struct tenon_string){start, size - (size > 0 && start[size - 1] == '\r')};
    return true;
}

static bool read_buffered_line(struct line_reader *reader, struct line *line)
{
    struct tenon_string text;
    bool is_whole;

    while (!reader->failed && take_piece(reader, &text, &is_whole)) {
        bool is_rest = reader->skipping;

        reader->skipping = !is_whole;
        if (is_rest)
            continue;
        reader->number++;
        /* Files that were joined have a BOM on later lines too. */
        if ((reader->number == 1 || starts_with(text, "\xef")) &&
            !drop_byte_order_mark(reader->diagnostics, reader->label, &text))
            reader->failed = true;
        else if (!is_whole || !is_blank(text)) {
            bool too_long = text.size > reader->limit;

            *line = (struct line){
                {text.data, too_long ? reader->limit + 1 : text.size}, reader->number, too_long};
            return true;
        }
    }
    return false;
}

/* The shortcut through whole lines within the limit that start with neither white space nor a BOM. */
static size_t take_plain_lines(struct line_reader *reader, struct line *lines, size_t capacity)
{
    const char *start = reader->buffer + reader->start, *end = reader->buffer + reader->end, *newline;
    size_t count = 0;

    if (reader->skipping)
        return 0;
    for (; count < capacity && (newline = memchr(start, '\n', (size_t)(end - start))); start = newline + 1) {
        size_t size = (size_t)(newline - start);

        if (*start <= ' ' || *start & 0x80 || size > reader->limit)
            break;
        lines[count] =
            (struct line){{start, size - (newline[-1] == '\r')}, reader->number + count + 1, false};
        count++;
    }
    reader->number += count;
    reader->start = reader->searched = (size_t)(start - reader->buffer);
    return count;
}

size_t read_buffered_lines(struct line_reader *reader, struct line *lines, size_t capacity)
{
    size_t count = 0;

    while (count < capacity && read_buffered_line(reader, &lines[count])) {
        count++;
        count += take_plain_lines(reader, lines + count, capacity - count);
    }
    return count;
}

static void make_room(struct line_reader *reader)
{
    if (reader->start > 0) {
        memmove(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
        reader->end -= reader->start;
        reader->searched -= reader->start;
        reader->start = 0;
    }
    if (reader->end == reader->capacity) {
        char *larger = realloc(reader->buffer, reader->capacity += reader->capacity + LINES_READ_SIZE);

        if (!larger)
            exit_out_of_memory();
        reader->buffer = larger;
    }
}

/* Waits for more bytes, or the end. False after that, or an error. */
static bool read_more(struct line_reader *reader)
{
    if (reader->ended || reader->failed)
        return false;
    make_room(reader);

    ssize_t count =
        read_some(reader->descriptor, reader->buffer + reader->end, reader->capacity - reader->end);

    reader->ended = count == 0;
    reader->failed = count < 0;
    if (reader->failed)
        report_unreadable(reader->diagnostics, (struct span){0}, reader->label);
    else
        reader->end += (size_t)count;
    return true;
}

bool read_line(struct line_reader *reader, struct line *line)
{
    while (!read_buffered_line(reader, line))
        if (!read_more(reader))
            return false;
    return true;
}

bool read_arrival(struct line_reader *reader, struct tenon_string *bytes)
{
    bool is_first = reader->number++ == 0;

    /* No JSON starts past ASCII, so only what may be a BOM waits for the rest. */
    while (read_more(reader) && is_first && reader->end > 0 && reader->end < BOM_SIZE &&
           reader->buffer[0] & 0x80) {
    }
    *bytes = (struct tenon_string){reader->buffer + reader->start, reader->end - reader->start};
    reader->start = reader->searched = reader->end;
    if (!bytes->size || reader->failed)
        return false;
    reader->failed = is_first && !drop_byte_order_mark(reader->diagnostics, reader->label, bytes);
    return !reader->failed;
}

bool close_lines(struct line_reader *reader)
{
    close(reader->descriptor);
    free(reader->buffer);
    return !reader->failed;
}
