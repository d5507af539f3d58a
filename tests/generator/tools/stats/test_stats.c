/* tenon stats, run as a user would. format1.jsonl is a stored log that every release must read: never remake
 * it. */
#include <string.h>

#include <jansson.h>

#include "support/sandbox.h"
#include "support/test.h"

#define FORMAT1 "\"$TOP/tests/generator/tools/stats/format1.jsonl\""

/* What is left zero makes an accepted first attempt. */
struct attempt {
    const char *time, *model, *path;                   /* with a path, it was rejected */
    const char *version, *release, *contract, *prompt; /* with a prompt, the line holds its contract */
    const char *members;                               /* further ones, each with its comma */
    const char *outcome;
    int id, repairs;
    bool goes_on, lacks_tokens;
    uint64_t call_ns, tokens;
};

static void add_record(struct text *log, const char *record, const char *key, const char *value)
{
    text_printf(log, "\"%s\":{", record);
    if (value)
        text_printf(log, "\"%s\":\"%s\"", key, value);
    text_add(log, "},");
}

static void add_attempt_line(struct text *log, struct attempt attempt)
{
    text_printf(
        log,
        "{\"schema_version\":1,\"time\":\"%s\",\"ask_id\":\"%d\",\"attempt\":%d,\"contract_id\":\"c\","
        "\"route\":\"ollama\",\"model\":\"%s\",\"finish_reason\":\"stop\",\"outcome\":\"%s\",\"violations\":"
        "[",
        attempt.time ? attempt.time : "2026-01-01T00:00:00Z", attempt.id, attempt.repairs + 1,
        attempt.model ? attempt.model : "m",
        attempt.outcome ? attempt.outcome
        : attempt.path  ? "rejected"
                        : "accepted");
    if (attempt.path)
        text_printf(log, "{\"stage\":\"structure\",\"path\":\"%s\",\"code\":\"schema_mismatch\"}",
                    attempt.path);
    text_printf(log, "],%s", attempt.members ? attempt.members : "");
    if (!attempt.goes_on)
        text_printf(log, "\"repair_stop\":\"%s\",", attempt.path ? "out_of_calls" : "not_needed");
    text_printf(log,
                "\"retries\":0,\"timing\":{\"call_ns\":%" PRIu64 ",\"validation_ns\":0},\"request_bytes\":1,"
                "\"response_bytes\":1,\"payload_bytes\":1,",
                attempt.call_ns);
    if (!attempt.lacks_tokens)
        text_printf(log, "\"input_tokens\":%" PRIu64 ",\"output_tokens\":1,", attempt.tokens);
    if (attempt.prompt)
        add_record(log, "contract", "behavior_sha256", attempt.prompt);
    add_record(log, "generation", "model_release", attempt.release);
    add_record(log, "receipt", "validator_release", attempt.version);
    text_printf(log, "\"contract_sha256\":\"%s\"}\n", attempt.contract ? attempt.contract : "0");
}

static void put_log(struct sandbox *box, const struct attempt *attempts, size_t count)
{
    struct text log = text_new(&box->arena);

    for (size_t i = 0; i < count; i++)
        add_attempt_line(&log, attempts[i]);
    put_file(box, "log", log.data);
}

