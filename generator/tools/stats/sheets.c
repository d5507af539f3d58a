#include "tools/stats/sheets.h"

#include "tools/stats/accuracy_sheets.h"
#include "tools/stats/figures.h"

enum {
    SHOWN_GROUPS = 25,
    SHOWN_DIGITS = 12, /* of a digest */
    VIOLATIONS_PER_GROUP = 3
};

static struct sheet share_sheet(const char *title, const char *subject, const char *unit)
{
    return (struct sheet){
        .title = title, .heads = {subject, unit, "share"}, .text_columns = 1, .has_bars = true};
}

static void add_share(struct arena *arena, struct sheet *sheet, const char *label, uint64_t part,
                      uint64_t whole, enum tone tone)
{
    struct row row = {.cells = {label, spell_count(arena, part), spell_share(arena, part, whole)}};

    add_row(arena, sheet, row)->bar[tone] = share_of(part, whole);
}

static struct sheet asks_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = share_sheet("Acceptance", "ending", "asks");

    for (size_t i = 0; i < ENDING_COUNT; i++)
        add_share(arena, &sheet, ending_terms[i].label, tally->endings[i], tally->asks, (enum tone)i);
    return sheet;
}

static struct sheet attempts_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = share_sheet("Outcomes", "outcome", "attempts");

    for (size_t i = 0; i < FATE_COUNT; i++)
        if (i < FATE_DISCARDED || tally->fates[i] > 0)
            add_share(arena, &sheet, fate_terms[i].label, tally->fates[i], attempts_of(tally),
                      i == FATE_ACCEPTED ? TONE_GOOD
                      : i == FATE_CALLED ? TONE_PLAIN
                                         : TONE_BAD);
    return sheet;
}

static struct sheet stages_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = share_sheet("Failures by stage", "stage", "attempts");

    for (size_t i = 0; i < STAGE_COUNT; i++)
        add_share(arena, &sheet, stage_name_at(i), tally->stages[i], attempts_of(tally), TONE_BAD);
    sheet.note = arena_printf(arena, "At the envelope, %s cut off and %s filtered.",
                              spell_count(arena, tally->cut_off), spell_count(arena, tally->filtered));
    if (tally->stopped_early > 0)
        sheet.note = arena_printf(arena, "%s %s stopped early, at a violation.", sheet.note,
                                  spell_count(arena, tally->stopped_early));
    return sheet;
}

static struct sheet stops_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = share_sheet("Why repair stopped short", "reason", "asks");

    for (size_t i = 0; i < tally->stops.entries.count && i < SHOWN_GROUPS; i++)
        add_share(arena, &sheet, tally->stops.entries.items[i]->key.data,
                  tally->stops.entries.items[i]->count, tally->asks, TONE_BAD);
    return sheet;
}

static const char *spell_percentile(struct arena *arena, const struct counter *times, unsigned percent)
{
    return spell_duration(arena, percentile(times, percent));
}

static struct row time_row(struct arena *arena, const char *label, const struct counter *times)
{
    return (struct row){.cells = {label, spell_count(arena, counted_in_all(times)),
                                  spell_percentile(arena, times, 50), spell_percentile(arena, times, 95),
                                  spell_percentile(arena, times, 100)}};
}

static struct sheet times_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = {
        .title = "Time", .heads = {"step", "count", "p50", "p95", "longest"}, .text_columns = 1};

    add_row(arena, &sheet, time_row(arena, "call", &tally->call_ns));
    if (tally->cold_ns.entries.count > 0)
        add_row(arena, &sheet, time_row(arena, "cold call", &tally->cold_ns));
    if (tally->warm_ns.entries.count > 0)
        add_row(arena, &sheet, time_row(arena, "warm call", &tally->warm_ns));
    add_row(arena, &sheet, time_row(arena, "validation", &tally->validation_ns));
    return sheet;
}

/* A sum that lacks some attempts is only a floor. */
static const char *spell_cost(struct arena *arena, const struct costs *costs, enum cost cost)
{
    if (!is_known(costs, cost))
        return "unknown";
    if (cost == COST_CALL_NS)
        return spell_duration(arena, costs->sums[cost]);
    return arena_printf(arena, "%s%s", spell_count(arena, costs->sums[cost]),
                        costs->unreported[cost] ? "+" : "");
}

static struct sheet costs_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = {
        .title = "Cost", .heads = {"spent", "in all", "on repairs", "share"}, .text_columns = 1};

    for (enum cost i = 0; i < COST_COUNT; i++) {
        const struct costs *all = &tally->costs, *repairs = &tally->repair_costs;
        const char *share = is_known(all, i) && is_known(repairs, i)
                                ? spell_share(arena, repairs->sums[i], all->sums[i])
                                : "-";

        add_row(arena, &sheet,
                (struct row){.cells = {cost_terms[i].label, spell_cost(arena, all, i),
                                       spell_cost(arena, repairs, i), share}});
    }
    if (tally->without_usage > 0)
        sheet.note =
            arena_printf(arena, "Tokens are unknown for %s of the attempts. A sum with + lacks theirs.",
                         spell_count(arena, tally->without_usage));
    return sheet;
}

