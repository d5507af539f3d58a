#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/client/server.h"
#include "ticket.h"

#define SOON "retry-after-ms: 1\r\n"
#define BEGUN                                                                                                \
    "data: "                                                                                                 \
    "{'choices':[{'delta':{'content':'{~'title~':~'Leak~',~'hours~':2,~'tags~':[]}'},'finish_reason':'stop'" \
    "}]}\n\n"

struct trial {
    struct server *server;
    struct tenon_client client;
    struct ticket ticket;
};

static struct trial *start(struct arena *arena, struct reply first)
{
    struct trial *trial = NEW(arena, struct trial);

    first.body = first.body ? spelled(arena, first.body) : NULL;
    trial->server = start_server(arena, (struct reply[]){first, {.body = completion(arena, GOOD_TICKET)}}, 2);
    aim_client(&trial->client, trial->server);
    return trial;
}

/* Asks, and expects the status after so many requests, with that in the error. */
static void expect(struct trial *trial, enum tenon_status status, size_t requests, const char *error)
{
    memset(&trial->ticket, 1, sizeof trial->ticket);

    enum tenon_status found = ticket_ask(&trial->client, TENON_ROUTE_LLAMA_CPP, "m", "Hi", &trial->ticket);

    stop_server(trial->server);
    expect_mention(trial->client.error.message, error);
    assert_int_equal(found, status);
    assert_int_equal(trial->server->request_count, requests);
    assert_int_equal(trial->ticket.hours, status == TENON_ACCEPTED ? 2 : 0);
    assert_int_equal(trial->client.attempt_count, 1);
    assert_null(strstr(trial->client.error.message, "sk-test"));
    assert_null(strstr(trial->client.attempts[0].generation->record.json.data, "sk-test"));
    tenon_client_free(&trial->client);
}

static void one_client_asks_again_and_again(void **state)
{
    struct trial *trial =
        start(*state, (struct reply){.body = "{}", .status = 400, .headers = "X-Request-Id:  r-7\r\n"});
    struct tenon_client *client = &trial->client;

    assert_int_equal(ticket_ask(client, TENON_ROUTE_LLAMA_CPP, "m", "Hi", &trial->ticket),
                     TENON_PROVIDER_ERROR);
    assert_string_equal(client->attempts[0].generation->envelope.provider_request_id, "r-7");
    assert_int_equal(client->attempts[0].generation->envelope.provider_status.http_status, 400);
    assert_int_equal(ticket_ask(client, TENON_ROUTE_LLAMA_CPP, "m", "Hi", &trial->ticket), TENON_ACCEPTED);
    assert_int_equal(ticket_ask(client, TENON_ROUTE_LLAMA_CPP, "m", trial->ticket.title.data, &trial->ticket),
                     TENON_ACCEPTED);
    expect_mention(trial->server->requests[2], "\"content\":\"Leak\"");
    expect_mention(trial->server->requests[2], "POST /v1/chat/completions HTTP/1.1\r\n");
    expect_mention(trial->server->requests[2], "\r\nauthorization: Bearer " TEST_KEY "\r\n");
    expect(trial, TENON_ACCEPTED, 4, "");
}

static void passing_failures_are_tried_again(void **state)
{
    static const struct reply failures[] = {
        {"{}", 429, "Retry-After: 0.001\r\n", END_WHOLE},
        {"{}", 429, SOON "retry-after: 999\r\n", END_WHOLE},
        {"{'error':{'details':[{'retryDelay':'0.001s'}]}}", 429, NULL, END_WHOLE},
        {"", 408, SOON, END_WHOLE},
        {"<html>", 500, SOON, END_WHOLE},
        {"{}", 529, SOON, END_WHOLE},
        {"{}", 400, SOON "x-should-retry: true\r\n", END_WHOLE},
        {"{", 200, SOON, END_DROPPED},
        {NULL, 0, NULL, END_DROPPED},
    };

    for (size_t i = 0; i < COUNT_OF(failures); i++)
        expect(start(*state, failures[i]), TENON_ACCEPTED, 2, "");
}

