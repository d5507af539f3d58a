/*
 * Sheets on a terminal. One that is too wide is cut into bands of columns, each with the rows' labels. Long
 * labels get a line of their own above their numbers.
 */
#include <string.h>

#include "support/printable.h"
#include "tenon/gen/scan.h"
#include "tools/stats/report.h"
#include "tools/stats/sheets.h"

enum {
    GAP = 2 /* before each column */
};

struct screen {
    struct text text;
    size_t width;
};

struct layout {
    const struct sheet *sheet;
    size_t widths[MAX_COLUMNS], count;
    bool has_labels_apart;
    size_t first, end; /* the columns of numbers in the band in hand */
};

static size_t width_of(const char *cell)
{
    return tenon_utf8_length(cell, strlen(cell));
}

/* Where a line of that width ends: at a space, or within a word that is longer. */
static const char *find_break(const char *words, size_t width)
{
    const char *end = words, *space = NULL;

    for (size_t taken = 0; *end && taken < width; taken++) {
        do
            end++;
        while ((*end & 0xc0) == 0x80);
        space = *end == ' ' && end[-1] != ' ' ? end : space;
    }
    return *end && space ? space : end;
}

static void add_wrapped(struct screen *screen, size_t indent, const char *words)
{
    while (*(words += strspn(words, " "))) {
        const char *end = find_break(words, screen->width - indent);

        text_printf(&screen->text, "%*s%.*s\n", (int)indent, "", (int)(end - words), words);
        words = end;
    }
}

static void widen(struct arena *arena, struct layout *layout, const char *const *cells)
{
    for (size_t i = 0; i < layout->count; i++) {
        size_t width = width_of(printable(arena, cells[i]));

        layout->widths[i] = width > layout->widths[i] ? width : layout->widths[i];
    }
}

static size_t span_of(const struct layout *layout, size_t first, size_t end)
{
    size_t span = 0;

    for (size_t i = first; i < end; i++)
        span += GAP + layout->widths[i];
    return span;
}

static struct layout lay_out(const struct screen *screen, const struct sheet *sheet)
{
    struct layout layout = {.sheet = sheet, .end = sheet->text_columns};

    while (sheet->heads[layout.count])
        layout.count++;
    widen(screen->text.arena, &layout, sheet->heads);
    for (size_t i = 0; i < sheet->rows.count; i++)
        widen(screen->text.arena, &layout, sheet->rows.items[i].cells);
    layout.has_labels_apart = span_of(&layout, 0, layout.count) > screen->width &&
                              span_of(&layout, 0, sheet->text_columns) > screen->width / 2;
    return layout;
}

static void take_band(const struct screen *screen, struct layout *layout)
{
    size_t margin = layout->has_labels_apart ? GAP : span_of(layout, 0, layout->sheet->text_columns);

    layout->first = layout->end++;
    while (layout->end < layout->count &&
           margin + span_of(layout, layout->first, layout->end + 1) <= screen->width)
        layout->end++;
}

static void add_labels(struct screen *screen, const struct layout *layout, const char *const *cells)
{
    struct text labels = text_new(screen->text.arena);

    for (size_t i = 0; i < layout->sheet->text_columns; i++) {
        const char *cell = printable(labels.arena, cells[i]);
        size_t padding = layout->has_labels_apart ? 0 : layout->widths[i] - width_of(cell);

        text_printf(&labels, "%*s%s%*s", GAP, "", cell, (int)padding, "");
    }
    if (layout->has_labels_apart)
        add_wrapped(screen, GAP, labels.data);
    text_printf(&screen->text, "%*s", GAP, layout->has_labels_apart ? "" : labels.data);
}

static void add_line(struct screen *screen, const struct layout *layout, const char *const *cells)
{
    add_labels(screen, layout, cells);
    for (size_t i = layout->first; i < layout->end; i++)
        text_printf(&screen->text, "%*s%s", (int)(GAP + layout->widths[i] - width_of(cells[i])), "",
                    cells[i]);
    text_add_char(&screen->text, '\n');
}

static void add_sheet(struct screen *screen, const struct sheet *sheet)
{
    if (sheet->rows.count == 0)
        return;

    struct layout layout = lay_out(screen, sheet);

    text_printf(&screen->text, "\n%s\n", sheet->title);
    while (layout.end < layout.count) {
        take_band(screen, &layout);
        text_add(&screen->text, layout.first > sheet->text_columns ? "\n" : "");
        add_line(screen, &layout, sheet->heads);
        for (size_t i = 0; i < sheet->rows.count; i++)
            add_line(screen, &layout, sheet->rows.items[i].cells);
    }
    if (sheet->note)
        add_wrapped(screen, GAP, sheet->note);
}

struct tenon_string summary_as_table(const struct summary *summary, size_t width)
{
    const struct sheets *sheets = make_sheets(summary);
    const struct sheet *totals[] = {
        &sheets->asks,  &sheets->accuracy, &sheets->citations, &sheets->attempts,   &sheets->stages,
        &sheets->stops, &sheets->times,    &sheets->costs,     &sheets->violations, &sheets->calls};
    struct screen screen = {text_new(summary->arena), width};

    add_wrapped(&screen, 0, printable(summary->arena, make_headline(summary)));
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        add_sheet(&screen, totals[i]);
    for (size_t i = 0; i < DIMENSION_COUNT; i++) {
        add_sheet(&screen, &sheets->by[i].acceptance);
        add_sheet(&screen, &sheets->by[i].accuracy);
        add_sheet(&screen, &sheets->by[i].citations);
        add_sheet(&screen, &sheets->by[i].failures);
        add_sheet(&screen, &sheets->by[i].costs);
        add_sheet(&screen, &sheets->by[i].violations);
    }
    return text_string(&screen.text);
}
