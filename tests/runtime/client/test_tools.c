/* The tool loop on every route, against a scripted server. */
#include <string.h>

#include "provider.h"
#include "runtime/client/script.h"
#include "runtime/client/server.h"
#include "support/texts.h"
#include "tenon/tenon_log_line.h"

struct trial {
    struct arena *arena;
    enum tenon_route route;
    struct server *server;
    struct tenon_client client;
    struct tenon_chat *chat;
    struct ticket ticket;
    size_t calls_run;
    bool lamp_is_broken;
};

/* The responses end with NULL. The server repeats the last. */
static struct trial *start(struct arena *arena, enum tenon_route route, const char *const *responses)
{
    struct trial *trial = NEW(arena, struct trial);
    struct reply script[MOST_REQUESTS];
    size_t count = 0;

    for (; responses[count]; count++)
        script[count] = (struct reply){.body = responses[count]};
    *trial = (struct trial){arena, route, .server = start_server(arena, script, count)};
    aim_client(&trial->client, trial->server);
    trial->chat = tenon_chat_new(&trial->client, route, model_for(route));
    tenon_chat_offer(trial->chat, &house_tools);
    tenon_chat_say(trial->chat, "Dim the hall");
    return trial;
}
#define START(arena, route, ...) start(arena, route, (const char *[]){__VA_ARGS__, NULL})
#define ANSWER(arena, route) response_with_answer(arena, route, GOOD_TICKET)

static void run_call(struct trial *trial, const struct house_call *call)
{
    trial->calls_run++;
    if (call->tag == HOUSE_READ_CLOCK)
        tenon_chat_answer(trial->chat, call->id, "six");
    else if (trial->lamp_is_broken)
        tenon_chat_fail(trial->chat, call->id, "no bulb");
    else
        tenon_chat_answer(trial->chat, call->id,
                          arena_printf(trial->arena, "at %d", (int)call->as.dim.percent));
}

/* Runs the loop. Where a format shuts out calls, an answer takes one more request than is given here. */
static void expect_end(struct trial *trial, enum tenon_status expected, size_t calls_run, size_t requests)
{
    enum tenon_status status;
    struct house_call call = {0};

    while ((status = tenon_chat_next(&ticket_protocol, trial->chat, &trial->ticket)) == TENON_CALLED)
        while (house_take_call(trial->chat, &call))
            run_call(trial, &call);
    if (status != expected)
        fail_msg("%s: %s: %s", tenon_route_name(trial->route), tenon_status_name(status),
                 trial->client.error.message);
    assert_int_equal(trial->ticket.hours, status == TENON_ACCEPTED ? 2 : 0);
    assert_int_equal(trial->calls_run, calls_run);
    assert_int_equal(trial->server->request_count,
                     requests + (status == TENON_ACCEPTED && shuts_out_calls(trial->route)));
}

static void expect_sent(const struct trial *trial, size_t request, const char *text)
{
    expect_mention(trial->server->requests[request], spelled(trial->arena, text));
}

static void finish(struct trial *trial)
{
    stop_server(trial->server);
    tenon_chat_free(trial->chat);
    tenon_client_free(&trial->client);
}

/* The results of the calls a and b, and of the call a if it fails. */
static const char *results_on(enum tenon_route route, bool failed)
{
    switch (tenon_provider_of(route, NULL)->wording->style) {
    case TENON_STYLE_CHAT:
        return failed ? "'content':'Error: no bulb'"
                      : "{'role':'tool','tool_call_id':'a','content':'at "
                        "30'},{'role':'tool','tool_call_id':'b','content':'six'}]";
    case TENON_STYLE_RESPONSES:
        return failed ? "'output':'Error: no bulb'"
                      : "{'type':'function_call_output','call_id':'a','output':'at "
                        "30'},{'type':'function_call_output','call_id':'b','output':'six'}]";
    case TENON_STYLE_ANTHROPIC:
        return failed
                   ? "'content':'no bulb','is_error':true"
                   : "{'role':'user','content':[{'type':'tool_result','tool_use_id':'a','content':'at 30'},"
                     "{'type':'tool_result','tool_use_id':'b','content':'six'}]}]";
    case TENON_STYLE_GOOGLE:
        return failed ? "'response':{'error':'no bulb'}"
                      : "{'role':'user','parts':[{'functionResponse':{'name':'home_dim','response':{'output':"
                        "'at 30'},'id':'a'}},"
                        "{'functionResponse':{'name':'read_clock','response':{'output':'six'},'id':'b'}}]}]";
    case TENON_STYLE_BEDROCK:
        return failed ? "no bulb'}],'status':'error'"
                      : "{'role':'user','content':[{'toolResult':{'toolUseId':'a','content':[{'text':'at "
                        "30'}]}},"
                        "{'toolResult':{'toolUseId':'b','content':[{'text':'six'}]}}]}]";
    default:
        return failed ? "'content':'Error: no bulb'"
                      : "{'role':'tool','tool_name':'home_dim','content':'at 30','tool_call_id':'a'},"
                        "{'role':'tool','tool_name':'read_clock','content':'six','tool_call_id':'b'}]";
    }
}

