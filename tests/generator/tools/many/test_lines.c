/* ask, request and decode with --lines, and what stats makes of their log. */
#include <string.h>

#include "runtime/client/server.h"
#include "tools/many/pace.h"

#define DEFINITION                                                                         \
    "tenon: 1\nname: note\nschema:\n  type: object\n  required: [kind, hours, sources]\n"  \
    "  properties:\n    kind: {enum: [leak, fire]}\n    hours: {type: [number, 'null']}\n" \
    "    sources: {type: array, items: {type: string}}\nrules:\n  - {cites: /sources/*}\n"
#define SOURCE(id)                                                     \
    "{'id':'" id "','sha256':'"                                        \
    "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef" \
    "'}"
#define NOTE(kind, hours, sources) "{'kind':'" kind "','hours':" hours ",'sources':[" sources "]}"
#define LEAK NOTE("leak", "2", "")
#define OUTCOME(id, outcome, value) "{'id':" id ",'outcome':'" outcome "','value':" value "}\n"
#define THREE "{'id':'a','prompt':'First'}\n{'id':7,'prompt':'Second'}\n{'id':'c','prompt':'Third'}\n"

#define SERVE(box, ...)                                        \
    start_server(&(box)->arena, (struct reply[]){__VA_ARGS__}, \
                 sizeof((struct reply[]){__VA_ARGS__}) / sizeof(struct reply))

static struct reply says(struct sandbox *box, const char *answer)
{
    return (struct reply){.body = completion(&box->arena, answer)};
}

static void put_json(struct sandbox *box, const char *name, const char *text)
{
    put_file(box, name, spelled(&box->arena, text));
}

static int open_project(void **state)
{
    if (open_sandbox(state) != 0)
        return 1;
    put_file(*state, "note.yaml", DEFINITION);
    put_json(*state, "evidence.json", "[" SOURCE("x") "," SOURCE("y") "," SOURCE("z") "]");
    put_json(*state, "tasks.jsonl", THREE);
    expect_exit(*state, 0, "tenon bind note.yaml --evidence evidence.json > contract.json");
    return 0;
}

static const char *asking(struct sandbox *box, const struct server *server, const char *options)
{
    return arena_printf(&box->arena,
                        "tenon ask note.yaml --lines tasks.jsonl --contract contract.json --route vllm "
                        "--repairs 0 --url %s %s%s",
                        server->url, strstr(options, "--model") ? "" : "--model m ", options);
}

/* Returns how many requests it took. */
static size_t ask(struct sandbox *box, struct server *server, int status, const char *options)
{
    expect_exit(box, status, asking(box, server, options));
    stop_server(server);
    return server->request_count;
}

static void expect_output(struct sandbox *box, const char *text)
{
    assert_string_equal(box->out, spelled(&box->arena, text));
}

static void expect_json(struct sandbox *box, const char *part)
{
    expect_mention(box->out, spelled(&box->arena, part));
}

static void each_line_gets_its_outcome(void **state)
{
    struct sandbox *box = *state;
    struct server *server = SERVE(box, says(box, LEAK), says(box, NOTE("flood", "1", "")), says(box, LEAK));

    put_json(box, "tasks.jsonl",
             "\xEF\xBB\xBF{'id':'a','prompt':'First','notes':1}\r\n\r\n{'id':7,'prompt':'Second'}");
    assert_int_equal(ask(box, server, 1, "--system Briefly"), 2);
    expect_output(box, OUTCOME("'a'", "accepted", LEAK) OUTCOME("7", "rejected", "null"));
    expect_mention(server->requests[1], "Second");
    expect_mention(server->requests[1], "Briefly");
    expect_mention(box->err, "'notes' is not read");
    expect_mention(box->err, "1 accepted, 1 rejected");
}

static void several_are_asked_at_once(void **state)
{
    struct sandbox *box = *state;

    assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 0, "--jobs 3 | sort"), 3);
    expect_output(box, OUTCOME("'a'", "accepted", LEAK) OUTCOME("'c'", "accepted", LEAK)
                           OUTCOME("7", "accepted", LEAK));
}