static void lasting_failures_are_not(void **state)
{
    static const struct {
        struct reply reply;
        const char *error;
    } failures[] = {
        {{"{'error':{'message':'Bad schema','type':'invalid'}}", 400, SOON, END_WHOLE},
         "HTTP 400: Bad schema (invalid)"},
        {{"{'error':{'message':'Wrong key " TEST_KEY ", or sk-test-0123456789...'}}", 401, NULL, END_WHOLE},
         "Wrong key ****"},
        {{"{'error':{'message':'Pay','code':'insufficient_quota'}}", 429, SOON, END_WHOLE},
         "insufficient_quota"},
        {{"{'message':'No'}", 403, "x-amzn-errortype: AccessDenied:http://x\r\n", END_WHOLE},
         "No (AccessDenied)"},
        {{"", 500, SOON "x-should-retry: false\r\n", END_WHOLE}, "HTTP 500"},
        {{"{}", 429, "retry-after: 121\r\n", END_WHOLE}, "HTTP 429"},
        {{"{}", 429, "retry-after: 61\r\n", END_WHOLE}, "HTTP 429"}, /* past the deadline */
        {{"{}", 429, "retry-after: 99999999999999999999999999\r\n", END_WHOLE}, "HTTP 429"},
        {{"{'error':{'details':[{'retryDelay':'600s'}]}}", 429, NULL, END_WHOLE}, "HTTP 429"},
        {{"", 200, NULL, END_WHOLE}, "empty"},
    };

    for (size_t i = 0; i < COUNT_OF(failures); i++)
        expect(start(*state, failures[i].reply), TENON_PROVIDER_ERROR, 1, failures[i].error);

    /* A fixed date would either pass one day, or not fit a 32-bit time_t. */
    time_t tomorrow = time(NULL) + 86400;
    char header[64];

    strftime(header, sizeof header, "retry-after: %a, %d %b %Y %H:%M:%S GMT\r\n", gmtime(&tomorrow));
    expect(start(*state, (struct reply){"{}", 503, header, END_WHOLE}), TENON_PROVIDER_ERROR, 1, "HTTP 503");
}

static void a_failure_inside_a_200_counts_as_its_status(void **state)
{
    static const struct {
        enum tenon_route route;
        bool stream, passes;
        const char *body;
    } failures[] = {
        {TENON_ROUTE_OPENAI_CHAT, false, true, "{'error':{'code':429}}"},
        {TENON_ROUTE_OPENAI_CHAT, false, true,
         "{'choices':[{'error':{'code':'502'},'finish_reason':'error'}]}"},
        {TENON_ROUTE_OPENAI_CHAT, true, true, BEGUN "data: {'error':{'code':503}}\n\ndata: [DONE]\n\n"},
        {TENON_ROUTE_OPENAI_CHAT, false, false, "{'error':{'code':400,'type':'server_error'}}"},
        {TENON_ROUTE_OPENAI_CHAT, false, false, "{'error':{'code':429,'type':'insufficient_quota'}}"},
        {TENON_ROUTE_OPENAI_CHAT, false, false, "{'error':{'code':1113}}"},
        {TENON_ROUTE_OPENAI_RESPONSES, true, true,
         "data: {'type':'response.failed','response':{'error':{'code':'server_error'}}}\n\n"},
        {TENON_ROUTE_ANTHROPIC, true, true, "event: error\ndata: {'error':{'type':'overloaded_error'}}\n\n"},
        {TENON_ROUTE_ANTHROPIC, true, false,
         "event: error\ndata: {'error':{'type':'invalid_request_error'}}\n\n"},
        {TENON_ROUTE_ANTHROPIC, false, true, "{'stop_reason':'schema_enforcement_failed'}"},
        {TENON_ROUTE_ANTHROPIC, true, true,
         "data: {'type':'message_delta','delta':{'stop_reason':'schema_enforcement_failed'}}\n\n"
         "data: {'type':'message_stop'}\n\n"},
        {TENON_ROUTE_ANTHROPIC, false, false, "{'stop_reason':'unheard_of'}"},
        {TENON_ROUTE_GEMINI, true, true, "data: {}\n\n{'error':{'code':503,'status':'UNAVAILABLE'}}"},
        {TENON_ROUTE_BEDROCK, true, true, "{'throttlingException':{'message':'Slow'}}\n"},
        {TENON_ROUTE_BEDROCK, true, false, "{'validationException':{'message':'Bad'}}\n"},
    };

    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        struct reply reply = {.body = spelled(*state, failures[i].body), .headers = SOON};
        struct server *server = start_server(*state, &reply, 1);
        struct tenon_client client;
        struct ticket ticket;

        aim_client(&client, server);
        client.request.stream = failures[i].stream;
        assert_int_equal(ticket_ask(&client, failures[i].route, "claude-opus-5", "Hi", &ticket),
                         TENON_PROVIDER_ERROR);
        stop_server(server);
        if (server->request_count != (failures[i].passes ? 3 : 1))
            fail_msg("%zu requests for %s", (size_t)server->request_count, reply.body);
        tenon_client_free(&client);
    }
}

