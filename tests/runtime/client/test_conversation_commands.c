/* Conversations from the command line, and the examples that hold one. */
#include <string.h>

#include "runtime/client/script.h"
#include "runtime/client/server.h"

#define TICKET "\"$TOP/tests/runtime/client/ticket.yaml\""
#define ROUTE TENON_ROUTE_OPENAI_CHAT
#define MAKE_PNG "mkdir -p private && printf '\\211PNG\\r\\n\\032\\n\\000' > private/a.png && "

/* The responses end with NULL. The server is stopped, and has the requests. */
static const struct server *expect_with(struct sandbox *box, int status, const char *command,
                                        const char *const *responses)
{
    struct reply script[MOST_REQUESTS];
    size_t count = 0;

    for (; responses[count]; count++)
        script[count] = (struct reply){.body = responses[count]};

    struct server *server = start_server(&box->arena, script, count);

    expect_exit(box, status,
                arena_printf(&box->arena,
                             "export OPENAI_API_KEY=" TEST_KEY " URL=%s no_proxy=127.0.0.1; "
                             "ask() { tenon ask " TICKET
                             " \"$@\" --route openai-chat --model m --url $URL; }; %s",
                             server->url, command));
    stop_server(server);
    return server;
}
#define EXPECT(box, status, command, ...) \
    expect_with(box, status, command, (const char *[]){__VA_ARGS__, NULL})
#define ANSWER(box) response_with_answer(&(box)->arena, ROUTE, GOOD_TICKET)

static void a_request_takes_attachments_and_a_temperature(void **state)
{
    struct sandbox *box = *state;
    const char *request = "tenon request " TICKET " --route ollama --model m --prompt Hi";

    expect_exit(box, 0,
                arena_printf(&box->arena,
                             MAKE_PNG
                             "%s --attach private/a.png --attach - --temperature 0.3 < private/a.png",
                             request));
    expect_mention(box->out, "\"images\":[\"iVBORw0KGgoA\",\"iVBORw0KGgoA\"]");
    expect_mention(box->out, "\"temperature\":0.3}");
    expect_exit(box, 2, arena_printf(&box->arena, "echo %%PDF-1 > a.pdf; %s --attach a.pdf", request));
    expect_mention(box->err, "the route ollama takes no PDF, such as a.pdf");
    expect_exit(box, 2, arena_printf(&box->arena, "%s --attach gone.png", request));
    expect_exit(box, 2, arena_printf(&box->arena, "%s --temperature warm", request));
    expect_exit(box, 2, arena_printf(&box->arena, "%s --temperature nan", request));
    expect_exit(box, 2, arena_printf(&box->arena, "%s --tool-choice none", request));
}

static void the_log_is_no_other_file_of_the_command(void **state)
{
    static const char *const options[] = {"--log ./wrapper.yaml", "--log schema.json",
                                          "--body body.json --log body.json",
                                          "--conversation new.json --log new.json"};
    struct sandbox *box = *state;

    put_file(box, "wrapper.yaml", "{tenon: 1, schema: schema.json}");
    put_file(box, "schema.json", "{\"type\": \"boolean\"}");
    put_file(box, "body.json", "{}");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const char *command = arena_printf(
            &box->arena, "tenon ask wrapper.yaml Hi --route vllm --model m --url $URL %s", options[i]);

        assert_int_equal(EXPECT(box, 2, command, ANSWER(box))->request_count, 0);
        expect_mention(box->err, "--log would write into");
    }
}

