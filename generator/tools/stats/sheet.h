/* A table of words, which the terminal and the page both show. */
#ifndef GENERATOR_SHEET_H
#define GENERATOR_SHEET_H

#include "tools/stats/summary.h"

#define MAX_COLUMNS 12

/* The first three are the endings'. */
enum tone {
    TONE_GOOD = ENDING_FIRST_PASS,
    TONE_MENDED = ENDING_REPAIRED,
    TONE_BAD = ENDING_NOT_ACCEPTED,
    TONE_PLAIN,
    TONE_COUNT
};

/* Cells hold the log's text as it came. */
struct row {
    const char *cells[MAX_COLUMNS];
    double bar[TONE_COUNT]; /* shares of its full length */
};

struct sheet {
    const char *title;
    const char *heads[MAX_COLUMNS + 1]; /* up to a NULL */
    size_t text_columns;                /* these come first; numbers follow */
    bool has_bars;
    LIST(struct row) rows;
    const char *note; /* or NULL */
};

static inline struct row *add_row(struct arena *arena, struct sheet *sheet, struct row row)
{
    LIST_PUSH(arena, sheet->rows, row);
    return &sheet->rows.items[sheet->rows.count - 1];
}

#endif
