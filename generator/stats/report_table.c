#include "stats/report.h"
#include "stats/sheets.h"
#include "support/printable.h"

static size_t width_of(const char *cell)
{
    size_t code_points = 0;

    for (; *cell; cell++)
        code_points += (*cell & 0xc0) != 0x80;
    return code_points;
}

static void widen(struct arena *arena, const struct sheet *sheet, const char *const *cells, size_t *widths)
{
    for (size_t i = 0; sheet->heads[i]; i++) {
        size_t width = width_of(printable(arena, cells[i]));

        widths[i] = width > widths[i] ? width : widths[i];
    }
}

static void add_line(struct text *text, const struct sheet *sheet, const char *const *cells,
                     const size_t *widths)
{
    for (size_t i = 0; sheet->heads[i]; i++) {
        const char *cell = printable(text->arena, cells[i]);
        int padding = (int)(widths[i] - width_of(cell));

        if (i >= sheet->text_columns)
            text_printf(text, "  %*s%s", padding, "", cell);
        else
            text_printf(text, "  %s%*s", cell, sheet->heads[i + 1] ? padding : 0, "");
    }
    text_add_char(text, '\n');
}

static void add_sheet(struct text *text, const struct sheet *sheet)
{
    size_t widths[MAX_COLUMNS] = {0};

    if (sheet->rows.count == 0)
        return;
    widen(text->arena, sheet, sheet->heads, widths);
    for (size_t i = 0; i < sheet->rows.count; i++)
        widen(text->arena, sheet, sheet->rows.items[i].cells, widths);
    text_printf(text, "\n%s\n", sheet->title);
    add_line(text, sheet, sheet->heads, widths);
    for (size_t i = 0; i < sheet->rows.count; i++)
        add_line(text, sheet, sheet->rows.items[i].cells, widths);
    if (sheet->note)
        text_printf(text, "  %s\n", sheet->note);
}

struct tenon_string summary_as_table(const struct summary *summary)
{
    const struct sheets *sheets = make_sheets(summary);
    const struct sheet *totals[] = {&sheets->asks,  &sheets->attempts, &sheets->stages,    &sheets->stops,
                                    &sheets->times, &sheets->costs,    &sheets->violations};
    struct text text = text_new(summary->arena);

    text_printf(&text, "%s\n", printable(summary->arena, make_headline(summary)));
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        add_sheet(&text, totals[i]);
    for (size_t i = 0; i < DIMENSION_COUNT; i++) {
        add_sheet(&text, &sheets->by[i].acceptance);
        add_sheet(&text, &sheets->by[i].failures);
        add_sheet(&text, &sheets->by[i].costs);
        add_sheet(&text, &sheets->by[i].violations);
    }
    return text_string(&text);
}
