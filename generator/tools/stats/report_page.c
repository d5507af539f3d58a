#include "support/printable.h"
#include "tools/stats/charts.h"
#include "tools/stats/figures.h"
#include "tools/stats/report.h"

/* The three tones differ in lightness and stay apart under colour blindness. */
static const char page_head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
    "'unsafe-inline'\">\n"
    "<title>tenon stats</title>\n<style>\n"
    ":root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2027; --soft: #59636f;\n"
    "  --line: #dde1e6; --good: #1f6fb5; --mended: #7fc1e8; --bad: #d9622b; --plain: #6f7f93 }\n"
    "@media (prefers-color-scheme: dark) { :root { --page: #12151a; --card: #1b2027; --ink: #e6e9ed;\n"
    "  --soft: #9ba6b3; --line: #323a45; --good: #3d8bd0; --mended: #a5d8f5; --bad: #f0824c;\n"
    "  --plain: #8798ad } }\n"
    "body { max-width: 72rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page);\n"
    "  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }\n"
    "h1 { margin: 0; font-size: 1.6rem } h2 { margin: 2rem 0 0; font-size: 1.2rem }\n"
    "h3 { margin: 0 0 .5rem; font-size: 1rem } p { margin: .4rem 0 0; color: var(--soft) }\n"
    "section { margin-top: .8rem; padding: .9rem 1rem; overflow-x: auto; background: var(--card);\n"
    "  border: 1px solid var(--line); border-radius: 8px; break-inside: avoid }\n"
    ".pairs, .tiles { display: grid; column-gap: .8rem }\n"
    ".pairs { grid-template-columns: repeat(auto-fit, minmax(min(27rem, 100%), 1fr)) }\n"
    ".tiles { grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)) }\n"
    ".tiles b { font-size: 1.6rem; white-space: nowrap } .tiles p { margin: 0; font-size: .9rem }\n"
    "table { width: 100%; border-collapse: collapse }\n"
    "th, td { padding: .3rem 0 .3rem 1rem; text-align: right; white-space: nowrap }\n"
    "th { color: var(--soft); font-size: .85rem; font-weight: 500 } td { border-top: 1px solid var(--line) "
    "}\n"
    "tr > :first-child { padding-left: 0 } .text { text-align: left }\n"
    ".long { min-width: 12rem; white-space: normal; overflow-wrap: anywhere } .drawn { width: 28% }\n"
    "small { margin-left: .4rem; color: var(--soft); font-size: .85rem; font-weight: 400 }\n"
    "@media (max-width: 58rem) { th, td { padding-left: .6rem } .text { white-space: normal }\n"
    "  td.text { overflow-wrap: anywhere } .long { min-width: 0 } .wide tr:first-child { display: none }\n"
    "  .wide, .wide tbody { display: block } .wide td { padding: 0; border: 0; text-align: left }\n"
    "  .wide tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.4rem, 1fr));\n"
    "    gap: .3rem .6rem; padding: .6rem 0; border-top: 1px solid var(--line) }\n"
    "  .wide td::before { content: attr(title); display: block; color: var(--soft); font-size: .75rem }\n"
    "  .wide .text, .wide .drawn { grid-column: 1 / -1; width: auto } .wide td:empty { display: none }\n"
    "  .wide .text::before { display: inline; margin-right: .5rem }\n"
    "  .wide td:first-child { font-weight: 600 } }\n"
    ".bar { display: block; width: 100%; min-width: 3rem; height: .7rem; background: var(--line);\n"
    "  border-radius: 2px }\n"
    ".chart { display: block; width: 100% } .chart text { fill: var(--soft); font-size: 12px }\n"
    ".chart line { stroke: var(--soft) } .chart .rule { stroke: var(--line) }\n"
    ".key { margin-right: 1rem; white-space: nowrap } .key svg { margin-right: .35rem }\n"
    ".good { fill: var(--good) } .mended { fill: var(--mended) } .bad { fill: var(--bad) }\n"
    ".plain { fill: var(--plain) }\n"
    "</style>\n</head>\n<body>\n<h1>tenon stats</h1>\n";

enum {
    LONG_CELL_BYTES = 28, /* a longer one may wrap */
    NARROW_COLUMNS = 3    /* with more, a narrow screen shows each row as a card */
};

