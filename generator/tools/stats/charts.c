#include "tools/stats/charts.h"

#include <time.h>

#include "tools/stats/figures.h"

enum {
    PLOT_TOP = 18,
    PLOT_HEIGHT = 110,
    MIN_BINS = 10,
    MAX_BARS = 60,
    MAX_TICKS = 4
};

const char *const tone_classes[] = {"good", "mended", "bad", "plain"};

struct column {
    uint64_t counts[TONE_COUNT];
    const char *start; /* of its range, for the axis */
    const char *range;
};

struct chart {
    const char *title, *unit;
    LIST(struct column) columns;
};

void add_bar(struct text *page, const double shares[TONE_COUNT])
{
    double left = 0;

    text_add(page, "<svg class=\"bar\" aria-hidden=\"true\">");
    for (size_t i = 0; i < TONE_COUNT; left += shares[i++])
        if (shares[i] > 0)
            text_printf(page, "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
                        tone_classes[i], 100 * left, 100 * shares[i]);
    text_add(page, "</svg>");
}

static uint64_t total_of(const struct column *column)
{
    uint64_t total = 0;

    for (size_t i = 0; i < TONE_COUNT; i++)
        total += column->counts[i];
    return total;
}

static void add_column(struct text *page, const struct chart *chart, size_t index, uint64_t tallest)
{
    const struct column *column = &chart->columns.items[index];
    double width = 100 / (double)chart->columns.count, top = PLOT_TOP + PLOT_HEIGHT;

    for (size_t i = 0; i < TONE_COUNT; i++) {
        double height = (double)PLOT_HEIGHT * share_of(column->counts[i], tallest);

        if (column->counts[i] == 0)
            continue;
        height = height < 1 ? 1 : height; /* an outlier is what the reader looks for */
        top -= height;

        const char *amount =
            i < ENDING_COUNT ? arena_printf(page->arena, "%s %s", spell_count(page->arena, column->counts[i]),
                                            ending_terms[i].label)
                             : spell_amount(page->arena, column->counts[i], chart->unit);

        text_printf(page,
                    "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" y=\"%.1f\" height=\"%.1f\">"
                    "<title>%s: %s</title></rect>\n",
                    tone_classes[i], width * ((double)index + 0.06), width * 0.88, top, height, column->range,
                    amount);
    }
}

static void add_axis(struct text *page, const struct chart *chart)
{
    size_t count = chart->columns.count, step = (count + MAX_TICKS - 1) / MAX_TICKS;
    int floor = PLOT_TOP + PLOT_HEIGHT;

    text_printf(page, "<line x2=\"100%%\" y1=\"%d\" y2=\"%d\"/>\n", floor, floor);
    for (size_t i = 0; i < count && 100 * share_of(i, count) <= 85; i += step) {
        double left = 100 * share_of(i, count);

        text_printf(page,
                    "<line x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%d\" y2=\"%d\"/>"
                    "<text x=\"%.2f%%\" dx=\"4\" y=\"%d\">%s</text>\n",
                    left, left, floor, floor + 16, left, floor + 16, chart->columns.items[i].start);
    }
}

static void add_chart(struct text *page, const struct chart *chart)
{
    uint64_t tallest = 0, total = 0;

    for (size_t i = 0; i < chart->columns.count; i++) {
        uint64_t height = total_of(&chart->columns.items[i]);

        tallest = height > tallest ? height : tallest;
        total += height;
    }
    text_printf(
        page,
        "<section>\n<h3>%s <small>%s in all</small></h3>\n"
        "<svg class=\"chart\" role=\"img\" aria-label=\"%s\" height=\"%d\">\n"
        "<text y=\"%d\">tallest bar: %s</text><line class=\"rule\" x2=\"100%%\" y1=\"%d\" y2=\"%d\"/>\n",
        chart->title, spell_amount(page->arena, total, chart->unit), chart->title,
        PLOT_TOP + PLOT_HEIGHT + 22, PLOT_TOP - 6, spell_count(page->arena, tallest), PLOT_TOP, PLOT_TOP);
    for (size_t i = 0; i < chart->columns.count; i++)
        add_column(page, chart, i, tallest);
    add_axis(page, chart);
    text_add(page, "</svg>\n</section>\n");
}

