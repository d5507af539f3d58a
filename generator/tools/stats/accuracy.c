#include "tools/stats/accuracy.h"

#include <stdlib.h>
#include <string.h>

const char *const result_names[] = {"right", "wrong", "abstained", "unanswered"};

/* A word that this release does not know is not right. */
static enum result result_named(struct tenon_string name)
{
    for (enum result result = 0; result < RESULT_COUNT; result++)
        if (string_is(name, result_names[result]))
            return result;
    return RESULT_WRONG;
}

static struct results *member_at(struct arena *arena, struct accuracy *accuracy, struct tenon_string path)
{
    struct results *member = table_get(&accuracy->by_path, path.data, path.size);

    if (!member) {
        member = NEW(arena, struct results);
        member->path = arena_copy(arena, path.data, path.size);
        table_put(arena, &accuracy->by_path, path.data, path.size, member);
        LIST_PUSH(arena, accuracy->members, member);
    }
    return member;
}

/* No answer has as many citations as this, and so a log cannot make the sums overflow. */
static int64_t capped(int64_t count)
{
    return count < INT32_MAX ? count : INT32_MAX;
}

void count_score(struct arena *arena, struct accuracy *accuracy, const struct tenon_log_line_score *score,
                 int64_t weight)
{
    enum result worst = RESULT_RIGHT;

    for (size_t i = 0; i < score->members.count; i++) {
        const struct tenon_log_line_mark *mark = &score->members.items[i];
        enum result result = result_named(mark->result);

        if (result != RESULT_RIGHT && worst != RESULT_WRONG)
            worst = result;
        if (accuracy->members.count < MAX_SCORED_MEMBERS ||
            table_get(&accuracy->by_path, mark->path.data, mark->path.size))
            member_at(arena, accuracy, mark->path)->counts[result] += weight;
    }
    if (score->members.count > 0)
        accuracy->answers.counts[worst] += weight;
    accuracy->expected_citations += weight * capped(score->citations.expected);
    accuracy->given_citations += weight * capped(score->citations.cited);
    accuracy->agreed_citations += weight * capped(score->citations.agreed);
}

static void settle(int64_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        counts[i] = counts[i] > 0 ? counts[i] : 0;
}

void settle_accuracy(struct accuracy *accuracy)
{
    settle(accuracy->answers.counts, RESULT_COUNT);
    for (size_t i = 0; i < accuracy->members.count; i++)
        settle(accuracy->members.items[i]->counts, RESULT_COUNT);
    settle(&accuracy->expected_citations, 1);
    settle(&accuracy->given_citations, 1);
    settle(&accuracy->agreed_citations, 1);
}

static void add_results(struct results *into, const struct results *from)
{
    for (size_t i = 0; i < RESULT_COUNT; i++)
        into->counts[i] += from->counts[i];
}

void merge_accuracy(struct arena *arena, struct accuracy *into, const struct accuracy *from)
{
    add_results(&into->answers, &from->answers);
    for (size_t i = 0; i < from->members.count; i++) {
        const struct results *member = from->members.items[i];

        if (scored_in(member) > 0)
            add_results(member_at(arena, into, string_of(member->path)), member);
    }
    into->expected_citations += from->expected_citations;
    into->given_citations += from->given_citations;
    into->agreed_citations += from->agreed_citations;
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp((*(struct results *const *)first)->path, (*(struct results *const *)second)->path);
}

void sort_accuracy(struct accuracy *accuracy)
{
    if (accuracy->members.count > 1)
        qsort(accuracy->members.items, accuracy->members.count, sizeof *accuracy->members.items,
              compare_paths);
}

uint64_t scored_in(const struct results *results)
{
    int64_t sum = 0;

    for (size_t i = 0; i < RESULT_COUNT; i++)
        sum += results->counts[i];
    return (uint64_t)sum;
}