static void a_conversation_is_kept_in_a_private_file(void **state)
{
    struct sandbox *box = *state;
    const struct server *server =
        EXPECT(box, 0,
               MAKE_PNG "ask First --system Brief --attach private/a.png --conversation c.json && ask Second "
                        "--conversation c.json && ls -l c.json",
               ANSWER(box));
    const char *saved = file_text(box, "c.json");

    expect_mention(box->out, "-rw-------");
    expect_mention(strstr(strstr(strstr(server->requests[1], "Brief"), "First"), "Leak"), "Second");
    assert_null(strstr(saved, "private"));
    assert_null(strstr(saved, TEST_KEY));

    EXPECT(box, 2, "ask Third --conversation c.json", "{}");
    assert_string_equal(file_text(box, "c.json"), saved);
    expect_exit(box, 0,
                "tenon request " TICKET " --route gemini --model m --prompt Third --conversation c.json");
    expect_mention(box->out, "{\"role\":\"model\",\"parts\":[{\"text\":\"{\\\"title");

    put_file(box, "notes.json", "{\"mine\": 1}");
    assert_int_equal(EXPECT(box, 2, "ask Hi --conversation notes.json", ANSWER(box))->request_count, 0);
    expect_mention(box->err, "notes.json: not a conversation");
    assert_string_equal(file_text(box, "notes.json"), "{\"mine\": 1}");
}

#define HOME "--tools \"$TOP/examples/assistant/home.yaml\""
#define WITH_TOOL(script) \
    "printf '%s\\n' '#!/bin/sh' '" script "' > tool && chmod +x tool && ask Hi " HOME " --run ./tool"
#define ALARM(box) CALLS(&(box)->arena, ROUTE, {"a", "set_alarm", "{'hour':6,'minute':null}"})

static void a_request_declares_the_tools_of_a_list(void **state)
{
    struct sandbox *box = *state;
    const char *request = "tenon request " TICKET " --route anthropic --model claude-opus-5 --prompt Hi";

    expect_exit(box, 0, arena_printf(&box->arena, "%s " HOME " --tool-choice lock_door", request));
    expect_mention(box->out,
                   "{\"name\":\"dim_lamp\",\"description\":\"Dim the lamp in a room.\",\"strict\":true");
    expect_mention(box->out, "\"tool_choice\":{\"type\":\"tool\",\"name\":\"lock_door\"}");
    put_file(
        box, "tree.json",
        spelled(&box->arena,
                "[{'name':'plant','input_schema':{'type':'object','properties':{'sprig':{'$ref':'#'}}}}]"));
    expect_exit(box, 0, arena_printf(&box->arena, "%s --tools tree.json", request));
    expect_mention(box->out, "{\"name\":\"plant\",");
    expect_exit(box, 2, arena_printf(&box->arena, "%s --tools " TICKET, request));
    expect_mention(box->err, "no list of tools");
}

static void a_program_runs_the_valid_calls(void **state)
{
    struct sandbox *box = *state;
    const char *calls = CALLS(&box->arena, ROUTE, {"a", "set_alarm", "{'hour':6,'minute':null}"},
                              {"b", "set_alarm", "{'hour':60,'minute':0}"}, {"c", "x; touch hacked", "{}"});
    const struct server *server =
        EXPECT(box, 0, WITH_TOOL("echo $# $1 >> ran; cat >> ran; echo set") " --log log", calls, ANSWER(box));

    expect_mention(box->out, "Leak");
    expect_mention(file_text(box, "ran"), "1 set_alarm\n{\"hour\":6");
    assert_null(strstr(file_text(box, "ran"), "null"));
    expect_exit(box, 0, "wc -l < ran | tr -d ' '; grep -c '\"tool\":\"set_alarm\"' log");
    assert_string_equal(box->out, "2\n2\n");
    expect_mention(server->requests[1], "\"tool_call_id\":\"a\",\"content\":\"set\"");
    expect_mention(server->requests[1], "out_of_range");
}