/* The path's steps are keys and indices, with dots between them. */
static void expect_json(struct sandbox *box, const char *path, const char *expected)
{
    json_t *report = json_loads(box->out, JSON_REJECT_DUPLICATES, NULL), *value = report;
    char text[1024] = "";

    for (char *step = strtok(arena_printf(&box->arena, "%s", path), "."); step; step = strtok(NULL, "."))
        value = json_is_array(value) ? json_array_get(value, (size_t)(*step - '0'))
                                     : json_object_get(value, step);
    json_dumpb(value, text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    json_decref(report);
    assert_string_equal(text, expected);
}

static void a_format_1_log_gives_its_figures(void **state)
{
    static const char *const figures[][2] = {
        {"asks", "7"},
        {"attempts", "10"},
        {"acceptance.first_pass", "{\"count\":1,\"rate\":0.142857}"},
        {"acceptance.repaired.count", "1"},
        {"acceptance.not_accepted.count", "5"},
        {"outcomes.rejected.count", "5"},
        {"outcomes.refused.count", "1"},
        {"outcomes.provider_error.count", "1"},
        {"outcomes.discarded.count", "1"},
        {"stages.envelope.count", "1"},
        {"stages.syntax.count", "1"},
        {"stages.semantics", "{\"count\":3,\"rate\":0.3}"},
        {"cut_off.count", "1"},
        {"repair_stops", "{\"envelope\":2,\"lost_content\":1,\"refused\":1,\"repeated\":1}"},
        {"cost.retries", "1"},
        {"cost.input_tokens", "900"},
        {"cost.payload_bytes", "355"},
        {"repair_cost.attempts", "3"},
        {"repair_cost.output_tokens", "30"},
        {"attempts_without_usage", "1"},
        {"top_violations.0.path", "\"/lines/*/count\""},
        {"top_violations.0.count", "3"},
        {"by_contract.1.name", "\"order\""},
        {"by_contract.1.top_violations.0.rate", "0.6"},
        {"by_route.0.name", "\"llama-cpp\""},
        {"by_route.0.attempts", "7"},
        {"by_model.1.outcomes.refused.count", "1"},
        {"by_version.0.name", "\"review/1\""},
        {"by_release.0.name", "\"m\""},
        {"by_prompt.0.name", "null"},
        {"skipped.count", "0"},
    };
    struct sandbox *box = *state;

    expect_exit(box, 0, "tenon stats " FORMAT1 " --json");
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        expect_json(box, figures[i][0], figures[i][1]);
    expect_exit(box, 0, "tenon stats " FORMAT1);
    expect_mention(box->out, "7 asks in 10 attempts");
    expect_mention(box->out, "\n  semantics         3  30.0%\n");
    assert_string_equal(box->err, "");
}

static void logs_as_people_keep_them_give_the_same_report(void **state)
{
    static const char *const commands[] = {
        "tenon stats - --json <log",
        "{ cat bom; awk '{ printf \"%s\\r\\n \\r\\n\\n\", $0 }' log; } | tenon stats - --json",
        "head -n 3 log >old; tail -n +4 log >new; : >empty; tenon stats new empty old --json",
        "sort log | tenon stats - --json",
        "tr -d '\\n' <log | tenon stats - --json",
        "{ head -n 1 log | tr -d '\\n'; cat bom; tail -n +2 log; } | tenon stats - --json",
    };
    struct sandbox *box = *state;

    put_file(box, "bom", "\xef\xbb\xbf");
    expect_exit(box, 0, "cp " FORMAT1 " log; tenon stats log --json");

    const char *clean = box->out;

    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        expect_exit(box, 0, commands[i]);
        assert_string_equal(box->out, clean);
    }
}

static void what_is_skipped_is_counted_and_named(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0,
                "cp " FORMAT1
                " whole; { head -c 99 whole; echo; head -c 500 whole; cat whole; echo '{\"a\":1}';"
                "printf '\\0\\0'; head -n 1 whole; head -c 40 whole; } >log; tenon stats log --json");
    expect_json(box, "attempts", "11");
    expect_json(box, "skipped.count", "5");
    expect_json(box, "skipped.first.1", "{\"file\":\"log\",\"line\":2,\"reason\":\"torn, or not JSON\"}");
    expect_mention(box->err, "log:12: not an attempt");
    expect_mention(box->err, "log:14: torn");
    expect_exit(box, 0, "{ yes torn | head -n 25; cat whole; } | tenon stats -");
    expect_mention(box->out, "25 lines skipped");
    expect_mention(box->err, "skipped 5 more");
}

static void an_ask_counts_once_whichever_of_its_lines_are_left(void **state)
{
    const struct attempt attempts[] = {
        {.id = 1, .path = "/a", .goes_on = true},
        {.id = 2, .path = "/a", .goes_on = true}, /* its writer was killed */
        {.id = 3, .repairs = 1},                  /* its first attempt was rotated away */
        {.id = 1, .repairs = 1, .path = "/b", .goes_on = true},
        {.id = 4},
        {.id = 1, .repairs = 2},
    };
    struct sandbox *box = *state;

    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --json");
    expect_json(box, "asks", "4");
    expect_json(box, "acceptance.first_pass.count", "1");
    expect_json(box, "acceptance.repaired.count", "2");
    expect_json(box, "acceptance.not_accepted.count", "1");
}