static void retries_wait_and_run_out(void **state)
{
    struct server *server =
        start_server(*state, &(struct reply){"{}", 429, "retry-after-ms: 40\r\n", END_WHOLE}, 1);
    struct tenon_client client;
    struct ticket ticket;

    aim_client(&client, server);
    assert_int_equal(ticket_ask(&client, TENON_ROUTE_VLLM, "m", "Hi", &ticket), TENON_PROVIDER_ERROR);
    stop_server(server);
    assert_int_equal(server->request_count, 3);
    assert_int_equal(client.attempts[0].retries, 2);
    assert_true(client.attempts[0].call_ns >= UINT64_C(80000000));
    tenon_client_free(&client);
}

static void a_redirect_is_not_followed(void **state)
{
    struct server *elsewhere = start_server(*state, &(struct reply){.body = "{}"}, 1);
    const char *location = arena_printf(*state, "Location: %s/\r\n", elsewhere->url);

    expect(start(*state, (struct reply){"", 307, location, END_WHOLE}), TENON_PROVIDER_ERROR, 1,
           "redirects are not followed");
    stop_server(elsewhere);
    assert_int_equal(elsewhere->request_count, 0);
}

static void loopback_takes_no_proxy(void **state)
{
    struct server *proxy = start_server(*state, &(struct reply){.body = "{}"}, 1);

    setenv("http_proxy", proxy->url, 1);
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    expect(start(*state, (struct reply){"{}", 500, SOON, END_WHOLE}), TENON_ACCEPTED, 2, "");
    unsetenv("http_proxy");
    stop_server(proxy);
    assert_int_equal(proxy->request_count, 0);
}

static void a_stall_meets_the_deadline(void **state)
{
    struct trial *trial = start(*state, (struct reply){.ending = END_STALLED});

    trial->client.timeout_ms = 400;
    expect(trial, TENON_PROVIDER_ERROR, 1, "deadline of 400 ms");
}

static void a_stream_must_reach_its_end_mark(void **state)
{
    static const struct reply replies[] = {{.body = BEGUN, .ending = END_DROPPED},
                                           {.body = BEGUN "data: [DONE]\n\n", .ending = END_DROPPED},
                                           {.body = BEGUN "data: [DONE]\n\n", .ending = END_STALLED}};

    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        struct trial *trial = start(*state, replies[i]);

        trial->client.request.stream = true;
        expect(trial, i == 0 ? TENON_PROVIDER_ERROR : TENON_ACCEPTED, 1, i == 0 ? "connection_failed" : "");
    }
}

static void an_endless_body_is_cut(void **state)
{
    const char *filler = arena_printf(*state, ": %4000s\n", "");

    for (int round = 0; round < 3; round++) {
        struct trial *trial = start(*state, (struct reply){filler, round == 2 ? 400 : 200, NULL, END_NEVER});

        trial->client.request.stream = round == 1;
        trial->client.max_response_bytes = 100000;
        expect(trial, TENON_PROVIDER_ERROR, 1, round == 2 ? "HTTP 400" : "limit of 100000 bytes");
    }
}

static bool until_asked(const struct tenon_progress *progress, void *server)
{
    return progress->attempt == 1 && ((struct server *)server)->request_count == 0;
}

static void a_call_or_a_pause_can_be_cancelled(void **state)
{
    static const struct reply replies[] = {{.ending = END_STALLED},
                                           {"{}", 429, "retry-after: 50\r\n", END_WHOLE}};

    for (size_t i = 0; i < COUNT_OF(replies); i++) {
        struct trial *trial = start(*state, replies[i]);

        trial->client.watch = until_asked;
        trial->client.watch_context = trial->server;
        expect(trial, TENON_CANCELLED, 1, "cancelled");
    }
}

static void other_endings_are_told_apart(void **state)
{
    expect(
        start(*state,
              (struct reply){.body = "{'choices':[{'message':{'refusal':'No.'},'finish_reason':'stop'}]}"}),
        TENON_REFUSED, 1, "No.");
    expect(start(*state, (struct reply){.body = "{'choices':[{'finish_reason':'tool_calls'}]}"}),
           TENON_NO_OUTPUT, 1, "tool_calls");
    expect(start(*state, (struct reply){.body = "{'choices':[{'finish_reason':'length'}]}"}), TENON_REJECTED,
           1, "incomplete_generation");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(one_client_asks_again_and_again), ARENA_TEST(passing_failures_are_tried_again),
        ARENA_TEST(lasting_failures_are_not),        ARENA_TEST(retries_wait_and_run_out),
        ARENA_TEST(a_redirect_is_not_followed),      ARENA_TEST(loopback_takes_no_proxy),
        ARENA_TEST(a_stall_meets_the_deadline),      ARENA_TEST(a_stream_must_reach_its_end_mark),
        ARENA_TEST(an_endless_body_is_cut),          ARENA_TEST(a_call_or_a_pause_can_be_cancelled),
        ARENA_TEST(other_endings_are_told_apart),    ARENA_TEST(a_failure_inside_a_200_counts_as_its_status),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
