#include "support/node.h"
#include "support/printable.h"
#include "tools/stats/figures.h"
#include "tools/stats/report.h"

static void add_count(struct arena *arena, struct node *object, const char *key, uint64_t count)
{
    node_add(arena, object, key, node_count(arena, count));
}

static struct node *rate_node(struct arena *arena, uint64_t count, uint64_t whole)
{
    struct node *object = node_object(arena);

    add_count(arena, object, "count", count);
    node_add(arena, object, "rate",
             whole ? node_number(arena, arena_printf(arena, "%.6g", share_of(count, whole)))
                   : node_null(arena));
    return object;
}

static struct node *rates_node(struct arena *arena, const struct term *terms, const uint64_t *counts,
                               size_t count, uint64_t whole)
{
    struct node *object = node_object(arena);

    for (size_t i = 0; i < count; i++)
        node_add(arena, object, terms[i].name, rate_node(arena, counts[i], whole));
    return object;
}

static struct node *stages_node(struct arena *arena, const struct tally *tally)
{
    struct node *object = node_object(arena);

    for (size_t i = 0; i < STAGE_COUNT; i++)
        node_add(arena, object, stage_name_at(i), rate_node(arena, tally->stages[i], attempts_of(tally)));
    return object;
}

static struct node *times_node(struct arena *arena, const struct counter *times)
{
    struct node *object = node_object(arena);

    if (times->entries.count == 0)
        return node_null(arena);
    add_count(arena, object, "p50", percentile(times, 50));
    add_count(arena, object, "p95", percentile(times, 95));
    add_count(arena, object, "max", percentile(times, 100));
    return object;
}

static struct node *costs_node(struct arena *arena, const struct costs *costs)
{
    struct node *object = node_object(arena);

    for (enum cost i = 0; i < COST_COUNT; i++)
        node_add(arena, object, cost_terms[i].name,
                 is_known(costs, i) ? node_count(arena, costs->sums[i]) : node_null(arena));
    return object;
}

static struct node *stops_node(struct arena *arena, const struct counter *stops)
{
    struct node *object = node_object(arena);

    for (size_t i = 0; i < stops->entries.count; i++)
        add_count(arena, object, stops->entries.items[i]->key.data, stops->entries.items[i]->count);
    return object;
}

static struct node *violations_node(struct arena *arena, const struct tally *tally)
{
    struct node *list = node_array(arena);

    for (size_t i = 0; i < tally->violations.entries.count && i < TOP_VIOLATIONS; i++) {
        const struct counted *entry = tally->violations.entries.items[i];
        struct counted_violation violation = counted_violation(entry);
        struct node *object = rate_node(arena, entry->count, attempts_of(tally));

        node_add(arena, object, "stage", node_text(arena, violation.stage));
        node_add(arena, object, "path", violation.path ? node_text(arena, violation.path) : node_null(arena));
        node_add(arena, object, "code", node_text(arena, violation.code));
        node_push(arena, list, object);
    }
    return list;
}

static struct node *results_node(struct arena *arena, const struct results *results)
{
    struct node *object = node_object(arena);

    add_count(arena, object, "scored", scored_in(results));
    for (size_t i = 0; i < RESULT_COUNT; i++)
        node_add(arena, object, result_names[i],
                 rate_node(arena, (uint64_t)results->counts[i], scored_in(results)));
    return object;
}

static struct node *accuracy_node(struct arena *arena, const struct accuracy *accuracy)
{
    struct node *object = results_node(arena, &accuracy->answers), *members = node_object(arena);

    for (size_t i = 0; i < accuracy->members.count; i++)
        node_add(arena, members, accuracy->members.items[i]->path,
                 results_node(arena, accuracy->members.items[i]));
    node_add(arena, object, "members", members);
    return object;
}

static struct node *citations_node(struct arena *arena, const struct accuracy *accuracy)
{
    uint64_t expected = (uint64_t)accuracy->expected_citations, given = (uint64_t)accuracy->given_citations;
    struct node *object = node_object(arena);

    add_count(arena, object, "expected", expected);
    add_count(arena, object, "cited", given);
    node_add(arena, object, "precision", rate_node(arena, (uint64_t)accuracy->agreed_citations, given));
    node_add(arena, object, "recall", rate_node(arena, (uint64_t)accuracy->agreed_citations, expected));
    return object;
}

static struct node *calls_node(struct arena *arena, const struct summary *summary)
{
    struct node *object = node_object(arena);