static void parallel_calls_get_their_results_in_order(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial =
            START(*state, route, CALLS(*state, route, {"a", "home_dim", DIM_HALL}, {"b", "read_clock", "{}"}),
                  ANSWER(*state, route));
        struct house_call first = {0}, second = {0};

        assert_int_equal(tenon_chat_next(&ticket_protocol, trial->chat, &trial->ticket), TENON_CALLED);
        assert_true(house_take_call(trial->chat, &first) && house_take_call(trial->chat, &second));
        assert_int_equal(first.as.dim.room.name, lamp_room_name_from_text("hall"));
        run_call(trial, &second);
        run_call(trial, &first);
        expect_end(trial, TENON_ACCEPTED, 2, 2);
        expect_sent(trial, 0, "Dims a lamp.");
        expect_sent(trial, 1, SIGNATURE);
        expect_sent(trial, 1, results_on(route, false));
        finish(trial);
    }
}

static void a_format_that_shuts_out_calls_comes_last_and_alone(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        if (!shuts_out_calls(route))
            continue;

        /* What came without the format is no answer, however good it looks. */
        struct trial *trial =
            START(*state, route, response_with_answer(*state, route, "{'title':'Loose','hours':9,'tags':[]}"),
                  ANSWER(*state, route));

        expect_end(trial, TENON_ACCEPTED, 0, 1);
        assert_null(strstr(trial->server->requests[0], "hours"));
        assert_null(strstr(trial->server->requests[1], "\"tools\""));
        expect_sent(trial, 1, "'hours':{");
        expect_sent(trial, 1, "Loose");
        finish(trial);
    }
}

static void an_invalid_call_is_sent_back_and_corrected(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial = START(*state, route, CALLS(*state, route, {"a", "home_dim", DIM_TOO_FAR}),
                                    CALLS(*state, route, {"b", "home_dim", DIM_HALL}), ANSWER(*state, route));

        expect_end(trial, TENON_ACCEPTED, 1, 3);
        expect_sent(trial, 1, "~'path~':~'/percent~',~'code~':~'out_of_range~'");
        expect_sent(trial, 2, "at 30");
        finish(trial);
    }
}

static void an_unknown_tool_is_named_as_such(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial =
            START(*state, route, CALLS(*state, route, {"a", "unlock", "{}"}, {"b", "read_clock", "{}"}),
                  ANSWER(*state, route));

        expect_end(trial, TENON_ACCEPTED, 1, 2);
        expect_sent(trial, 1, "no such tool. The tools are: home_dim, read_clock");
        finish(trial);
    }
}

static void a_tool_may_fail(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial =
            START(*state, route, CALLS(*state, route, {"a", "home_dim", DIM_HALL}), ANSWER(*state, route));

        trial->lamp_is_broken = true;
        expect_end(trial, TENON_ACCEPTED, 1, 2);
        expect_sent(trial, 1, results_on(route, true));
        finish(trial);
    }
}

