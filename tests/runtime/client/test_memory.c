/* Fails each allocation in turn. The linker sends the libraries' calls here, and a sanitizer finds leaks. */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "runtime/client/script.h"
#include "support/texts.h"

/* The one that fails, counted from 1, or 0 for none. An allocator has no context to keep it in. */
static size_t countdown;

static bool must_fail(void)
{
    return countdown > 0 && --countdown == 0;
}

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");

void *failing_malloc(size_t size)
{
    return must_fail() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *block, size_t size)
{
    return must_fail() ? NULL : real_realloc(block, size);
}

/* Whether the allocation that was to fail was reached. */
static bool end_round(void)
{
    bool reached = countdown == 0;

    countdown = 0;
    return reached;
}

static void asking(void **state)
{
    struct tenon_client client;
    size_t turn = 0;

    can_client(&client, *state);
    client.log_path = scratch_path(*state, "memory.jsonl");
    for (bool reached = true; reached; tenon_client_free(&client)) {
        struct ticket ticket;

        remove(client.log_path);
        countdown = ++turn;

        enum tenon_status status = ticket_ask(&client, TENON_ROUTE_VLLM, "m", "Hi", &ticket);

        reached = end_round();
        assert_int_equal(status,
                         reached && !client.log_error.message[0] ? TENON_OUT_OF_MEMORY : TENON_ACCEPTED);
        assert_int_equal(ticket.hours, status == TENON_ACCEPTED ? 2 : 0);
        for (size_t i = 0; i < client.attempt_count; i++)
            expect_mention(client.attempts[i].generation->envelope.payload.data, "Leak");
        if (client.attempt_count > 0 && !client.log_error.message[0])
            expect_mention(text_of_file(*state, client.log_path),
                           client.attempts[client.attempt_count - 1].generation->record.json.data);
    }
    assert_true(turn > 50);
}

static enum tenon_delivery call_then_answer(const struct tenon_post *post, void *responses,
                                            struct tenon_error *error)
{
    const char *body = ((const char **)responses)[strstr(post->body.data, "dimmed") != NULL];

    (void)error;
    tenon_decoder_feed(post->decoder, body, strlen(body));
    return TENON_DELIVERED;
}

/* Saves the chat when its calls come, and goes on in another. */
static enum tenon_status converse(struct tenon_client *client, enum tenon_route route, struct ticket *ticket)
{
    struct tenon_chat *chat = tenon_chat_new(client, route, model_for(route));
    struct house_call call;

    tenon_chat_instruct(chat, "Be brief");
    tenon_chat_offer(chat, &house_tools);
    tenon_chat_attach(chat, NULL, "\xFF\xD8\xFF", 3);
    tenon_chat_say(chat, "Hi");

    enum tenon_status status = tenon_chat_next(&ticket_protocol, chat, ticket);
    char *saved = status == TENON_CALLED ? tenon_chat_save(chat, NULL) : NULL;

    tenon_chat_free(chat);
    if (!saved)
        return status == TENON_CALLED ? TENON_OUT_OF_MEMORY : status;
    chat = tenon_chat_new(client, route, model_for(route));
    tenon_chat_open(chat, saved, strlen(saved));
    tenon_chat_offer(chat, &house_tools);
    while ((status = tenon_chat_next(&ticket_protocol, chat, ticket)) == TENON_CALLED)
        while (house_take_call(chat, &call))
            tenon_chat_answer(chat, call.id, "dimmed");
    tenon_chat_free(chat);
    free(saved);
    return status;
}

static void conversing(void **state)
{
    static const enum tenon_route routes[] = {TENON_ROUTE_ANTHROPIC_TOOL, TENON_ROUTE_GEMINI,
                                              TENON_ROUTE_OLLAMA};

    for (const enum tenon_route *route = routes; route < routes + COUNT_OF(routes); route++) {
        const char *responses[] = {CALLS(*state, *route, {"a", "home_dim", DIM_HALL},
                                         {"b", "home_dim", DIM_TOO_FAR}, {"c", "unlock", "{}"}),
                                   response_with_answer(*state, *route, GOOD_TICKET)};
        struct tenon_client client;
        size_t turn = 0;

        offline_client(&client);
        client.transport = call_then_answer;
        client.transport_context = responses;
        for (bool reached = true; reached; tenon_client_free(&client)) {
            struct ticket ticket;

            countdown = ++turn;

            enum tenon_status status = converse(&client, *route, &ticket);

            reached = end_round();
            if (status != TENON_ACCEPTED && !(reached && status == TENON_OUT_OF_MEMORY))
                fail_msg("%s, allocation %zu: %s", tenon_route_name(*route), turn, client.error.message);
            assert_int_equal(ticket.hours, status == TENON_ACCEPTED ? 2 : 0);
        }
        assert_true(turn > 200);
    }
}

static void requesting(void **state)
{
    const char *settings = "'seed':7,'top_p':0.5,'max_tokens':9,'thinking':{'type':'enabled'}";
    struct tenon_request_options options = {.system = "Be brief", .stream = true};
    struct tenon_error error;

    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        const char *tools = route == TENON_ROUTE_ANTHROPIC_TOOL ? ",'tools':[{'name':'a~n'}]" : "";

        options.body = spelled(*state, arena_printf(*state, "{%s%s}", settings, tools));

        struct tenon_request *whole =
            tenon_request_new(&ticket_protocol, route, "m", "Hi", &options, NULL, &error);
        size_t turn = 0;

        for (bool reached = true; reached;) {
            countdown = ++turn;

            struct tenon_request *request =
                tenon_request_new(&ticket_protocol, route, "m", "Hi", &options, NULL, &error);

            reached = end_round();
            assert_string_equal(request ? request->body.data : error.message,
                                request ? whole->body.data : "out of memory");
            tenon_request_free(request);
        }
        assert_true(turn > 20);
        tenon_request_free(whole);
    }
}

static struct tenon_generation *decode_stream(const char *body, struct tenon_error *error)
{
    struct tenon_decoder *decoder =
        tenon_decoder_new(&(struct tenon_exchange){.route = TENON_ROUTE_VLLM, .stream = true}, error);

    for (const char *at = body; decoder && *at; at++)
        tenon_decoder_feed(decoder, at, 1);

    struct tenon_generation *generation = decoder ? tenon_decoder_finish(decoder, error) : NULL;

    tenon_decoder_free(decoder);
    return generation;
}

static void decoding(void **state)
{
    static const char *const bodies[] = {
        "data: {'id':'c','choices':[{'delta':{'content':'1'},'finish_reason':'stop'}]}\n\ndata: [DONE]",
        "data: {'choices':[{'delta':{'refusal':'No'},'finish_reason':'stop'}]}\n\ndata: [DONE]",
        "data: {'error':{'message':'Oops','code':'bad'}}"};
    struct tenon_error error;

    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        const char *body = spelled(*state, bodies[i]);
        struct tenon_generation *whole = decode_stream(body, &error);
        size_t turn = 0;

        for (bool reached = true; reached;) {
            countdown = ++turn;

            struct tenon_generation *generation = decode_stream(body, &error);

            reached = end_round();
            assert_string_equal(generation ? generation->record.sha256 : error.message,
                                generation ? whole->record.sha256 : "out of memory");
            tenon_generation_free(generation);
        }
        assert_true(turn > 5);
        tenon_generation_free(whole);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {ARENA_TEST(asking), ARENA_TEST(conversing), ARENA_TEST(requesting),
                                       ARENA_TEST(decoding)};

    json_set_alloc_funcs(failing_malloc, free);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