static void a_bad_file_is_refused_before_anything_is_asked(void **state)
{
    static const char *const cases[][2] = {
        {"{'id':'7','prompt':'Again'}", "tasks.jsonl:4: the id '7' is repeated from line 2"},
        {"{'id':'d'}", "tasks.jsonl:4: not a task"},
        {"{'id':'d'}\r\n", "tasks.jsonl:4: not a task"},
        {"[{'id':'d','prompt':'p'}]", "tasks.jsonl:4: this is a JSON array"},
        {"{'id':'d','prompt':'p'}\r{'id':'e','prompt':'p'}", "tasks.jsonl:4: a line ends in CR alone"},
        {"{'id':'d','prompt':'Torn", "tasks.jsonl:4: not a task"},
        {"{'id':'d','prompt':'p','expected':{'knid':'leak'}}",
         "/expected/knid: the definition has no such member"},
        {"{'id':'d','prompt':'p','expected':{'kind':'Leak'}}", "/expected/kind"},
        {"{'id':'d','prompt':'p','expected':{'sources':[1]}}", "/expected/sources/0"},
    };
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_json(box, "tasks.jsonl", arena_printf(&box->arena, THREE "%s", cases[i][0]));
        assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 2, ""), 0);
        assert_string_equal(box->out, "");
        expect_mention(box->err, cases[i][1]);
    }
}

static void options_that_would_do_harm_are_refused(void **state)
{
    static const char *const cases[][2] = {{"--log ./tasks.jsonl", "would write into"},
                                           {"Hello", "not both"},
                                           {"--attach note.yaml", "is for one prompt"},
                                           {"--jobs 0", "--jobs"}};
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 2, cases[i][0]), 0);
        expect_mention(box->err, cases[i][1]);
    }
}

static void a_second_run_asks_only_what_is_not_finished(void **state)
{
    struct sandbox *box = *state;
    struct reply fire = says(box, NOTE("fire", "1", ""));

    ask(box, SERVE(box, says(box, LEAK), {"{}", .status = 400}, says(box, "{}")), 2, "--log log");
    expect_exit(box, 0, "printf '{\"schema_version\":1,\"time\":\"20' >> log");
    assert_int_equal(ask(box, SERVE(box, fire), 1, "--log log --timeout 9"), 1);
    expect_output(box, OUTCOME("'a'", "accepted", LEAK) OUTCOME("7", "accepted", NOTE("fire", "1", ""))
                           OUTCOME("'c'", "rejected", "null"));
    assert_int_equal(ask(box, SERVE(box, fire), 1, "--log log"), 0);

    expect_exit(box, 0, "sed s/Third/Other/ tasks.jsonl > new && mv new tasks.jsonl");
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log"), 1);
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log --model n"), 3);
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log --system Briefly"), 3);
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log --temperature 1"), 3);
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log"), 0);
    expect_exit(box, 0,
                "echo [] > evidence.json; tenon bind note.yaml --evidence evidence.json > contract.json");
    assert_int_equal(ask(box, SERVE(box, fire), 0, "--log log"), 3);
}

static void an_answer_from_the_log_is_judged_again(void **state)
{
    struct sandbox *box = *state;

    ask(box, SERVE(box, says(box, LEAK)), 0, "--log log");
    expect_exit(box, 0, "sed 1s/leak/flood/ log > new && mv new log");
    assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 0, "--log log"), 1);
}

static void a_cut_off_answer_is_asked_again_under_another_cap(void **state)
{
    struct sandbox *box = *state;
    struct reply cut = {.body = spelled(&box->arena, "{'choices':[{'finish_reason':'length'}]}")};

    ask(box, SERVE(box, cut, says(box, LEAK)), 1, "--log log --max-tokens 5");
    assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 1, "--log log --max-tokens 5"), 0);
    assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 0, "--log log --max-tokens 50"), 1);
}

static void interrupt(struct sandbox *box, const char *signal)
{
    struct server *server = SERVE(box, says(box, LEAK), {.ending = END_STALLED});

    expect_exit(box, 0,
                arena_printf(&box->arena,
                             "mkfifo out; \"$TENON\" %s > out & read line < out; kill -%s $!; wait",
                             asking(box, server, "--log log") + strlen("tenon "), signal));
    stop_server(server);
    assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 0, "--log log"), 2);
}

static void a_kill_loses_only_what_was_in_flight(void **state)
{
    interrupt(*state, "KILL");
}

