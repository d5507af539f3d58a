#include "tools/stats/asks.h"

#include <stdlib.h>

/* FNV-1a: eight bytes an id keep a long log small. */
static uint64_t short_id(struct tenon_string id)
{
    uint64_t hash = 0xcbf29ce484222325;

    for (size_t i = 0; i < id.size; i++)
        hash = (hash ^ (unsigned char)id.data[i]) * 0x100000001b3;
    return hash;
}

static void end_ask(struct arena *arena, struct tally *tally, enum ending ending, const char *stop)
{
    if (ending == ENDING_NOT_ACCEPTED)
        count_key(arena, &tally->stops, string_of(stop), 1);
    else
        tally->endings[ending]++;
}

void follow_ask(struct asks *asks, struct tally *tally, const struct tenon_log_line *line)
{
    struct first_attempt attempt = {short_id(line->ask_id), tally};
    enum ending ending = ending_of(line);
    bool is_first = line->attempt <= 1 && line->turn <= 1,
         is_last = line->has_repair_stop || ending != ENDING_NOT_ACCEPTED;

    tally->asks += is_first;
    if (is_first && is_last) {
        end_ask(asks->arena, tally, ending, line->repair_stop.data);
    } else if (is_first) {
        LIST_PUSH(asks->arena, asks->begun, attempt);
    } else if (is_last) {
        const char *stop =
            ending == ENDING_NOT_ACCEPTED ? arena_printf(asks->arena, "%s", line->repair_stop.data) : NULL;

        LIST_PUSH(asks->arena, asks->ended, (struct last_attempt){attempt, ending, stop});
    }
}

static int compare_ids(const void *first, const void *second)
{
    const struct first_attempt *a = first, *b = second;

    return (a->id > b->id) - (a->id < b->id);
}

void close_asks(struct asks *asks)
{
    size_t count = asks->begun.count, size = sizeof *asks->begun.items;

    if (count > 0)
        qsort(asks->begun.items, count, size, compare_ids);
    for (size_t i = 0; i < asks->ended.count; i++) {
        const struct last_attempt *last = &asks->ended.items[i];
        const struct first_attempt *first =
            count > 0 ? bsearch(&last->stand_in, asks->begun.items, count, size, compare_ids) : NULL;
        struct tally *tally = first ? first->tally : last->stand_in.tally;

        tally->asks += !first;
        end_ask(asks->arena, tally, last->ending, last->stop);
    }
}

void settle_endings(struct tally *tally)
{
    uint64_t accepted = tally->endings[ENDING_FIRST_PASS] + tally->endings[ENDING_REPAIRED];

    /* Files that overlap can repeat a repair without its first attempt. */
    tally->asks = tally->asks < accepted ? accepted : tally->asks;
    tally->endings[ENDING_NOT_ACCEPTED] = tally->asks - accepted;
}
