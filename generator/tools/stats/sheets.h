/* A summary as tables of words, which the terminal and the page both show. */
#ifndef GENERATOR_SHEETS_H
#define GENERATOR_SHEETS_H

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

/* Any may have no rows. */
struct sheets {
    struct sheet asks, attempts, stages, stops, times, costs, violations, skips;
    struct sheet accuracy, citations, calls;
    struct {
        struct sheet acceptance, failures, costs, violations, accuracy, citations;
    } by[DIMENSION_COUNT];
};

static inline struct row *add_row(struct arena *arena, struct sheet *sheet, struct row row)
{
    LIST_PUSH(arena, sheet->rows, row);
    return &sheet->rows.items[sheet->rows.count - 1];
}

/* accuracy_sheets.c. The dimension and the name are NULL for the total, which has no column for them. */
struct sheet accuracy_sheet(struct arena *arena, const char *dimension);
struct sheet citations_sheet(struct arena *arena, const char *dimension);
void add_accuracy(struct arena *arena, struct sheet *sheet, const char *name,
                  const struct accuracy *accuracy);
void add_citations(struct arena *arena, struct sheet *sheet, const char *name,
                   const struct accuracy *accuracy);

const struct sheets *make_sheets(const struct summary *summary);

/* Such as "12 asks in 14 attempts, from ... to ...". */
const char *make_headline(const struct summary *summary);

#endif
