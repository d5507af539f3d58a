/* The state machine, driven by hand. Nothing here connects. */
#include <string.h>
#include <time.h>

#include "runtime/client/script.h"
#include "support/texts.h"

#define ROUTE TENON_ROUTE_OPENAI_CHAT

static struct tenon_chat *chat_about(struct tenon_client *client, const char *prompt)
{
    struct tenon_chat *chat = tenon_chat_new(client, ROUTE, "m");

    tenon_chat_say(chat, prompt);
    return chat;
}

static struct tenon_step step(struct tenon_chat *chat)
{
    struct ticket ticket;

    return tenon_chat_step(chat, &ticket_protocol, &ticket);
}

static void expect_done(struct tenon_chat *chat, enum tenon_status status, const char *error)
{
    struct tenon_step last = step(chat);

    expect_mention(tenon_chat_report(chat)->error.message, error);
    assert_int_equal(last.kind, TENON_STEP_DONE);
    assert_int_equal(last.status, status);
}

static void a_post_has_all_that_a_transport_needs(void **state)
{
    struct tenon_client client;

    (void)state;
    offline_client(&client);

    struct tenon_chat *chat = chat_about(&client, "Hi");
    struct tenon_step first = step(chat);

    assert_string_equal(first.post->url, "http://127.0.0.1:1/v1/chat/completions");
    assert_string_equal(first.post->headers[2], "authorization: Bearer key");
    expect_mention(first.post->body.data, "\"content\":\"Hi\"");
    assert_in_range(first.wait_ms, 1, TENON_DEFAULT_TIMEOUT_MS);
    assert_true(first.post->keep_waiting(first.post));
    assert_int_equal(step(chat).kind, TENON_STEP_PAUSE);
    tenon_chat_cancel(chat);
    assert_false(first.post->keep_waiting(first.post));
    tenon_chat_receive(chat, TENON_INTERRUPTED, NULL);
    expect_done(chat, TENON_CANCELLED, "cancelled");
    tenon_chat_free(chat);
    tenon_client_free(&client);
}

static void refuse_for(struct tenon_chat *chat, const struct tenon_post *post, const char *ms)
{
    tenon_decoder_status(post->decoder, 429);
    tenon_decoder_header(post->decoder, "retry-after-ms", ms);
    tenon_chat_receive(chat, TENON_DELIVERED, NULL);
}

static void a_pause_is_the_programs_to_wait_out(void **state)
{
    struct tenon_client client;
    struct tenon_step next;

    (void)state;
    offline_client(&client);

    struct tenon_chat *chat = chat_about(&client, "Hi");

    refuse_for(chat, step(chat).post, "1");
    while ((next = step(chat)).kind == TENON_STEP_PAUSE)
        assert_int_equal(next.wait_ms, 1);
    refuse_for(chat, next.post, "90000");
    next = step(chat);
    assert_int_equal(next.kind, TENON_STEP_PAUSE);
    assert_in_range(next.wait_ms, 30000, 90000);
    tenon_chat_cancel(chat);
    expect_done(chat, TENON_CANCELLED, "cancelled");
    assert_int_equal(tenon_chat_report(chat)->attempts[0].retries, 1);
    tenon_chat_free(chat);
    tenon_client_free(&client);
}

static void chats_in_flight_share_a_contract_and_a_log(void **state)
{
    struct tenon_client client;
    struct tenon_chat *chats[3];
    size_t lines = 0;

    offline_client(&client);
    client.log_path = scratch_path(*state, "shared.jsonl");
    for (size_t i = 0; i < COUNT_OF(chats); i++)
        exchange(*state, chats[i] = chat_about(&client, "Hi"),
                 completion(*state, arena_printf(*state, "{'title':'','hours':%zu,'tags':[]}", i + 1)));
    for (size_t i = COUNT_OF(chats); i-- > 0;) {
        struct ticket ticket;

        assert_int_equal(tenon_chat_step(chats[i], &ticket_protocol, &ticket).status, TENON_ACCEPTED);
        assert_int_equal(ticket.hours, i + 1);
    }
    assert_ptr_equal(tenon_chat_report(chats[0])->attempts->receipt.contract,
                     tenon_chat_report(chats[2])->attempts->receipt.contract);
    for (const char *at = text_of_file(*state, client.log_path); *at; at++)
        lines += *at == '\n';
    assert_int_equal(lines, COUNT_OF(chats));
    for (size_t i = 0; i < COUNT_OF(chats); i++)
        tenon_chat_free(chats[i]);
    tenon_client_free(&client);
}

static void a_rotated_log_is_opened_again(void **state)
{
    struct tenon_client client;

    offline_client(&client);
    client.log_path = scratch_path(*state, "rotated.jsonl");

    struct tenon_chat *slow = chat_about(&client, "Hi"), *later = chat_about(&client, "Hi");

    assert_int_equal(step(slow).kind, TENON_STEP_SEND);
    remove(client.log_path);
    exchange(*state, later, completion(*state, GOOD_TICKET));
    expect_done(later, TENON_ACCEPTED, "");
    expect_mention(text_of_file(*state, client.log_path), "accepted");
    tenon_chat_free(slow);
    tenon_chat_free(later);
    tenon_client_free(&client);
}

