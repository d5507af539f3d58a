#include <jansson.h>
#include <string.h>

#include "cli/sketch.h"
#include "runtime/client/events.h"
#include "runtime/client/server.h"

#define DEFINITION "\"$TOP/tests/runtime/client/ticket.yaml\""
#define TICKET "{\"title\":\"Leak\",\"hours\":2,\"tags\":[\"roof\"]}"
#define NO_HOURS "{\"title\":\"Leak\",\"hours\":0,\"tags\":["

static struct reply unended(struct sandbox *box, const char *answer)
{
    struct events events = begin_events(&box->arena, TENON_ROUTE_VLLM);

    add_text_events(&events, answer, strlen(answer));
    return (struct reply){.body = body_of(&events), .ending = END_STALLED};
}

static struct reply whole(struct sandbox *box, const char *answer)
{
    return (struct reply){.body = answer_stream(&box->arena, TENON_ROUTE_VLLM, answer, 4)};
}

static const char *ask_command(struct sandbox *box, const struct server *server, const char *options)
{
    return arena_printf(
        &box->arena, "VLLM_API_KEY=" TEST_KEY " tenon ask " DEFINITION " --route vllm --model m --url %s %s",
        server->url, options);
}

/* The record that is this member of the log's first line. */
static void extract_record(struct sandbox *box, const char *member)
{
    json_t *line = json_loads(file_text(box, "log"), JSON_DISABLE_EOF_CHECK, NULL);

    assert_int_equal(json_dump_file(json_object_get(line, member),
                                    arena_printf(&box->arena, "%s/%s.json", box->folder, member),
                                    JSON_COMPACT),
                     0);
    json_decref(line);
}

static void a_stop_is_logged_replayed_and_counted(void **state)
{
    struct sandbox *box = *state;
    struct server *server =
        start_server(&box->arena, (struct reply[]){unended(box, NO_HOURS), whole(box, TICKET)}, 2);

    expect_exit(box, 0, ask_command(box, server, "Hi --stop-early --log log"));
    stop_server(server);
    assert_string_equal(box->out, TICKET "\n");
    assert_string_equal(box->err, "");
    extract_record(box, "contract");
    extract_record(box, "generation");
    extract_record(box, "receipt");
    expect_mention(file_text(box, "receipt.json"), "\"code\":\"out_of_range\"");
    expect_exit(box, 0,
                "tenon verify " DEFINITION
                " --contract contract.json --generation generation.json --receipt receipt.json");
    expect_exit(box, 0, "tenon stats log");
    expect_mention(box->out, "1 stopped early");
    expect_exit(box, 0, "tenon stats log --json | tr -d ' \\n'");
    expect_mention(box->out, "\"stopped_early\":{\"count\":1,");
}

static void a_last_stop_is_a_rejection(void **state)
{
    struct sandbox *box = *state;
    struct server *server = start_server(&box->arena, (struct reply[]){unended(box, NO_HOURS)}, 1);

    expect_exit(box, 1, ask_command(box, server, "Hi --stop-early --repairs 0"));
    assert_string_equal(box->out, "");
    expect_mention(box->err, "it was stopped there");
    put_file(box, "lines", "{\"id\":\"a\",\"prompt\":\"Hi\"}\n");
    expect_exit(box, 1, ask_command(box, server, "--lines lines --stop-early --repairs 0"));
    expect_mention(box->out, "\"outcome\":\"rejected\"");
    stop_server(server);
}

static void a_terminal_shows_the_answer_as_text_and_then_erases_it(void **state)
{
    struct sandbox *box = *state;
    struct reply reply = unended(box, "{\"hours\":2,\"title\":\"\xC2\x9B"
                                      "2J\\u001b sk-test-01");
    struct server *server = start_server(&box->arena, &reply, 1);

    expect_on_terminal(box, 2, ask_command(box, server, "Hi --stream --timeout 1 > out"));
    stop_server(server);
    expect_mention(box->out,
                   "{\r\n  \"hours\": 2,\r\n  \"title\": \"\\u009b2J\\u001b \r\nwaiting for the answer");
    expect_mention(box->out, "bytes\r\033[3A \033[J");
    assert_null(strstr(box->out, "sk-"));
    assert_string_equal(file_text(box, "out"), "");
}

static void a_sketch_keeps_to_its_window(void **state)
{
    struct sandbox *box = *state;
    struct sketch sketch;

    start_sketch(&sketch, &box->arena);
    assert_string_equal(sketch_rows(&sketch, 80, 9), "");
    text_add(&sketch.json, " {\"a\" : [ ],\n\"b\":[{\"c\":\"\\\",{\"}],\"d\":\"\xE6\x97\xA5\xE6\x9C\xAC");
    assert_string_equal(sketch_rows(&sketch, 80, 9),
                        "{\n  \"a\": [],\n  \"b\": [\n    {\n      \"c\": \"\\\",{\"\n    }\n  ],\n  \"d\": "
                        "\"\xE6\x97\xA5\xE6\x9C\xAC\n");
    assert_string_equal(sketch_rows(&sketch, 11, 3), "  ],\n  \"d\": \"\xE6\x97\xA5\n\xE6\x9C\xAC\n");
    assert_string_equal(sketch_rows(&sketch, 80, 0), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_stop_is_logged_replayed_and_counted),
        SANDBOX_TEST(a_last_stop_is_a_rejection),
        SANDBOX_TEST(a_terminal_shows_the_answer_as_text_and_then_erases_it),
        SANDBOX_TEST(a_sketch_keeps_to_its_window),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