    for (size_t i = 0; i < summary->calls.entries.count; i++) {
        const struct counted *tool = summary->calls.entries.items[i];
        struct node *figures = node_object(arena);

        add_count(arena, figures, "calls", tool->count);
        node_add(arena, figures, "accepted",
                 rate_node(arena, count_of(&summary->accepted_calls, tool->key), tool->count));
        node_add(arena, object, tool->key.data, figures);
    }
    return object;
}

static void add_tally(struct arena *arena, struct node *object, const struct tally *tally)
{
    uint64_t attempts = attempts_of(tally);

    add_count(arena, object, "asks", tally->asks);
    add_count(arena, object, "attempts", attempts);
    node_add(arena, object, "acceptance",
             rates_node(arena, ending_terms, tally->endings, ENDING_COUNT, tally->asks));
    node_add(arena, object, "outcomes", rates_node(arena, fate_terms, tally->fates, FATE_COUNT, attempts));
    node_add(arena, object, "stages", stages_node(arena, tally));
    node_add(arena, object, "cut_off", rate_node(arena, tally->cut_off, attempts));
    node_add(arena, object, "filtered", rate_node(arena, tally->filtered, attempts));
    node_add(arena, object, "stopped_early", rate_node(arena, tally->stopped_early, attempts));
    node_add(arena, object, "repair_stops", stops_node(arena, &tally->stops));
    node_add(arena, object, "call_ns", times_node(arena, &tally->call_ns));
    add_count(arena, object, "cold_calls", counted_in_all(&tally->cold_ns));
    add_count(arena, object, "warm_calls", counted_in_all(&tally->warm_ns));
    node_add(arena, object, "cold_call_ns", times_node(arena, &tally->cold_ns));
    node_add(arena, object, "warm_call_ns", times_node(arena, &tally->warm_ns));
    node_add(arena, object, "validation_ns", times_node(arena, &tally->validation_ns));
    node_add(arena, object, "cost", costs_node(arena, &tally->costs));
    node_add(arena, object, "repair_cost", costs_node(arena, &tally->repair_costs));
    add_count(arena, object, "attempts_without_usage", tally->without_usage);
    node_add(arena, object, "top_violations", violations_node(arena, tally));
    node_add(arena, object, "accuracy", accuracy_node(arena, &tally->accuracy));
    node_add(arena, object, "citations", citations_node(arena, &tally->accuracy));
}

static struct node *groups_node(struct arena *arena, const group_list *groups)
{
    struct node *list = node_array(arena);

    for (size_t i = 0; i < groups->count; i++) {
        const char *name = groups->items[i]->name;
        struct node *object = node_object(arena);

        node_add(arena, object, "name", name[0] ? node_text(arena, name) : node_null(arena));
        add_tally(arena, object, &groups->items[i]->tally);
        node_push(arena, list, object);
    }
    return list;
}

static struct node *skips_node(struct arena *arena, const struct summary *summary)
{
    struct node *object = node_object(arena), *list = node_array(arena);

    for (size_t i = 0; i < summary->named_skips.count; i++) {
        const struct skip *skip = &summary->named_skips.items[i];
        struct node *entry = node_object(arena);

        /* A file's name need not be UTF-8. */
        node_add(arena, entry, "file", node_text(arena, printable(arena, skip->file)));
        add_count(arena, entry, "line", skip->line);
        node_add(arena, entry, "reason", node_text(arena, skip->reason));
        node_push(arena, list, entry);
    }
    add_count(arena, object, "count", summary->skipped);
    node_add(arena, object, "first", list);
    return object;
}

static struct node *time_node(struct arena *arena, const struct text *time)
{
    return time->size > 0 ? node_string(arena, text_string(time)) : node_null(arena);
}

struct tenon_string summary_as_json(const struct summary *summary)
{
    struct arena *arena = summary->arena;
    struct node *report = node_object(arena);

    node_add(arena, report, "from", time_node(arena, &summary->first_time));
    node_add(arena, report, "to", time_node(arena, &summary->last_time));
    add_tally(arena, report, &summary->total);
    for (size_t i = 0; i < DIMENSION_COUNT; i++)
        node_add(arena, report, arena_printf(arena, "by_%s", dimension_names[i]),
                 groups_node(arena, &summary->groups[i]));
    node_add(arena, report, "tools", calls_node(arena, summary));
    node_add(arena, report, "skipped", skips_node(arena, summary));
    return string_of(arena_printf(arena, "%s\n", node_compact(arena, report).data));
}