/* Ten steps of nearly equal ratio to a decade. Bin 0 takes all that is below the first. */
static uint64_t bin_start(size_t bin)
{
    static const uint64_t steps[] = {100, 125, 160, 200, 250, 320, 400, 500, 630, 800};

    if (bin == 0)
        return 0;
    return bin <= COUNT_OF(steps) ? steps[bin - 1] : 10 * bin_start(bin - COUNT_OF(steps));
}

void add_histogram(struct text *page, const char *title, const struct counter *times)
{
    struct arena *arena = page->arena;
    struct chart chart = {.title = title, .unit = "attempt"};
    size_t bin = 0, next = 0;

    while (bin_start(bin + 1) <= counted_number(times->entries.items[0]))
        bin++;
    for (; next < times->entries.count || chart.columns.count < MIN_BINS; bin++) {
        struct column column = {.start = spell_duration(arena, bin_start(bin))};
        uint64_t end = bin_start(bin + 1);

        column.range = arena_printf(arena, "%s to %s", column.start, spell_duration(arena, end));
        while (next < times->entries.count && counted_number(times->entries.items[next]) < end)
            column.counts[TONE_PLAIN] += times->entries.items[next++]->count;
        LIST_PUSH(arena, chart.columns, column);
    }
    add_chart(page, &chart);
}

/* A few hours, or whole days. */
static uint64_t hours_per_bar(uint64_t span)
{
    static const uint64_t choices[] = {1, 2, 3, 6, 12};

    for (size_t i = 0; i < COUNT_OF(choices); i++)
        if (span / choices[i] < MAX_BARS)
            return choices[i];
    return (span / 24 / MAX_BARS + 1) * 24;
}

static struct column column_at(struct arena *arena, uint64_t hour, bool whole_days)
{
    time_t seconds = (time_t)(hour * 3600);
    struct tm parts;
    char text[32] = "";

    if (gmtime_r(&seconds, &parts))
        strftime(text, sizeof text, whole_days ? "%Y-%m-%d" : "%m-%d %H:00", &parts);
    return (struct column){.start = arena_printf(arena, "%s", text),
                           .range = arena_printf(arena, "from %s", text)};
}

static void find_span(const struct counter hours[ENDING_COUNT], uint64_t *first, uint64_t *last)
{
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        for (size_t j = 0; j < hours[i].entries.count; j++) {
            uint64_t hour = counted_number(hours[i].entries.items[j]);

            *first = hour < *first ? hour : *first;
            *last = hour > *last ? hour : *last;
        }
    }
}

void add_timeline(struct text *page, const struct counter hours[ENDING_COUNT])
{
    struct chart chart = {.title = "Asks over time (UTC)", .unit = "ask"};
    uint64_t first = UINT64_MAX, last = 0;

    find_span(hours, &first, &last);
    if (first >= last)
        return;

    uint64_t width = hours_per_bar(last - first), origin = first - first % (width < 24 ? width : 24);

    chart.columns.count = chart.columns.capacity = (size_t)((last - origin) / width) + 1;
    chart.columns.items = NEW_ARRAY(page->arena, struct column, chart.columns.count);
    for (size_t i = 0; i < chart.columns.count; i++)
        chart.columns.items[i] = column_at(page->arena, origin + i * width, width >= 24);
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        for (size_t j = 0; j < hours[i].entries.count; j++) {
            const struct counted *entry = hours[i].entries.items[j];

            chart.columns.items[(counted_number(entry) - origin) / width].counts[i] += entry->count;
        }
    }
    add_chart(page, &chart);
}