/* The name is NULL for the total, whose sheet has no column for it. */
static void add_violations(struct arena *arena, struct sheet *sheet, const char *name,
                           const struct tally *tally, size_t limit)
{
    for (size_t i = 0; i < tally->violations.entries.count && i < limit; i++) {
        const struct counted *entry = tally->violations.entries.items[i];
        struct counted_violation violation = counted_violation(entry);
        struct row *row = add_row(arena, sheet, (struct row){.cells = {i == 0 ? name : ""}});
        const char **cell = row->cells + (name != NULL);

        *cell++ = violation.stage;
        *cell++ = violation.code;
        *cell++ = !violation.path ? "(other paths)" : violation.path[0] ? violation.path : "(whole answer)";
        *cell++ = spell_count(arena, entry->count);
        *cell = spell_share(arena, entry->count, attempts_of(tally));
        row->bar[TONE_BAD] = share_of(entry->count, attempts_of(tally));
    }
}

static struct sheet violations_sheet(struct arena *arena, const struct tally *tally)
{
    struct sheet sheet = {.title = "Top violations",
                          .heads = {"stage", "code", "path", "attempts", "share"},
                          .text_columns = 3,
                          .has_bars = true};

    add_violations(arena, &sheet, NULL, tally, TOP_VIOLATIONS);
    return sheet;
}

static struct sheet calls_sheet(struct arena *arena, const struct summary *summary)
{
    struct sheet sheet = {
        .title = "Tool calls", .heads = {"tool", "calls", "accepted"}, .text_columns = 1, .has_bars = true};

    for (size_t i = 0; i < summary->calls.entries.count && i < SHOWN_GROUPS; i++) {
        const struct counted *tool = summary->calls.entries.items[i];
        uint64_t accepted = count_of(&summary->accepted_calls, tool->key);

        add_row(arena, &sheet,
                (struct row){.cells = {tool->key.data, spell_count(arena, tool->count),
                                       spell_share(arena, accepted, tool->count)},
                             .bar[TONE_GOOD] = share_of(accepted, tool->count)});
    }
    return sheet;
}

static struct sheet skips_sheet(struct arena *arena, const struct summary *summary)
{
    struct sheet sheet = {.title = "Skipped lines", .heads = {"place", "reason"}, .text_columns = 2};

    for (size_t i = 0; i < summary->named_skips.count; i++) {
        const struct skip *skip = &summary->named_skips.items[i];

        add_row(arena, &sheet,
                (struct row){
                    .cells = {arena_printf(arena, "%s:%" PRIu64, skip->file, skip->line), skip->reason}});
    }
    if (summary->skipped > sheet.rows.count)
        sheet.note =
            arena_printf(arena, "And %s more.", spell_count(arena, summary->skipped - sheet.rows.count));
    return sheet;
}

static struct row acceptance_row(struct arena *arena, const char *name, const struct tally *tally)
{
    struct row row = {.cells = {name, spell_count(arena, tally->asks)}};

    for (size_t i = 0; i < ENDING_COUNT; i++) {
        row.cells[2 + i] = spell_share(arena, tally->endings[i], tally->asks);
        row.bar[i] = share_of(tally->endings[i], tally->asks);
    }
    return row;
}

static struct row failures_row(struct arena *arena, const char *name, const struct tally *tally)
{
    uint64_t attempts = attempts_of(tally);
    struct row row = {.cells = {name}};
    const char **cell = row.cells + 1;

    for (size_t i = 0; i < STAGE_COUNT; i++)
        *cell++ = spell_share(arena, tally->stages[i], attempts);
    *cell++ = spell_share(arena, tally->cut_off, attempts);
    *cell++ = spell_share(arena, tally->fates[FATE_REFUSED], attempts);
    *cell = spell_share(arena, tally->fates[FATE_PROVIDER_ERROR] + tally->fates[FATE_NO_OUTPUT], attempts);
    return row;
}

static struct row costs_row(struct arena *arena, const char *name, const struct tally *tally)
{
    return (struct row){
        .cells = {name, spell_percentile(arena, &tally->call_ns, 50),
                  spell_percentile(arena, &tally->call_ns, 95),
                  tally->cold_ns.entries.count > 0 ? spell_percentile(arena, &tally->cold_ns, 50) : "-",
                  spell_percentile(arena, &tally->validation_ns, 50),
                  spell_percentile(arena, &tally->validation_ns, 95),
                  spell_cost(arena, &tally->costs, COST_INPUT_TOKENS),
                  spell_cost(arena, &tally->costs, COST_CACHED_TOKENS),
                  spell_cost(arena, &tally->costs, COST_OUTPUT_TOKENS),
                  spell_cost(arena, &tally->costs, COST_REASONING_TOKENS),
                  spell_cost(arena, &tally->repair_costs, COST_ATTEMPTS)}};
}

