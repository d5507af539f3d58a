/* Each attempt is counted once, in the cell of its origin. Groups are sums of cells. */
#include "tools/stats/summary.h"

#include <stdlib.h>
#include <string.h>

#include "tools/stats/log_file.h"

struct cell {
    struct origin origin;
    struct tally tally;
};

struct summary *new_summary(struct arena *arena)
{
    struct summary *summary = NEW(arena, struct summary);

    summary->arena = summary->asks.arena = summary->origins.arena = arena;
    summary->first_time = text_new(arena);
    summary->last_time = text_new(arena);
    summary->scratch = text_new(arena);
    return summary;
}

static struct tally *tally_named(struct arena *arena, struct table *index, group_list *groups,
                                 struct tenon_string name)
{
    struct group *group = table_get(index, name.data, name.size);

    if (!group) {
        group = NEW(arena, struct group);
        group->name = arena_copy(arena, name.data, name.size);
        table_put(arena, index, name.data, name.size, group);
        LIST_PUSH(arena, *groups, group);
    }
    return &group->tally;
}

static bool read_digits(const char *text, size_t count, unsigned min, unsigned max, unsigned *number)
{
    *number = 0;
    for (size_t i = 0; i < count; i++) {
        if (text[i] < '0' || text[i] > '9')
            return false;
        *number = *number * 10 + (unsigned)(text[i] - '0');
    }
    return min <= *number && *number <= max;
}

static bool read_hour(struct tenon_string time, uint64_t *hours_since_1970)
{
    const unsigned days_before_1970 = 719468;
    unsigned year, month, day, hour;

    if (time.size < strlen("1970-01-01T00") || !read_digits(time.data, 4, 1970, 9999, &year) ||
        !read_digits(time.data + 5, 2, 1, 12, &month) || !read_digits(time.data + 8, 2, 1, 31, &day) ||
        !read_digits(time.data + 11, 2, 0, 23, &hour))
        return false;
    /* Years that start in March have their leap day last. */
    year -= month < 3;

    unsigned days =
        year * 365 + year / 4 - year / 100 + year / 400 + ((month + 9) % 12 * 153 + 2) / 5 + day - 1;

    *hours_since_1970 = (uint64_t)(days - days_before_1970) * 24 + hour;
    return true;
}

static void replace_text(struct text *text, struct tenon_string string)
{
    text_truncate(text, 0);
    text_append(text, string.data, string.size);
}

static void add_time(struct summary *summary, const struct tenon_log_line *line)
{
    uint64_t hour;

    if (!read_hour(line->time, &hour))
        return;
    if (summary->first_time.size == 0 || strcmp(line->time.data, summary->first_time.data) < 0)
        replace_text(&summary->first_time, line->time);
    if (strcmp(line->time.data, summary->last_time.data) > 0)
        replace_text(&summary->last_time, line->time);
    if (line->has_repair_stop)
        count_number(summary->arena, &summary->hours[ending_of(line)], hour);
}

static struct cell *cell_of(struct summary *summary, const struct origin *origin)
{
    struct text *key = &summary->scratch;

    text_truncate(key, 0);
    for (size_t i = 0; i < DIMENSION_COUNT; i++)
        text_append(key, origin->names[i], strlen(origin->names[i]) + 1);
    text_add(key, origin->instructions);

    struct cell *cell = table_get(&summary->cell_index, key->data, key->size);

    if (cell)
        return cell;
    cell = NEW(summary->arena, struct cell);
    cell->origin = *origin;
    cell->origin.instructions = arena_printf(summary->arena, "%s", origin->instructions);
    for (size_t i = 0; i < DIMENSION_COUNT; i++)
        cell->origin.names[i] = arena_printf(summary->arena, "%s", origin->names[i]);
    table_put(summary->arena, &summary->cell_index, key->data, key->size, cell);
    LIST_PUSH(summary->arena, summary->cells, cell);
    return cell;
}

/* What a call cost is on the line of the response that holds it. */
static void add_call(struct summary *summary, const struct tenon_log_line *line)
{
    count_key(summary->arena, &summary->calls, line->tool, 1);
    count_key(summary->arena, &summary->accepted_calls, line->tool, ending_of(line) != ENDING_NOT_ACCEPTED);
}

static void add_line(const struct tenon_log_line *line, struct tenon_string text, void *context)
{
    struct summary *summary = context;

    (void)text;
    if (line->has_tool) {
        add_call(summary, line);
        return;
    }

    struct origin origin = origin_of(&summary->origins, line);
    struct tally *tally = &cell_of(summary, &origin)->tally;

    tally_score(summary->arena, tally, line);
    if (line->has_rescores)
        return;
    tally_attempt(tally, line, &summary->scratch);
    follow_ask(&summary->asks, tally, line);
    add_time(summary, line);
}

static void add_skip(const char *file, uint64_t line, const char *reason, void *context)
{
    struct summary *summary = context;

    if (++summary->skipped <= MAX_NAMED_SKIPS)
        LIST_PUSH(summary->arena, summary->named_skips,
                  (struct skip){file, line, arena_printf(summary->arena, "%s", reason)});
}

bool add_log(struct diagnostics *diagnostics, const char *path, struct summary *summary)
{
    return read_log(diagnostics, path, &(struct log_visitor){add_line, add_skip, summary});
}

static int compare_groups(const void *first, const void *second)
{
    const struct group *a = *(struct group *const *)first, *b = *(struct group *const *)second;

    if (a->tally.asks != b->tally.asks)
        return a->tally.asks > b->tally.asks ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void sort_groups(group_list *groups)
{
    for (size_t i = 0; i < groups->count; i++)
        sort_tally(&groups->items[i]->tally);
    if (groups->count > 1)
        qsort(groups->items, groups->count, sizeof *groups->items, compare_groups);
}

void finish_summary(struct summary *summary)
{
    struct arena *arena = summary->arena;
    struct table indices[DIMENSION_COUNT] = {0};

    free_origins(&summary->origins);
    close_asks(&summary->asks);
    for (size_t i = 0; i < summary->cells.count; i++) {
        struct cell *cell = summary->cells.items[i];

        complete_origin(&summary->origins, &cell->origin);
        settle_endings(&cell->tally);
        settle_accuracy(&cell->tally.accuracy);
        merge_tally(arena, &summary->total, &cell->tally);
        for (size_t j = 0; j < DIMENSION_COUNT; j++)
            merge_tally(
                arena, tally_named(arena, &indices[j], &summary->groups[j], string_of(cell->origin.names[j])),
                &cell->tally);
    }
    sort_tally(&summary->total);
    sort_by_count(&summary->calls);
    for (size_t i = 0; i < DIMENSION_COUNT; i++)
        sort_groups(&summary->groups[i]);
}