static void a_model_that_never_stops_meets_a_budget(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        const char *valid = CALLS(*state, route, {"a", "home_dim", DIM_HALL});
        struct trial *trial = START(*state, route, valid);

        trial->client.max_turns = 3;
        expect_end(trial, TENON_NO_OUTPUT, 3, 4);
        assert_int_equal(trial->client.repair_stop, TENON_REPAIR_OUT_OF_TURNS);
        finish(trial);

        trial = START(*state, route, CALLS(*state, route, {"a", "home_dim", DIM_TOO_FAR}));
        expect_end(trial, TENON_NO_OUTPUT, 0, TENON_DEFAULT_MAX_FAILED_TURNS + 1);
        assert_int_equal(trial->client.repair_stop, TENON_REPAIR_INVALID_CALLS);
        finish(trial);

        trial = START(*state, route, valid);
        trial->client.max_tool_bytes = strlen(valid) + 8;
        expect_end(trial, TENON_NO_OUTPUT, 1, 2);
        assert_int_equal(trial->client.repair_stop, TENON_REPAIR_OUT_OF_TOOL_BYTES);
        finish(trial);
    }
}

static void a_call_in_a_response_that_was_cut_off_is_not_run(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial =
            START(*state, route,
                  response_with_calls(*state, route,
                                      (struct scripted_call[]){{"a", "home_dim", DIM_HALL}, {0}}, true));

        expect_end(trial, TENON_REJECTED, 0, 1);
        expect_mention(trial->client.error.message, "incomplete_generation");
        finish(trial);
    }
}

static bool until_the_second_request(const struct tenon_progress *progress, void *server)
{
    return progress->turn < 2 || ((struct server *)server)->request_count < 2;
}

static void it_can_be_cancelled_in_the_middle(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        const char *calls = CALLS(*state, route, {"a", "home_dim", DIM_HALL}, {"b", "read_clock", "{}"});
        struct trial *trial = START(*state, route, calls);
        struct house_call call = {0};

        assert_int_equal(tenon_chat_next(&ticket_protocol, trial->chat, &trial->ticket), TENON_CALLED);
        assert_true(house_take_call(trial->chat, &call));
        tenon_chat_cancel(trial->chat);
        assert_false(house_take_call(trial->chat, &call));
        expect_end(trial, TENON_CANCELLED, 0, 1);
        finish(trial);

        trial = START(*state, route, calls);
        trial->client.watch = until_the_second_request;
        trial->client.watch_context = trial->server;
        expect_end(trial, TENON_CANCELLED, 2, 2);
        finish(trial);
    }
}

static void an_answer_is_repaired_after_the_calls(void **state)
{
    enum tenon_route route = TENON_ROUTE_ANTHROPIC;
    struct trial *trial = START(*state, route, CALLS(*state, route, {"a", "read_clock", "{}"}),
                                response_with_answer(*state, route, "{'title':'Leak','hours':0,'tags':[]}"),
                                ANSWER(*state, route));

    expect_end(trial, TENON_ACCEPTED, 1, 3);
    expect_sent(trial, 2, "'content':'six'");
    expect_sent(trial, 2, "Your answer was rejected");
    finish(trial);
}

static void an_answer_beside_a_call_is_not_taken(void **state)
{
    enum tenon_route route = TENON_ROUTE_ANTHROPIC_TOOL;
    struct trial *trial = START(*state, route,
                                CALLS(*state, route, {"a", "read_clock", "{}"},
                                      {"early", "ticket", "{'title':'Guess','hours':9,'tags':[]}"}),
                                ANSWER(*state, route));

    expect_end(trial, TENON_ACCEPTED, 1, 2);
    /* Anthropic refuses a call that has no result. */
    assert_int_equal(strstr(trial->server->requests[1], "\"id\":\"early\"") != NULL,
                     strstr(trial->server->requests[1], "\"tool_use_id\":\"early\"") != NULL);
    finish(trial);
}

static void a_tool_is_read_in_its_own_dialect(void **state)
{
    struct trial *trial = START(*state, TENON_ROUTE_ANTHROPIC,
                                CALLS(*state, TENON_ROUTE_ANTHROPIC,
                                      {"a", "home_dim", "{'room':{'name':'hall'},'percent':1,'fade_s_':7}"}));
    struct house_call call = {0};

    assert_int_equal(tenon_chat_next(&ticket_protocol, trial->chat, &trial->ticket), TENON_CALLED);
    expect_sent(trial, 0, "'fade_s_':{");
    assert_true(house_take_call(trial->chat, &call));
    assert_int_equal(call.as.dim.fade_s, 7);
    finish(trial);
}