static void start_dimension(struct arena *arena, struct sheets *sheets, enum dimension dimension)
{
    const char *name = dimension_names[dimension];

    sheets->by[dimension].acceptance =
        (struct sheet){.title = arena_printf(arena, "Acceptance by %s", name),
                       .heads = {name, "asks", "first pass", "repaired", "not accepted"},
                       .text_columns = 1,
                       .has_bars = true};
    sheets->by[dimension].failures =
        (struct sheet){.title = arena_printf(arena, "Failed attempts by %s", name),
                       .heads = {name, "envelope", "syntax", "structure", "semantics", "evidence", "cut off",
                                 "refused", "no answer"},
                       .text_columns = 1};
    sheets->by[dimension].costs =
        (struct sheet){.title = arena_printf(arena, "Time and cost by %s", name),
                       .heads = {name, "call p50", "call p95", "cold p50", "validation p50", "validation p95",
                                 "tokens in", "cached", "tokens out", "reasoning", "repairs"},
                       .text_columns = 1};
    sheets->by[dimension].violations =
        (struct sheet){.title = arena_printf(arena, "Top violations by %s", name),
                       .heads = {name, "stage", "code", "path", "attempts", "share"},
                       .text_columns = 4,
                       .has_bars = true};
    sheets->by[dimension].accuracy = accuracy_sheet(arena, name);
    sheets->by[dimension].citations = citations_sheet(arena, name);
}

static const char *spell_name(struct arena *arena, enum dimension dimension, const char *name)
{
    if (!name[0])
        return "(not recorded)";
    return dimension == BY_PROMPT ? arena_printf(arena, "%.*s", SHOWN_DIGITS, name) : name;
}

static void add_groups(struct arena *arena, struct sheets *sheets, enum dimension dimension,
                       const group_list *groups)
{
    if (groups->count == 1 && !groups->items[0]->name[0])
        return;
    for (size_t i = 0; i < groups->count && i < SHOWN_GROUPS; i++) {
        const char *name = spell_name(arena, dimension, groups->items[i]->name);
        const struct tally *tally = &groups->items[i]->tally;

        add_row(arena, &sheets->by[dimension].acceptance, acceptance_row(arena, name, tally));
        /* A group that stands alone would only repeat the total. */
        if (groups->count == 1)
            return;
        add_row(arena, &sheets->by[dimension].failures, failures_row(arena, name, tally));
        add_row(arena, &sheets->by[dimension].costs, costs_row(arena, name, tally));
        add_violations(arena, &sheets->by[dimension].violations, name, tally, VIOLATIONS_PER_GROUP);
        add_accuracy(arena, &sheets->by[dimension].accuracy, name, &tally->accuracy);
        add_citations(arena, &sheets->by[dimension].citations, name, &tally->accuracy);
    }
    if (groups->count > SHOWN_GROUPS)
        sheets->by[dimension].acceptance.note =
            arena_printf(arena, "The busiest %d of %s. --json has them all.", SHOWN_GROUPS,
                         spell_count(arena, groups->count));
}

const struct sheets *make_sheets(const struct summary *summary)
{
    struct arena *arena = summary->arena;
    struct sheets *sheets = NEW(arena, struct sheets);
    const struct tally *total = &summary->total;

    if (attempts_of(total) == 0)
        return sheets;
    sheets->asks = asks_sheet(arena, total);
    sheets->attempts = attempts_sheet(arena, total);
    sheets->stages = stages_sheet(arena, total);
    sheets->stops = stops_sheet(arena, total);
    sheets->times = times_sheet(arena, total);
    sheets->costs = costs_sheet(arena, total);
    sheets->violations = violations_sheet(arena, total);
    sheets->accuracy = accuracy_sheet(arena, NULL);
    add_accuracy(arena, &sheets->accuracy, NULL, &total->accuracy);
    sheets->citations = citations_sheet(arena, NULL);
    add_citations(arena, &sheets->citations, NULL, &total->accuracy);
    sheets->calls = calls_sheet(arena, summary);
    sheets->skips = skips_sheet(arena, summary);
    for (enum dimension i = 0; i < DIMENSION_COUNT; i++) {
        start_dimension(arena, sheets, i);
        add_groups(arena, sheets, i, &summary->groups[i]);
    }
    return sheets;
}

const char *make_headline(const struct summary *summary)
{
    struct arena *arena = summary->arena;
    struct text text = text_new(arena);

    text_printf(&text, "%s in %s", spell_amount(arena, summary->total.asks, "ask"),
                spell_amount(arena, attempts_of(&summary->total), "attempt"));
    if (summary->skipped > 0)
        text_printf(&text, " (%s skipped)", spell_amount(arena, summary->skipped, "line"));
    if (summary->first_time.size > 0)
        text_printf(&text, ", from %s to %s", summary->first_time.data, summary->last_time.data);
    return text.data;
}
