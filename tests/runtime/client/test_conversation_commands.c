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
        SANDBOX_TEST(a_conversation_is_kept_in_a_private_file),
        SANDBOX_TEST(the_event_loop_retries_and_repairs),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