static void so_does_an_interrupt(void **state)
{
    interrupt(*state, "INT");
}

/* Were the others sent during the pause, they would be done before the first. */
static void a_429_holds_every_ask_back(void **state)
{
    struct sandbox *box = *state;
    struct server *server = SERVE(box, {"{}", 429, .headers = "Retry-After-Ms: 400\r\n"}, says(box, LEAK));

    assert_int_equal(ask(box, server, 0, "--jobs 2"), 4);
    expect_mention(server->requests[3], "Third");
}

static void the_pace_drops_once_for_a_round_and_recovers(void **state)
{
    struct pace pace = full_pace(8);

    (void)state;
    slow_down(&pace, 0, 20);
    slow_down(&pace, 0, 10);
    note_answer(&pace, 0);
    assert_true(pace.allowed == 1 && pace.resume_ns == 20);
    for (int i = 0; i < 3 + 3; i++)
        note_answer(&pace, pace.era);
    assert_int_equal(pace.allowed, 4);
    for (int i = 0; i < 100; i++)
        note_answer(&pace, pace.era);
    assert_int_equal(pace.allowed, 8);
}

static void a_terminal_shows_progress(void **state)
{
    struct sandbox *box = *state;
    struct server *server =
        SERVE(box, says(box, LEAK), {"{}", 429, .headers = "Retry-After-Ms: 500\r\n"}, says(box, LEAK));

    expect_on_terminal(box, 0, arena_printf(&box->arena, "export TERM=xterm; %s", asking(box, server, "")));
    stop_server(server);
    expect_mention(box->out, "] 1/3, 0 not accepted, waiting for the provider");
    expect_mention(box->out, "\r\033[K{\"id\":7");
}

#define EXPECTING(id, members) "{'id':" id ",'prompt':'p'," members "}\n"
#define LABELS(first_kind)                                                                 \
    EXPECTING("1", "'expected':{'kind':'" first_kind "','hours':2.0,'sources':['x','y']}") \
    EXPECTING("2", "'expected':{'kind':'leak','hours':3},'expected_evidence':['x']")       \
    EXPECTING("3", "'expected':{'kind':'leak'}") EXPECTING("4", "'expected':{'hours':null}")
#define SHARE(name, count, rate) "'" name "':{'count':" count ",'rate':" rate "}"

static void stats_says_how_right_the_answers_are(void **state)
{
    struct sandbox *box = *state;

    put_json(box, "tasks.jsonl", LABELS("fire"));
    ask(box,
        SERVE(box, says(box, NOTE("leak", "2", "'x','y'")), says(box, NOTE("leak", "null", "'y','z'")),
              says(box, "{}"), says(box, NOTE("fire", "null", ""))),
        1, "--log log");
    expect_exit(box, 0, "tenon stats log --json");
    expect_json(
        box, "'accuracy':{'scored':4," SHARE("right", "1", "0.25") "," SHARE("wrong", "1", "0.25") "," SHARE(
                 "abstained", "1", "0.25") "," SHARE("unanswered", "1", "0.25"));
    expect_json(box, "'/hours':{'scored':3," SHARE("right", "2", "0.666667") "," SHARE("wrong", "0", "0"));
    expect_json(box, "'citations':{'expected':3,'cited':4," SHARE("precision", "2", "0.5") "," SHARE(
                         "recall", "2", "0.666667"));
    expect_json(box, "'cold_calls':1,'warm_calls':3");

    /* A label that is mended costs no request, and counts once. */
    put_json(box, "tasks.jsonl", LABELS("leak"));
    for (int i = 0; i < 2; i++)
        assert_int_equal(ask(box, SERVE(box, says(box, LEAK)), 1, "--log log"), 0);
    expect_exit(box, 0, "test $(wc -l < log) = 5 && sort -r log | tenon stats - --json");
    expect_json(box, "'asks':4,'attempts':4");
    expect_json(box, "'accuracy':{'scored':4," SHARE("right", "2", "0.5") "," SHARE("wrong", "0", "0"));

    ask(box, SERVE(box, says(box, LEAK)), 0, "--log log --system Briefly");
    expect_exit(box, 0, "tenon stats log --html page");
    for (const char *const *part = (const char *const[]){"Accuracy by prompt", "Cited evidence by prompt",
                                                         "/hours", "cold call", "cached input tokens", NULL};
         *part; part++) {
        expect_mention(box->out, *part);
        expect_mention(file_text(box, "page"), *part);
    }
}