static void versions_prompts_and_releases_are_told_apart(void **state)
{
    const struct attempt attempts[] = {
        {.id = 1, .version = "c/2", .release = "m-09", .contract = "b"}, /* its contract comes later */
        {.id = 2,
         .version = "c/1",
         .release = "m-01",
         .contract = "a",
         .prompt = "aaaa",
         .path = "/a",
         .goes_on = true},
        {.id = 2, .version = "c/1", .release = "m-09", .contract = "a", .repairs = 1},
        {.id = 3, .version = "c/2", .release = "m-09", .contract = "b", .prompt = "bbbb"},
    };
    static const char *const figures[][2] = {
        {"asks", "3"},
        {"by_version.0.name", "\"c/2\""},
        {"by_version.0.asks", "2"},
        {"by_prompt.0.name", "\"bbbb\""},
        {"by_prompt.0.asks", "2"},
        {"by_prompt.1.attempts", "2"},
        {"by_release.0.attempts", "3"},
        {"by_release.1.name", "\"m-01\""},
        {"by_release.1.acceptance.repaired.count", "1"},
    };
    struct sandbox *box = *state;

    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --json");
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        expect_json(box, figures[i][0], figures[i][1]);
    expect_exit(box, 0,
                "tenon stats log --html page.html && for name in c/1 aaaa m-01; do grep -q $name page.html "
                "|| exit; done");
    expect_mention(box->out, "\n  m-01 ");
    expect_mention(file_text(box, "page.html"), "Call time <small>4 attempts in all</small>");
    expect_mention(file_text(box, "page.html"), ">tallest bar: 4<");
}

static void tokens_that_were_not_reported_are_unknown(void **state)
{
    const struct attempt attempts[] = {{.model = "a", .tokens = 7}, {.model = "b", .lacks_tokens = true}};
    struct sandbox *box = *state;

    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --json");
    expect_json(box, "by_model.0.cost.input_tokens", "7");
    expect_json(box, "by_model.1.cost.input_tokens", "null");
    expect_json(box, "by_model.1.repair_cost.input_tokens", "0");
    expect_exit(box, 0, "tenon stats log");
    expect_mention(box->out, " 7+ ");
    expect_mention(box->out, " unknown ");
}

static void tables_fit_the_screen_and_keep_every_figure(void **state)
{
    expect_exit(*state, 0,
                "figures() { COLUMNS=$1 tenon stats " FORMAT1 " | tee table | grep -o '[0-9.]*%' | sort; }; "
                "figures 200 > all; for width in 32 50 80; do figures $width | cmp - all || exit; "
                "sed 's/\xc2\xb5/u/g' table | grep \".\\{$width\\}.\" && exit 1; done; test -s all");
}

static void percentiles_are_nearest_ranks_to_three_digits(void **state)
{
    struct sandbox *box = *state;
    struct attempt attempts[101];

    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        attempts[i] =
            (struct attempt){.call_ns = (i * 37 % 101 + 1) * 1000000 + 60000, .model = i % 2 ? "a" : "b"};
    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --json");
    expect_json(box, "call_ns", "{\"p50\":51100000,\"p95\":96100000,\"max\":101000000}");
}

static void extremes_neither_wrap_nor_grow_without_end(void **state)
{
    const uint64_t most = 9007199254740991;
    struct sandbox *box = *state;
    struct attempt attempts[2100];

    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        attempts[i] = (struct attempt){.time = i % 2 ? "9999-12-31T23:59:59Z" : "1970-01-01T00:00:00Z",
                                       .path = arena_printf(&box->arena, "/key%zu", i),
                                       .call_ns = i % 2 * most,
                                       .tokens = most};
    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --html page.html && test $(wc -c <page.html) -lt 30000");
    expect_mention(box->out, "18,446,744,073,709,551,615");
    expect_mention(box->out, "(other paths)       100");
}

static void text_from_a_log_stays_text(void **state)
{
    const struct attempt attempts[] = {
        {.model = "<script>&\\\"\\u001b[2J", .path = "/<img src=x>", .time = "2026-01-01T00<i>"}, {0}};
    struct sandbox *box = *state;

    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0,
                "tenon stats log --html page.html && ! grep -E '<script|<img|<i>|http:|https:' page.html");
    expect_mention(box->out, "<script>&\"\\u001b[2J");
    expect_mention(file_text(box, "page.html"), "&lt;script&gt;&amp;&quot;\\u001b[2J");
}

