/* Files, read whole or by the line, and replaced all together. The path "-" is standard input. */
#ifndef GENERATOR_FILE_H
#define GENERATOR_FILE_H

#include "support/diagnostics.h"

/* What messages call the file: its path, or "<stdin>". */
const char *file_label(const char *path);

struct read_options {
    size_t limit;          /* in bytes, below 4 GiB */
    bool raw;              /* keep a BOM, and take UTF-16 as any other bytes */
    bool cuts;             /* a longer file is no error: just over limit bytes of it are read */
    struct span wanted_at; /* where an error points */
    struct arena *arena;   /* for the text; NULL for that of the diagnostics */
};

/* NULL after an error. A NUL follows the text, which is not yet known to be UTF-8. */
const struct source *read_file(struct diagnostics *diagnostics, const char *path,
                               struct read_options options);

/* Drops a UTF-8 BOM from the start of a file's text. False, after an error, if the text is UTF-16. */
bool drop_byte_order_mark(struct diagnostics *diagnostics, const char *label, struct tenon_string *text);

/* Streams JSON Lines in constant memory, without a BOM, line ends or blank lines. */
struct line_reader;

struct line {
    struct tenon_string text; /* valid until the next read_line; no NUL follows it */
    uint64_t number;          /* from 1, counting blank lines */
    bool too_long;            /* the text is only the first limit + 1 bytes */
};

/* NULL after an error. */
struct line_reader *open_lines(struct diagnostics *diagnostics, const char *path, size_t limit);

/* False at the end, or after an error. */
bool read_line(struct line_reader *reader, struct line *line);

/* Returns how many of the next lines are in memory already. It never waits, and earlier lines stay valid. */
size_t read_buffered_lines(struct line_reader *reader, struct line *lines, size_t capacity);

/* In place of lines: the bytes that have come since the last call. False at the end, or after an error. */
bool read_arrival(struct line_reader *reader, struct tenon_string *bytes);

/* False if reading failed. */
bool close_lines(struct line_reader *reader);

struct output_file {
    const char *path;
    struct tenon_string text;
    bool only_if_absent; /* a file that the user owns once it exists */
};

/* Whether the file exists and has just this text. */
bool file_holds(const char *path, struct tenon_string text);

/* Creates the folders that lead to a file. Returns 0 or an errno. */
int make_folders_for(struct arena *arena, const char *path);

/*
 * Creates folders as needed, and leaves a file untouched if it has its text already. Nothing is replaced
 * until everything is written. False after an error.
 */
bool replace_files(struct diagnostics *diagnostics, const struct output_file *files, size_t count);

/* The same for a file that no command can make again: its text is on the disk before the old one goes. */
bool replace_file_durably(struct diagnostics *diagnostics, const char *path, struct tenon_string text);

#endif
