/* Errors and warnings about a definition, collected so that one run reports several. */
#ifndef GENERATOR_DIAGNOSTICS_H
#define GENERATOR_DIAGNOSTICS_H

#include "support/table.h"
#include "support/text.h"

/* A file that was read. */
struct source {
    const char *path; /* as the user would open it */
    struct tenon_string text;
};

/* Bytes of a source. A zeroed span is nowhere. */
struct span {
    const struct source *source;
    uint32_t offset, size;
};

enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
};

struct diagnostic {
    enum severity severity;
    struct span at;
    const char *name; /* stable, such as "empty-range"; NULL for a note that belongs to the one before */
    const char *message;
};

/* Set arena and leave the rest zero. */
struct diagnostics {
    struct arena *arena;
    LIST(struct diagnostic) list;
    size_t error_count;
    struct table seen;
    bool last_was_repeat;
};

/* Messages may quote the author's text: it is escaped when printed. A repeat is dropped, with its notes. */
void report_error(struct diagnostics *diagnostics, struct span at, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
void report_warning(struct diagnostics *diagnostics, struct span at, const char *name, const char *format,
                    ...) PRINTF_LIKE(4, 5);

/* Adds the other place involved, or the remedy, to the last error or warning. */
void report_note(struct diagnostics *diagnostics, struct span at, const char *format, ...) PRINTF_LIKE(3, 4);

/* Reports all that the other holds. Returns false if that includes an error, repeat or not. */
bool adopt_diagnostics(struct diagnostics *diagnostics, const struct diagnostics *other);

/* Prints the first 50 errors and the first 50 warnings. Of the rest, it prints those that no other can stand
 * for: the first of each name, and any warning about the whole run. It counts the others. */
void print_diagnostics(const struct diagnostics *diagnostics, FILE *stream);

/* From 1; columns count code points. */
struct position {
    size_t line, column;
};

/* Of what follows these bytes, which start a text. */
struct position position_after(const char *bytes, size_t size);

/* Finds many positions in time that does not grow with their sources. Set arena and leave the rest zero. */
struct locator {
    struct arena *arena;
    struct table landmarks;
};

/* The span is somewhere. */
struct position locate(struct locator *locator, struct span at);

/* Appends the diagnostic as it is printed. */
void text_add_diagnostic(struct text *text, struct locator *locator, const struct diagnostic *diagnostic);

/* Appends the span's line, clipped if it is long, and a line that points at the span. */
void text_add_excerpt(struct text *text, struct span at, uint64_t line_number);

#endif