static void a_conversation_goes_on_from_its_repaired_answer(void **state)
{
    struct tenon_client client;

    offline_client(&client);

    struct tenon_chat *chat = chat_about(&client, "First");

    exchange(*state, chat, completion(*state, "{'title':'Leak','hours':0,'tags':['roof']}"));
    exchange(*state, chat, completion(*state, GOOD_TICKET));
    expect_done(chat, TENON_ACCEPTED, "");
    expect_done(chat, TENON_MISUSE, "say something first");
    tenon_chat_say(chat, "Second");

    const char *request = exchange(*state, chat, completion(*state, GOOD_TICKET));

    expect_mention(request,
                   spelled(*state, "~'hours~':2,~'tags~':[~'roof~']}'},{'role':'user','content':'Second'}]"));
    assert_null(strstr(request, "rejected"));
    expect_done(chat, TENON_ACCEPTED, "");
    assert_int_equal(tenon_chat_report(chat)->attempt_count, 1);
    tenon_chat_free(chat);
    tenon_client_free(&client);
}

static struct tenon_chat *chat_with_a_call(struct arena *arena, struct tenon_client *client)
{
    struct tenon_chat *chat = chat_about(client, "Hi");

    tenon_chat_offer(chat, &house_tools);
    exchange(arena, chat, CALLS(arena, ROUTE, {"a", "home_dim", DIM_HALL}));
    assert_int_equal(step(chat).kind, TENON_STEP_CALLS);
    return chat;
}

static void misuse_sends_nothing_and_says_why(void **state)
{
    struct tenon_client client;
    struct tenon_chat *chats[4];
    struct lamp lamp;

    offline_client(&client);
    for (size_t i = 0; i < COUNT_OF(chats); i++)
        chats[i] = chat_with_a_call(*state, &client);
    expect_done(chats[0], TENON_MISUSE, "the call a of home_dim has no result");
    assert_false(tenon_chat_answer(chats[1], "b", "done"));
    assert_false(tenon_chat_answer(chats[1], "a", "done"));
    expect_done(chats[1], TENON_MISUSE, "no call with the id b");
    assert_false(tenon_chat_say(chats[2], "More"));
    expect_done(chats[2], TENON_MISUSE, "answer it before the next turn");
    assert_int_equal(tenon_chat_step(chats[3], &lamp_protocol, &lamp).status, TENON_MISUSE);
    assert_false(tenon_chat_say(NULL, "Hi"));
    expect_done(NULL, TENON_OUT_OF_MEMORY, "out of memory");
    for (size_t i = 0; i < COUNT_OF(chats); i++)
        tenon_chat_free(chats[i]);
    tenon_client_free(&client);
}

static void the_deadline_counts_the_time_of_tools(void **state)
{
    struct tenon_client client;

    offline_client(&client);

    struct tenon_chat *chat = chat_with_a_call(*state, &client);

    tenon_chat_answer(chat, "a", "done");
    client.timeout_ms = 1;
    nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    expect_done(chat, TENON_NO_OUTPUT, "deadline");
    tenon_chat_free(chat);
    tenon_client_free(&client);
}

static void a_required_call_frees_the_model_again(void **state)
{
    struct tenon_client client;

    offline_client(&client);

    struct tenon_chat *chat = chat_about(&client, "Hi");

    tenon_chat_offer(chat, &house_tools);
    tenon_chat_require(chat, "home.dim");
    expect_mention(exchange(*state, chat, CALLS(*state, ROUTE, {"a", "read_clock", "{}"})), "tool_choice");
    expect_mention(exchange(*state, chat, CALLS(*state, ROUTE, {"b", "home_dim", DIM_HALL})),
                   "home_dim must be called first");
    assert_int_equal(step(chat).kind, TENON_STEP_CALLS);
    tenon_chat_answer(chat, "b", "\xFF");

    const char *request = exchange(*state, chat, completion(*state, GOOD_TICKET));

    assert_null(strstr(request, "tool_choice"));
    expect_mention(request, "\"content\":\"\xEF\xBF\xBD\"");
    tenon_chat_free(chat);
    tenon_client_free(&client);
}

static void an_answer_cannot_stand_in_for_a_required_call(void **state)
{
    struct tenon_client client;

    offline_client(&client);
    FOR_EACH_ROUTE(route)
    {
        if (route == TENON_ROUTE_OLLAMA || route == TENON_ROUTE_ANTHROPIC_TOOL)
            continue; /* the one cannot require a call, and the other has no answer but a call */

        struct tenon_chat *chat = tenon_chat_new(&client, route, model_for(route));

        tenon_chat_say(chat, "Hi");
        tenon_chat_offer(chat, &house_tools);
        tenon_chat_require(chat, "home.dim");
        exchange(*state, chat, response_with_answer(*state, route, GOOD_TICKET));
        expect_done(chat, TENON_NO_OUTPUT, "a call was required");
        tenon_chat_free(chat);
    }
    tenon_client_free(&client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_post_has_all_that_a_transport_needs),
        ARENA_TEST(a_pause_is_the_programs_to_wait_out),
        ARENA_TEST(chats_in_flight_share_a_contract_and_a_log),
        ARENA_TEST(a_rotated_log_is_opened_again),
        ARENA_TEST(a_conversation_goes_on_from_its_repaired_answer),
        ARENA_TEST(misuse_sends_nothing_and_says_why),
        ARENA_TEST(the_deadline_counts_the_time_of_tools),
        ARENA_TEST(a_required_call_frees_the_model_again),
        ARENA_TEST(an_answer_cannot_stand_in_for_a_required_call),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