static void the_model_is_told_how_a_program_failed(void **state)
{
    static const char *const failures[][2] = {
        {WITH_TOOL("echo No clock; exit 3"), "Error: No clock\""},
        {WITH_TOOL("exit 3"), "exit status 3"},
        {WITH_TOOL("kill -9 $$"), "signal 9"},
        {WITH_TOOL("head -c 3 /dev/zero"), "is not text"},
        {WITH_TOOL("exec yes") " --tool-bytes 100000", "too large"},
    };
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(failures); i++)
        expect_mention(EXPECT(box, 0, failures[i][0], ALARM(box), ANSWER(box))->requests[1], failures[i][1]);
}

static void the_loop_ends_within_its_budgets(void **state)
{
    struct sandbox *box = *state;

    assert_int_equal(EXPECT(box, 2, WITH_TOOL("echo set") " --turns 2", ALARM(box))->request_count, 3);
    expect_mention(box->err, "raise --turns");
    assert_int_equal(
        EXPECT(box, 2, WITH_TOOL("exec sleep 600") " --timeout 1 --conversation c.json", ALARM(box))
            ->request_count,
        1);
    expect_mention(box->err, "deadline");
    expect_mention(file_text(box, "c.json"), "stopped before it had finished");
    assert_int_equal(EXPECT(box, 2, WITH_TOOL("kill -INT $PPID; exec sleep 600"), ALARM(box))->request_count,
                     1);
    expect_mention(box->err, "cancelled");
}

static void tools_need_a_program_that_can_run(void **state)
{
    struct sandbox *box = *state;

    assert_int_equal(EXPECT(box, 2, "ask Hi " HOME, ANSWER(box))->request_count, 0);
    expect_mention(box->err, "--tools and --run go together");
    assert_int_equal(EXPECT(box, 2, "ask Hi " HOME " --run ./gone", ALARM(box), ANSWER(box))->request_count,
                     0);
    expect_mention(box->err, "cannot run './gone'");
}

static void the_assistant_runs_its_tools_and_reports(void **state)
{
    struct sandbox *box = *state;
    const struct server *server =
        EXPECT(box, 0, "\"$TENON_BUILD/examples/assistant/main\" $URL openai-chat m Wake Lock", ALARM(box),
               CALLS(&box->arena, ROUTE, {"b", "lock_door", "{'door':'back'}"},
                     {"c", "dim_lamp", "{'room':'hall','percent':5}"}, {"d", "read_temperature", "{}"}),
               completion(&box->arena, "{'all_done':false,'summary':'The door is open.'}"));

    assert_string_equal(box->out, "set_alarm: the alarm rings at 06:00\ndim_lamp: the hall is at 5%\n"
                                  "read_temperature: it is 19 degrees\nnot done: The door is open.\n");
    expect_mention(server->requests[2], "cannot be locked");
}

static void the_event_loop_retries_and_repairs(void **state)
{
    struct sandbox *box = *state;
    const struct server *server = EXPECT(
        box, 0, "\"$TENON_BUILD/examples/event_loop/main\" $URL openai-chat m a b c | sort",
        "{\"error\":{\"code\":429,\"details\":[{\"retryDelay\":\"0.01s\"}]}}",
        completion(&box->arena, "{'feeling':'odd'}"), completion(&box->arena, "{'feeling':'pleased'}"));

    assert_string_equal(box->out, "a: pleased\nb: pleased\nc: pleased\n");
    assert_int_equal(server->request_count, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_request_takes_attachments_and_a_temperature),
        SANDBOX_TEST(the_log_is_no_other_file_of_the_command),
        SANDBOX_TEST(a_conversation_is_kept_in_a_private_file),
        SANDBOX_TEST(a_request_declares_the_tools_of_a_list),
        SANDBOX_TEST(a_program_runs_the_valid_calls),
        SANDBOX_TEST(the_model_is_told_how_a_program_failed),
        SANDBOX_TEST(the_loop_ends_within_its_budgets),
        SANDBOX_TEST(tools_need_a_program_that_can_run),
        SANDBOX_TEST(the_assistant_runs_its_tools_and_reports),
        SANDBOX_TEST(the_event_loop_retries_and_repairs),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
