/* Fails each allocation in turn. The linker sends the libraries' calls here, and a sanitizer finds leaks. */
#include <stdlib.h>
#include <string.h>

#include <jansson.h>

#include "runtime/client/samples.h"
#include "support/texts.h"
#include "ticket.h"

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
    const struct CMUnitTest tests[] = {ARENA_TEST(asking), ARENA_TEST(requesting), ARENA_TEST(decoding)};

    json_set_alloc_funcs(failing_malloc, free);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