static void expect_replay(const struct tenon_log_line *line, const struct tenon_protocol *protocol)
{
    struct tenon_contract *contract = tenon_contract_read(line->contract.data, line->contract.size, NULL);
    struct tenon_generation *generation =
        tenon_generation_read(line->generation.data, line->generation.size, NULL);
    struct tenon_verdict *verdict = tenon_verdict_new(protocol, contract, generation, NULL, NULL);
    struct tenon_verification verification;

    assert_true(
        tenon_verify(&verdict->receipt, line->receipt.data, line->receipt.size, NULL, &verification, NULL));
    assert_int_equal(verification.drift, 0);
    tenon_verdict_free(verdict);
    tenon_generation_free(generation);
    tenon_contract_free(contract);
}

/* A line of words for each of the log's, all of which must replay. */
static const char *replayed_log(struct arena *arena, const char *path)
{
    struct text words = text_new(arena);
    struct tenon_log_line line;
    struct tenon_parser parser;

    tenon_parser_init(&parser, arena_alloc(arena, 1 << 18, 1), 1 << 18);
    for (const char *at = text_of_file(arena, path), *end; (end = strchr(at, '\n')); at = end + 1) {
        assert_int_equal(tenon_log_line_parse(&parser, at, (size_t)(end - at), &line), TENON_ACCEPTED);
        expect_replay(&line, line.has_tool ? &lamp_protocol : &ticket_protocol);
        text_printf(&words, "%d %s %s\n", (int)line.turn, line.has_tool ? line.tool.data : "-",
                    line.outcome.data);
    }
    return words.data;
}

static void each_call_has_a_receipt_in_the_log(void **state)
{
    FOR_EACH_ROUTE(route)
    {
        struct trial *trial = START(
            *state, route, CALLS(*state, route, {"a", "home_dim", DIM_TOO_FAR}, {"b", "home_dim", DIM_HALL}),
            ANSWER(*state, route));

        trial->client.log_path = scratch_path(*state, "tools.jsonl");
        expect_end(trial, TENON_ACCEPTED, 1, 2);
        assert_string_equal(
            replayed_log(*state, trial->client.log_path),
            arena_printf(*state, "1 - no_output\n1 home.dim rejected\n1 home.dim accepted\n%s",
                         shuts_out_calls(route) ? "2 - no_output\n3 - accepted\n" : "2 - accepted\n"));
        finish(trial);
    }
}

static void a_forced_tool_carries_the_answer_wherever_there_is_one(void **state)
{
    struct tenon_contract *loose =
        tenon_bind(&ticket_protocol, &(struct tenon_terms){.allow_loose_decoding = true}, NULL);

    FOR_EACH_ROUTE(route)
    {
        struct trial *trial = START(*state, route, CALLS(*state, route, {"a", "ticket", GOOD_TICKET}));

        trial->client.contract = loose;
        trial->client.request.method = TENON_METHOD_TOOL;

        enum tenon_status status = ticket_ask(&trial->client, route, model_for(route), "Hi", &trial->ticket);

        if (status != (route == TENON_ROUTE_OLLAMA ? TENON_MISUSE : TENON_ACCEPTED))
            fail_msg("%s: %s", tenon_route_name(route), trial->client.error.message);
        if (status == TENON_ACCEPTED)
            assert_int_equal(trial->client.attempts[0].generation->envelope.decoding_mode,
                             TENON_DECODING_FORCED_TOOL);
        finish(trial);
    }
    tenon_contract_free(loose);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(parallel_calls_get_their_results_in_order),
        ARENA_TEST(a_format_that_shuts_out_calls_comes_last_and_alone),
        ARENA_TEST(an_invalid_call_is_sent_back_and_corrected),
        ARENA_TEST(an_unknown_tool_is_named_as_such),
        ARENA_TEST(a_tool_may_fail),
        ARENA_TEST(a_model_that_never_stops_meets_a_budget),
        ARENA_TEST(a_call_in_a_response_that_was_cut_off_is_not_run),
        ARENA_TEST(it_can_be_cancelled_in_the_middle),
        ARENA_TEST(an_answer_is_repaired_after_the_calls),
        ARENA_TEST(an_answer_beside_a_call_is_not_taken),
        ARENA_TEST(a_tool_is_read_in_its_own_dialect),
        ARENA_TEST(each_call_has_a_receipt_in_the_log),
        ARENA_TEST(a_forced_tool_carries_the_answer_wherever_there_is_one),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