static void the_timeline_follows_the_calendar(void **state)
{
    const struct attempt attempts[] = {{.time = "2028-02-29T23:10:00Z"},
                                       {.time = "2028-03-01T01:00:00Z", .path = ""},
                                       {.time = "2028-02-29T23:59:59Z"},
                                       {.time = "soon"}};
    struct sandbox *box = *state;

    put_log(box, attempts, COUNT_OF(attempts));
    expect_exit(box, 0, "tenon stats log --html -");
    expect_mention(box->out, "4 asks in 4 attempts, from 2028-02-29T23:10:00Z to 2028-03-01T01:00:00Z");
    expect_mention(box->out, "from 02-29 23:00: 2 accepted first pass");
    expect_mention(box->out, "from 03-01 01:00: 1 not accepted");
}

static void an_empty_log_has_no_rates(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0, ": >log; tenon stats log --json --html page.html");
    expect_json(box, "acceptance.first_pass", "{\"count\":0,\"rate\":null}");
    expect_json(box, "call_ns", "null");
    expect_mention(file_text(box, "page.html"), "0 asks in 0 attempts");
}

static void mistakes_are_errors_and_lose_nothing(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 2, "cp " FORMAT1 " log; tenon stats log absent --html page.html");
    expect_mention(box->err, "absent");
    assert_string_equal(box->out, "");
    expect_exit(box, 2, "echo hello | tenon stats -");
    expect_mention(box->err, "not-a-log");
    expect_exit(box, 2, "tenon stats log --json --html -");
    expect_exit(box, 2, "tenon stats --html log " FORMAT1);
    expect_mention(box->err, "which is no report");
    expect_exit(box, 0, "cmp log " FORMAT1 " && test ! -e page.html");
    expect_exit(box, 0, "tenon stats log --html page.html && tenon stats log log --html page.html");
}

static void a_conversation_is_one_ask_and_its_calls_count_apart(void **state)
{
    struct sandbox *box = *state;
    const struct attempt lines[] = {
        {.members = "\"turn\":1,\"warm\":false,", .outcome = "no_output", .goes_on = true, .call_ns = 900},
        {.members = "\"turn\":1,\"tool\":\"dim\",", .goes_on = true},
        {.members = "\"turn\":1,\"tool\":\"dim\",", .goes_on = true, .path = "/level"},
        {.members = "\"turn\":2,\"warm\":true,\"cached_tokens\":4,\"reasoning_tokens\":1,", .call_ns = 100},
    };

    put_log(box, lines, COUNT_OF(lines));
    expect_exit(box, 0, "tenon stats log --json");
    expect_mention(box->out, "\"asks\":1,\"attempts\":2,\"acceptance\":{\"first_pass\":{\"count\":1,");
    expect_mention(box->out, "\"called_tools\":{\"count\":1,");
    expect_mention(box->out, "\"tools\":{\"dim\":{\"calls\":2,\"accepted\":{\"count\":1,");
    expect_mention(box->out,
                   "\"cold_call_ns\":{\"p50\":900,\"p95\":900,\"max\":900},\"warm_call_ns\":{\"p50\":100,");
    expect_mention(box->out, "\"cached_tokens\":4,\"reasoning_tokens\":1}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_conversation_is_one_ask_and_its_calls_count_apart),
        SANDBOX_TEST(a_format_1_log_gives_its_figures),
        SANDBOX_TEST(logs_as_people_keep_them_give_the_same_report),
        SANDBOX_TEST(what_is_skipped_is_counted_and_named),
        SANDBOX_TEST(an_ask_counts_once_whichever_of_its_lines_are_left),
        SANDBOX_TEST(versions_prompts_and_releases_are_told_apart),
        SANDBOX_TEST(tokens_that_were_not_reported_are_unknown),
        SANDBOX_TEST(tables_fit_the_screen_and_keep_every_figure),
        SANDBOX_TEST(percentiles_are_nearest_ranks_to_three_digits),
        SANDBOX_TEST(extremes_neither_wrap_nor_grow_without_end),
        SANDBOX_TEST(text_from_a_log_stays_text),
        SANDBOX_TEST(the_timeline_follows_the_calendar),
        SANDBOX_TEST(an_empty_log_has_no_rates),
        SANDBOX_TEST(mistakes_are_errors_and_lose_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
