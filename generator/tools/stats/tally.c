#include "tools/stats/tally.h"

#include <string.h>

#include "tenon/client.h"

const struct term fate_terms[] = {
    [FATE_ACCEPTED] = {"accepted", "accepted"},
    [FATE_REJECTED] = {"rejected", "rejected"},
    [FATE_REFUSED] = {"refused", "refused"},
    [FATE_PROVIDER_ERROR] = {"provider_error", "provider error"},
    [FATE_NO_OUTPUT] = {"no_output", "no output"},
    [FATE_DISCARDED] = {"discarded", "repair lost content"},
    [FATE_CALLED] = {"called_tools", "called tools"},
    [FATE_OTHER] = {"other", "other"},
};

const struct term ending_terms[] = {
    [ENDING_FIRST_PASS] = {"first_pass", "accepted first pass"},
    [ENDING_REPAIRED] = {"repaired", "accepted once repaired"},
    [ENDING_NOT_ACCEPTED] = {"not_accepted", "not accepted"},
};

const struct term cost_terms[] = {
    [COST_ATTEMPTS] = {"attempts", "attempts"},
    [COST_RETRIES] = {"retries", "retries"},
    [COST_CALL_NS] = {"call_ns", "call time"},
    [COST_REQUEST_BYTES] = {"request_bytes", "request bytes"},
    [COST_RESPONSE_BYTES] = {"response_bytes", "response bytes"},
    [COST_PAYLOAD_BYTES] = {"payload_bytes", "payload bytes"},
    [COST_INPUT_TOKENS] = {"input_tokens", "input tokens"},
    [COST_OUTPUT_TOKENS] = {"output_tokens", "output tokens"},
    [COST_CACHED_TOKENS] = {"cached_tokens", "cached input tokens"},
    [COST_REASONING_TOKENS] = {"reasoning_tokens", "reasoning tokens"},
};

const char *stage_name_at(size_t index)
{
    return tenon_stage_name((enum tenon_stage)(TENON_STAGE_ENVELOPE + index));
}

static enum fate fate_of(const struct tenon_log_line *line)
{
    enum fate fate = FATE_ACCEPTED;

    if (string_is(line->outcome, "well_formed")) /* it passed all that was asked of it */
        return fate;
    while (fate < FATE_OTHER && !string_is(line->outcome, fate_terms[fate].name))
        fate++;
    if (fate == FATE_ACCEPTED && string_is(line->repair_stop, tenon_repair_stop_name(TENON_REPAIR_LOST)))
        return FATE_DISCARDED;
    if (fate == FATE_NO_OUTPUT && line->has_turn && !line->has_repair_stop)
        return FATE_CALLED;
    return fate;
}

enum ending ending_of(const struct tenon_log_line *line)
{
    if (fate_of(line) != FATE_ACCEPTED)
        return ENDING_NOT_ACCEPTED;
    return line->attempt > 1 ? ENDING_REPAIRED : ENDING_FIRST_PASS;
}

/* A provider can report any usage, so sums stop at the top instead of wrapping. */
static void add_all(uint64_t *sums, const uint64_t *terms, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sums[i] = terms[i] > UINT64_MAX - sums[i] ? UINT64_MAX : sums[i] + terms[i];
}

static void add_costs(struct costs *into, const struct costs *from)
{
    add_all(into->sums, from->sums, COST_COUNT);
    add_all(into->unreported, from->unreported, COST_COUNT);
}

bool is_known(const struct costs *costs, enum cost cost)
{
    return costs->unreported[cost] == 0 || costs->unreported[cost] < costs->sums[COST_ATTEMPTS];
}

static uint64_t to_three_digits(int64_t ns)
{
    int64_t unit = 1;

    while (ns >= 1000 * unit)
        unit *= 10;
    return (uint64_t)((ns + unit / 2) / unit * unit);
}

static void tally_costs(struct tally *tally, const struct tenon_log_line *line)
{
    struct costs costs = {.sums = {
                              [COST_ATTEMPTS] = 1,
                              [COST_RETRIES] = (uint64_t)line->retries,
                              [COST_CALL_NS] = (uint64_t)line->timing.call_ns,
                              [COST_REQUEST_BYTES] = (uint64_t)line->request_bytes,
                              [COST_RESPONSE_BYTES] = (uint64_t)line->response_bytes,
                              [COST_PAYLOAD_BYTES] = (uint64_t)line->payload_bytes,
                              [COST_INPUT_TOKENS] = (uint64_t)line->input_tokens,
                              [COST_OUTPUT_TOKENS] = (uint64_t)line->output_tokens,
                              [COST_CACHED_TOKENS] = (uint64_t)line->cached_tokens,
                              [COST_REASONING_TOKENS] = (uint64_t)line->reasoning_tokens,
                          }};

    costs.unreported[COST_INPUT_TOKENS] = !line->has_input_tokens;
    costs.unreported[COST_OUTPUT_TOKENS] = !line->has_output_tokens;
    /* A line leaves these out if they are 0, but so does one from before there was "warm". */
    costs.unreported[COST_CACHED_TOKENS] =
        !line->has_cached_tokens && !(line->has_warm && line->has_input_tokens);
    costs.unreported[COST_REASONING_TOKENS] =
        !line->has_reasoning_tokens && !(line->has_warm && line->has_output_tokens);
    add_costs(&tally->costs, &costs);
    if (line->attempt > 1)
        add_costs(&tally->repair_costs, &costs);
    tally->without_usage += !line->has_input_tokens || !line->has_output_tokens;
}

