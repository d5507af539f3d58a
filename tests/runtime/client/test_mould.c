/* A request that is cast from a mould is the one that would have been written. */
#include "request/request.h"
#include "runtime/client/samples.h"
#include "ticket.h"

static void expect_same(struct tenon_question question, size_t *count)
{
    struct tenon_mould mould;
    bool is_made = tenon_make_mould(&mould, question, NULL);

    question.prompt = "\"a\" \\ \n\x01\x7F \xC3\xA9 \xF0\x9F\x98\x80";

    struct tenon_request *written = tenon_request_for(&question, NULL);
    struct tenon_request *cast =
        is_made ? tenon_cast_request(&mould, tenon_whole_text(question.prompt), NULL) : NULL;

    assert_int_equal(cast != NULL, written != NULL);
    if (cast && written) {
        assert_string_equal(cast->body.data, written->body.data);
        assert_string_equal(tenon_request_as_sent(cast)->sha256, tenon_request_as_sent(written)->sha256);
        ++*count;
    }
    tenon_request_free(cast);
    tenon_request_free(written);
    tenon_request_free(mould.request);
}

static void on_every_route_and_by_every_method(void **state)
{
    size_t count = 0;

    (void)state;
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        for (enum tenon_method method = TENON_METHOD_AUTO; method <= TENON_METHOD_PROMPT; method++)
            expect_same((struct tenon_question){&ticket_protocol, route, "claude-sonnet-4-5",
                                                .options = {.system = "a", .method = method}},
                        &count);
    assert_true(count > (size_t)3 * TENON_ROUTE_COUNT);
}

static void after_turns_of_the_callers_own(void **state)
{
    static const char *const bodies[][2] = {
        {"openai-chat", "{'messages':[{'role':'user','content':'a'}]}"},
        {"openai-responses", "{'input':'a'}"},
        {"anthropic", "{'messages':[{'role':'user','content':'a'}]}"},
        {"gemini", "{'contents':[{'role':'user','parts':[{'text':'a'}]}]}"},
        {"bedrock", "{'messages':[{'role':'user','content':[{'text':'a'}]}]}"},
    };
    size_t count = 0;

    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        expect_same((struct tenon_question){&ticket_protocol, tenon_route_named(bodies[i][0]), "m",
                                            .options.body = spelled(*state, bodies[i][1])},
                    &count);
    assert_int_equal(count, COUNT_OF(bodies));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_every_route_and_by_every_method),
        ARENA_TEST(after_turns_of_the_callers_own),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