static const char *escaped(struct arena *arena, const char *string)
{
    static const char *const entities[] = {['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    struct text text = text_new(arena);

    for (const char *next = printable(arena, string); *next; next++) {
        unsigned char byte = (unsigned char)*next;

        if (byte < COUNT_OF(entities) && entities[byte])
            text_add(&text, entities[byte]);
        else
            text_add_char(&text, *next);
    }
    return text.data;
}

static bool is_wide(const struct sheet *sheet)
{
    return sheet->heads[NARROW_COLUMNS] != NULL;
}

static void add_cells(struct text *page, const struct sheet *sheet, const char *tag, const char *const *cells)
{
    for (size_t i = 0; sheet->heads[i]; i++) {
        const char *class = i >= sheet->text_columns                     ? ""
                            : string_of(cells[i]).size > LONG_CELL_BYTES ? " class=\"text long\""
                                                                         : " class=\"text\"";

        text_printf(page, "<%s%s", tag, class);
        if (is_wide(sheet) && cells != sheet->heads)
            text_printf(page, " title=\"%s\"", sheet->heads[i]);
        text_printf(page, ">%s</%s>", escaped(page->arena, cells[i]), tag);
    }
}

static void add_sheet(struct text *page, const struct sheet *sheet)
{
    if (sheet->rows.count == 0)
        return;
    text_printf(page, "<section>\n<h3>%s</h3>\n<table%s>\n<tr>", sheet->title,
                is_wide(sheet) ? " class=\"wide\"" : "");
    add_cells(page, sheet, "th", sheet->heads);
    text_add(page, sheet->has_bars ? "<th class=\"drawn\"></th></tr>\n" : "</tr>\n");
    for (size_t i = 0; i < sheet->rows.count; i++) {
        text_add(page, "<tr>");
        add_cells(page, sheet, "td", sheet->rows.items[i].cells);
        if (sheet->has_bars) {
            text_add(page, "<td class=\"drawn\">");
            add_bar(page, sheet->rows.items[i].bar);
            text_add(page, "</td>");
        }
        text_add(page, "</tr>\n");
    }
    text_add(page, "</table>\n");
    if (sheet->note)
        text_printf(page, "<p>%s</p>\n", sheet->note);
    text_add(page, "</section>\n");
}

static void add_tile(struct text *page, const char *figure, const char *label)
{
    text_printf(page, "<section><b>%s</b><p>%s</p></section>\n", escaped(page->arena, figure), label);
}

static void add_tiles(struct text *page, const struct tally *total)
{
    struct arena *arena = page->arena;
    const struct results *answers = &total->accuracy.answers;
    uint64_t first_pass = total->endings[ENDING_FIRST_PASS], attempts = attempts_of(total);

    text_add(page, "<div class=\"tiles\">\n");
    add_tile(page, spell_share(arena, first_pass, total->asks), "accepted first pass");
    add_tile(page, spell_share(arena, first_pass + total->endings[ENDING_REPAIRED], total->asks),
             "accepted in the end");
    if (scored_in(answers) > 0)
        add_tile(page, spell_share(arena, (uint64_t)answers->counts[RESULT_RIGHT], scored_in(answers)),
                 "wholly right");
    add_tile(page, spell_share(arena, total->fates[FATE_REFUSED], attempts), "attempts refused");
    add_tile(page, spell_share(arena, total->cut_off, attempts), "attempts cut off");
    add_tile(page, spell_duration(arena, percentile(&total->call_ns, 50)), "call time, p50");
    add_tile(page, spell_duration(arena, percentile(&total->call_ns, 95)), "call time, p95");
    text_add(page, "</div>\n");
}

static void add_heading_with_key(struct text *page, const char *heading)
{
    text_printf(page, "<h2>%s</h2>\n<p>", heading);
    for (size_t i = 0; i < ENDING_COUNT; i++)
        text_printf(page,
                    "<span class=\"key\"><svg width=\"10\" height=\"10\" aria-hidden=\"true\">"
                    "<rect class=\"%s\" width=\"10\" height=\"10\"/></svg>%s</span>\n",
                    tone_classes[i], ending_terms[i].label);
    text_add(page, "</p>\n");
}

static void add_totals(struct text *page, const struct summary *summary, const struct sheets *sheets)
{
    add_tiles(page, &summary->total);
    add_heading_with_key(page, "Answers");
    add_timeline(page, summary->hours);
    text_add(page, "<div class=\"pairs\">\n");
    add_sheet(page, &sheets->asks);
    add_sheet(page, &sheets->stops);
    add_sheet(page, &sheets->attempts);
    add_sheet(page, &sheets->stages);
    text_add(page, "</div>\n");
    add_sheet(page, &sheets->violations);
    add_sheet(page, &sheets->calls);
    if (sheets->accuracy.rows.count > 0 || sheets->citations.rows.count > 0)
        text_add(page, "<h2>Against what was expected</h2>\n");
    add_sheet(page, &sheets->accuracy);
    add_sheet(page, &sheets->citations);
    text_add(page, "<h2>Time and cost</h2>\n<div class=\"pairs\">\n");
    add_histogram(page, "Call time", &summary->total.call_ns);
    add_histogram(page, "Validation time", &summary->total.validation_ns);
    text_add(page, "</div>\n");
    add_sheet(page, &sheets->times);
    add_sheet(page, &sheets->costs);
}

static void add_groups(struct text *page, const struct sheets *sheets, enum dimension dimension)
{
    if (sheets->by[dimension].acceptance.rows.count == 0)
        return;
    add_heading_with_key(page, arena_printf(page->arena, "By %s", dimension_names[dimension]));
    add_sheet(page, &sheets->by[dimension].acceptance);
    add_sheet(page, &sheets->by[dimension].accuracy);
    add_sheet(page, &sheets->by[dimension].citations);
    add_sheet(page, &sheets->by[dimension].failures);
    add_sheet(page, &sheets->by[dimension].costs);
    add_sheet(page, &sheets->by[dimension].violations);
}

struct tenon_string summary_as_page(const struct summary *summary)
{
    const struct sheets *sheets = make_sheets(summary);
    struct text page = text_new(summary->arena);

    text_add(&page, page_head);
    text_printf(&page, "<p>%s</p>\n", escaped(summary->arena, make_headline(summary)));
    if (attempts_of(&summary->total) > 0) {
        add_totals(&page, summary, sheets);
        for (enum dimension i = 0; i < DIMENSION_COUNT; i++)
            add_groups(&page, sheets, i);
    }
    add_sheet(&page, &sheets->skips);
    text_add(&page, "</body>\n</html>\n");
    return text_string(&page);
}