static void tally_times(struct arena *arena, struct tally *tally, const struct tenon_log_line *line)
{
    uint64_t call_ns = to_three_digits(line->timing.call_ns);

    count_number(arena, &tally->call_ns, call_ns);
    count_number(arena, &tally->validation_ns, to_three_digits(line->timing.validation_ns));
    /* An error, or the pause before a retry, would hide the difference. */
    if (line->has_warm && line->retries == 0 && fate_of(line) != FATE_PROVIDER_ERROR)
        count_number(arena, line->warm ? &tally->warm_ns : &tally->cold_ns, call_ns);
}

/* A violation in the third item and in the fifth is the same one. */
static void add_path_without_indices(struct text *key, const char *path)
{
    while (*path) {
        size_t size = 1 + strcspn(path + 1, "/");

        if (size > 1 && *path == '/' && strspn(path + 1, "0123456789") == size - 1)
            text_add(key, "/*");
        else
            text_append(key, path, size);
        path += size;
    }
}

/* The key is the stage, the code and the path, each with its NUL. */
static void add_violation_key(struct text *keys, const struct counter *known,
                              const struct tenon_log_line_violations_item *violation)
{
    size_t start = keys->size;

    text_append(keys, violation->stage.data, violation->stage.size + 1);
    text_append(keys, violation->code.data, violation->code.size + 1);

    size_t path_at = keys->size;

    add_path_without_indices(keys, violation->path.data);
    text_add_char(keys, '\0');
    if (known->entries.count >= MAX_DISTINCT_VIOLATIONS &&
        !count_of(known, (struct tenon_string){keys->data + start, keys->size - start}))
        text_truncate(keys, path_at);
}

struct counted_violation counted_violation(const struct counted *entry)
{
    const char *stage = entry->key.data, *code = strchr(stage, '\0') + 1, *path = strchr(code, '\0') + 1;

    return (struct counted_violation){stage, code, path < stage + entry->key.size ? path : NULL};
}

static void tally_violations(struct tally *tally, const struct tenon_log_line *line, struct text *keys)
{
    size_t count = line->violations.count, starts[TENON_MAX_VIOLATIONS + 1] = {0};

    for (size_t i = 0; count > 0 && i < STAGE_COUNT; i++)
        tally->stages[i] += string_is(line->violations.items[0].stage, stage_name_at(i));
    text_truncate(keys, 0);
    for (size_t i = 0; i < count && i < TENON_MAX_VIOLATIONS; i++) {
        add_violation_key(keys, &tally->violations, &line->violations.items[i]);
        starts[i + 1] = keys->size;

        struct tenon_string key = {keys->data + starts[i], starts[i + 1] - starts[i]};
        size_t same = 0;

        while (!string_equal(
            key, (struct tenon_string){keys->data + starts[same], starts[same + 1] - starts[same]}))
            same++;
        if (same == i)
            count_key(keys->arena, &tally->violations, key, 1);
    }
}

void tally_attempt(struct tally *tally, const struct tenon_log_line *line, struct text *scratch)
{
    tally->fates[fate_of(line)]++;
    tally->cut_off += string_is(line->finish_reason, tenon_finish_reason_name(TENON_FINISH_LENGTH));
    tally->filtered += string_is(line->finish_reason, tenon_finish_reason_name(TENON_FINISH_CONTENT_FILTER));
    tally->stopped_early +=
        string_is(line->finish_reason, tenon_finish_reason_name(TENON_FINISH_STOPPED_EARLY));
    tally_costs(tally, line);
    tally_times(scratch->arena, tally, line);
    tally_violations(tally, line, scratch);
}

void tally_score(struct arena *arena, struct tally *tally, const struct tenon_log_line *line)
{
    if (line->has_score)
        count_score(arena, &tally->accuracy, &line->score, 1);
    if (line->rescores.has_earlier)
        count_score(arena, &tally->accuracy, &line->rescores.earlier, -1);
}

void merge_tally(struct arena *arena, struct tally *into, const struct tally *from)
{
    into->asks += from->asks;
    into->cut_off += from->cut_off;
    into->filtered += from->filtered;
    into->stopped_early += from->stopped_early;
    into->without_usage += from->without_usage;
    add_all(into->endings, from->endings, ENDING_COUNT);
    add_all(into->fates, from->fates, FATE_COUNT);
    add_all(into->stages, from->stages, STAGE_COUNT);
    add_costs(&into->costs, &from->costs);
    add_costs(&into->repair_costs, &from->repair_costs);
    merge_counter(arena, &into->call_ns, &from->call_ns);
    merge_counter(arena, &into->validation_ns, &from->validation_ns);
    merge_counter(arena, &into->cold_ns, &from->cold_ns);
    merge_counter(arena, &into->warm_ns, &from->warm_ns);
    merge_accuracy(arena, &into->accuracy, &from->accuracy);
    merge_counter(arena, &into->violations, &from->violations);
    merge_counter(arena, &into->stops, &from->stops);
}

void sort_tally(struct tally *tally)
{
    sort_by_number(&tally->call_ns);
    sort_by_number(&tally->validation_ns);
    sort_by_number(&tally->cold_ns);
    sort_by_number(&tally->warm_ns);
    sort_accuracy(&tally->accuracy);
    sort_by_count(&tally->violations);
    sort_by_count(&tally->stops);
}
