#include <string.h>

#include "runtime/client/events.h"
#include "runtime/client/server.h"

#define TICKET "{\"title\":\"Leak\",\"hours\":2,\"tags\":[\"roof\"]}"
#define UP_TO_THE_STOP "{\"title\":\"Leak\",\"hours\":0,"
#define NO_HOURS UP_TO_THE_STOP "\"tags\":[\"roof\"]}"
#define LONG_TAG "{\"title\":\"Leak\",\"hours\":2,\"tags\":[\"much too long\"]}"

/* The server never ends it, so only a client that hangs up gets any further. */
static struct reply unended(struct arena *arena, enum tenon_route route, const char *answer,
                            size_t piece_size)
{
    struct events events = begin_events(arena, route);

    add_answer_events(&events, answer, piece_size);
    return (struct reply){.body = body_of(&events), .ending = END_STALLED};
}

static struct reply whole(struct arena *arena, enum tenon_route route, const char *answer)
{
    return (struct reply){.body = answer_stream(arena, route, answer, 5)};
}

struct trial {
    struct tenon_client client;
    struct server *server;
    struct ticket ticket;
};

static struct trial *open_trial(struct arena *arena, const struct reply *script, size_t count)
{
    struct trial *trial = NEW(arena, struct trial);

    trial->server = start_server(arena, script, count);
    aim_client(&trial->client, trial->server);
    trial->client.stop_early = true;
    trial->client.max_repairs = (unsigned)count - 1;
    return trial;
}

static enum tenon_status ask(struct trial *trial, enum tenon_route route)
{
    enum tenon_status status = ticket_ask(&trial->client, route, model_for(route), "Hi", &trial->ticket);

    stop_server(trial->server);
    return status;
}

static void expect_stop(const struct tenon_attempt *attempt, const char *payload, const char *path)
{
    assert_int_equal(attempt->generation->envelope.finish_reason, TENON_FINISH_STOPPED_EARLY);
    assert_string_equal(attempt->generation->envelope.payload.data, payload);
    assert_int_equal(attempt->receipt.outcome, TENON_REJECTED);
    assert_int_equal(attempt->receipt.violation_count, 1);
    assert_string_equal(attempt->receipt.violations[0].path, path);
}

static void every_route_hangs_up_and_tells_the_next_attempt(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        if (route == TENON_ROUTE_VERTEX) /* it takes its project from the environment */
            continue;

        struct reply script[] = {unended(*state, route, NO_HOURS, route), whole(*state, route, TICKET)};
        struct trial *trial = open_trial(*state, script, COUNT_OF(script));

        assert_int_equal(ask(trial, route), TENON_ACCEPTED);
        expect_stop(&trial->client.attempts[0], UP_TO_THE_STOP, "/hours");
        expect_mention(trial->server->requests[1], "stopped at its first violation");
        expect_mention(trial->server->requests[1], "out_of_range");
        assert_int_equal(trial->ticket.tags.count, 1);
        tenon_client_free(&trial->client);
    }
}

static void repair_goes_on_while_the_violation_changes(void **state)
{
    enum tenon_route route = TENON_ROUTE_VLLM;
    struct reply script[] = {unended(*state, route, NO_HOURS, 3), unended(*state, route, LONG_TAG, 3),
                             unended(*state, route, LONG_TAG, 7), whole(*state, route, TICKET)};
    struct trial *trial = open_trial(*state, script, COUNT_OF(script));

    assert_int_equal(ask(trial, route), TENON_REJECTED);
    assert_int_equal(trial->client.repair_stop, TENON_REPAIR_REPEATED);
    assert_int_equal(trial->client.attempt_count, 3);
    assert_string_equal(trial->client.attempts[1].generation->record.json.data,
                        trial->client.attempts[2].generation->record.json.data);
    tenon_client_free(&trial->client);
}

static void a_reply_that_will_be_merged_is_not_stopped(void **state)
{
    enum tenon_route route = TENON_ROUTE_VLLM;
    struct reply script[] = {{.body = completion(*state, "{'title':'Leak','hours':0,'tags':['roof']}")},
                             whole(*state, route, LONG_TAG)};
    struct trial *trial = open_trial(*state, script, COUNT_OF(script));

    assert_int_equal(ask(trial, route), TENON_ACCEPTED);
    assert_string_equal(trial->ticket.tags.items[0].data, "roof");
    tenon_client_free(&trial->client);
}

static void reasoning_and_a_fence_are_taken_off_as_ever(void **state)
{
    struct tenon_terms terms = {.allow_loose_decoding = true, .strip_markdown_fence = true};
    struct tenon_contract *contract = tenon_bind(&ticket_protocol, &terms, NULL);
    struct reply reply = unended(*state, TENON_ROUTE_OLLAMA, "<think>Hm</think> ```json\n" NO_HOURS, 2);
    struct trial *trial = open_trial(*state, &reply, 1);

    trial->client.contract = contract;
    trial->client.request.method = TENON_METHOD_PROMPT;
    assert_int_equal(ask(trial, TENON_ROUTE_OLLAMA), TENON_REJECTED);
    expect_stop(trial->client.attempts, "```json\n" UP_TO_THE_STOP, "/hours");
    assert_true(trial->client.attempts[0].generation->envelope.reasoning_stripped);
    assert_true(trial->client.attempts[0].receipt.fence_stripped);
    tenon_client_free(&trial->client);
    tenon_contract_free(contract);
}

static void a_stop_without_a_violation_is_never_accepted(void **state)
{
    struct reply reply = whole(*state, TENON_ROUTE_VLLM, TICKET);
    struct trial *trial = open_trial(*state, &reply, 1);

    assert_int_equal(ask(trial, TENON_ROUTE_VLLM), TENON_ACCEPTED);

    const struct tenon_attempt *attempt = trial->client.attempts;
    struct tenon_envelope envelope = attempt->generation->envelope;

    envelope.finish_reason = TENON_FINISH_STOPPED_EARLY;

    struct tenon_generation *generation = tenon_generation_new(&envelope, NULL);
    struct tenon_verdict *verdict =
        tenon_verdict_new(&ticket_protocol, attempt->receipt.contract, generation, NULL, NULL);

    assert_int_equal(verdict->receipt.outcome, TENON_REJECTED);
    assert_string_equal(verdict->receipt.violations[0].code, "incomplete_generation");
    tenon_verdict_free(verdict);
    tenon_generation_free(generation);
    tenon_client_free(&trial->client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_route_hangs_up_and_tells_the_next_attempt),
        ARENA_TEST(repair_goes_on_while_the_violation_changes),
        ARENA_TEST(a_reply_that_will_be_merged_is_not_stopped),
        ARENA_TEST(reasoning_and_a_fence_are_taken_off_as_ever),
        ARENA_TEST(a_stop_without_a_violation_is_never_accepted),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