static void request(struct sandbox *box, int status, const char *route)
{
    expect_exit(
        box, status,
        arena_printf(&box->arena,
                     "tenon request note.yaml --lines tasks.jsonl --model claude-sonnet-4-5 --route %s",
                     route));
}

static void a_batch_goes_out_and_comes_back(void **state)
{
    static const char *const forms[][3] = {
        {"openai-chat", "}\n{'custom_id':'7','method':'POST','url':'/v1/chat/completions','body':{",
         "{'custom_id':'7','response':{'status_code':200,'body':{'choices':[{'finish_reason':'stop','message'"
         ":{'content':ANSWER}}]}}}"},
        {"anthropic", "{'requests':[\n{'custom_id':'a','params':{",
         "{'custom_id':'7','result':{'type':'succeeded','message':{'stop_reason':'end_turn','content':[{'"
         "type':'text','text':ANSWER}]}}}"},
        {"gemini", "}\n{'key':'7','request':{",
         "{'key':'7','response':{'candidates':[{'finishReason':'STOP','content':{'parts':[{'text':ANSWER}]}}]"
         "}}"},
    };
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const char *gap = strstr(forms[i][2], "ANSWER");
        const char *decode =
            arena_printf(&box->arena, "tenon decode --lines results --request batch --route %s", forms[i][0]);

        request(box, 0, forms[i][0]);
        expect_json(box, forms[i][1]);
        put_file(box, "batch", box->out);
        put_json(box, "results",
                 arena_printf(&box->arena, "%.*s'{~'kind~':~'leak~',~'hours~':2,~'sources~':[]}'%s\n",
                              (int)(gap - forms[i][2]), forms[i][2], gap + strlen("ANSWER")));
        expect_exit(box, 0, decode);
        expect_json(box, "{'id':'7','generation':{");
        expect_json(box, "'decoding_mode':'strict_schema'");
        expect_exit(box, 2, arena_printf(&box->arena, "%s --judge note.yaml", decode));
        expect_output(box, OUTCOME("'7'", "accepted", LEAK));
        expect_mention(box->err, "results for 1 of 3 requests");
    }
    put_json(box, "results", "{'key':'other','error':{'message':'Late'}}\n{}\n");
    expect_exit(box, 2, "tenon decode --lines results --request batch --route gemini");
    expect_mention(box->err, "results:1: no request in --request has the id 'other'");
    expect_mention(box->err, "results:2: not a line of a batch's results");
}

static void a_batch_that_would_be_refused_is_not_printed(void **state)
{
    struct sandbox *box = *state;

    request(box, 2, "ollama");
    expect_mention(box->err, "no batch form");
    request(box, 2, "openai-chat --stream");
    put_json(box, "tasks.jsonl", THREE "{'id':'d.txt','prompt':'p'}");
    request(box, 2, "anthropic");
    expect_mention(box->err, "line 4: this provider refuses the id 'd.txt'");
    assert_string_equal(box->out, "");
}

#define PROJECT_TEST(test) cmocka_unit_test_setup_teardown(test, open_project, close_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(each_line_gets_its_outcome),
        PROJECT_TEST(several_are_asked_at_once),
        PROJECT_TEST(a_bad_file_is_refused_before_anything_is_asked),
        PROJECT_TEST(a_second_run_asks_only_what_is_not_finished),
        PROJECT_TEST(an_answer_from_the_log_is_judged_again),
        PROJECT_TEST(a_cut_off_answer_is_asked_again_under_another_cap),
        PROJECT_TEST(a_kill_loses_only_what_was_in_flight),
        PROJECT_TEST(so_does_an_interrupt),
        PROJECT_TEST(options_that_would_do_harm_are_refused),
        PROJECT_TEST(a_429_holds_every_ask_back),
        cmocka_unit_test(the_pace_drops_once_for_a_round_and_recovers),
        PROJECT_TEST(a_terminal_shows_progress),
        PROJECT_TEST(stats_says_how_right_the_answers_are),
        PROJECT_TEST(a_batch_goes_out_and_comes_back),
        PROJECT_TEST(a_batch_that_would_be_refused_is_not_printed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
