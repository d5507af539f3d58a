#include <string.h>

#include "runtime/client/events.h"
#include "runtime/client/server.h"

#define TICKET "{\"title\":\"Leak\",\"hours\":2,\"tags\":[\"roof\",\"wet\"]}"
#define TITLES "||L|Le|Lea|Leak"
#define PIECES " /title /hours /tags/0 /tags/1 /tags"
#define LAMP "{\"room\":{\"name\":\"hall\"},\"percent\":30}"

/* What a viewer was given. A withdrawal is a ! in both texts. */
struct screen {
    struct arena *arena;
    struct tenon_client client;
    struct text titles; /* each that differs from the one before */
    struct text pieces;
    const char *title, *json;
    size_t bytes_peeked;
    struct ticket ticket;
};

static void show(const struct tenon_partial *so_far, void *context)
{
    struct screen *screen = context;
    const struct ticket *ticket = so_far->value;
    size_t size;
    const char *json = tenon_stream_text(so_far->stream, &size);

    screen->bytes_peeked += size;
    screen->json = arena_copy(screen->arena, json, size < 100 ? size : 100);
    assert_ptr_equal(so_far->definition, so_far->tool ? &lamp_definition : &ticket_definition);
    if (so_far->tool || (screen->title && strcmp(screen->title, ticket->title.data) == 0))
        return;
    text_printf(&screen->titles, "|%s", ticket->title.data);
    screen->title = arena_printf(screen->arena, "%s", ticket->title.data);
}

static void hear(const struct tenon_partial *piece, void *context)
{
    struct screen *screen = context;

    if (piece->tool)
        text_printf(&screen->pieces, " %zu%s", piece->call, piece->path);
    else
        text_printf(&screen->pieces, " %s", piece->path);
    if (strcmp(piece->path, "/percent") == 0)
        text_printf(&screen->pieces, "=%d@%s", (int)((const struct lamp *)piece->value)->percent,
                    piece->tool);
}

static void withdraw(const struct tenon_partial *partial, void *context)
{
    struct screen *screen = context;

    assert_null(partial->value);
    text_add(&screen->titles, "!");
    text_printf(&screen->pieces, " !%zu", partial->call);
    screen->title = screen->json = NULL;
}

static struct screen *open_screen(struct arena *arena)
{
    struct screen *screen = NEW(arena, struct screen);

    *screen = (struct screen){.arena = arena, .titles = text_new(arena), .pieces = text_new(arena)};
    offline_client(&screen->client);
    screen->client.api_key = TEST_KEY;
    screen->client.viewer = (struct tenon_viewer){show, hear, NULL, withdraw, screen};
    return screen;
}

/* Asks a server that gives these bodies in turn, up to a NULL. */
static enum tenon_status ask(struct screen *screen, enum tenon_route route, const char *const *bodies)
{
    struct reply script[MOST_REQUESTS];
    size_t count = 0;

    for (; bodies[count]; count++)
        script[count] = (struct reply){.body = bodies[count], .headers = "retry-after-ms: 1\r\n"};

    struct server *server = start_server(screen->arena, script, count);

    screen->client.url = server->url;

    enum tenon_status status = ticket_ask(&screen->client, route, model_for(route), "Hi", &screen->ticket);

    stop_server(server);
    assert_int_equal(server->request_count, count);
    tenon_client_free(&screen->client);
    return status;
}

#define ASK(screen, route, ...) ask(screen, route, (const char *[]){__VA_ARGS__, NULL})

/* Vertex takes its project from the environment, and shares Gemini's family. */
#define FOR_EACH_LOCAL_ROUTE(route) FOR_EACH_ROUTE(route) if ((route) != TENON_ROUTE_VERTEX)

static void an_answer_grows_on_every_route(void **state)
{
    FOR_EACH_LOCAL_ROUTE(route)
    {
        struct screen *screen = open_screen(*state);

        assert_int_equal(ASK(screen, route, answer_stream(*state, route, TICKET, 1)), TENON_ACCEPTED);
        assert_string_equal(screen->titles.data, TITLES);
        assert_string_equal(screen->pieces.data, PIECES);
        assert_string_equal(screen->json, TICKET);
    }
}

static void a_body_that_comes_whole_is_shown_once(void **state)
{
    struct screen *screen = open_screen(*state);

    screen->client.viewer.at = "/tags/*";
    assert_int_equal(ASK(screen, TENON_ROUTE_VLLM, completion(*state, GOOD_TICKET)), TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "|Leak");
    assert_string_equal(screen->pieces.data, " /tags/0");
}

static void reasoning_is_never_shown(void **state)
{
    FOR_EACH_LOCAL_ROUTE(route)
    {
        struct screen *screen = open_screen(*state);
        const char *answer = "\n<think>{\"title\":\"No\"}</thin </think>\n" TICKET;

        screen->client.stop_early = true;
        assert_int_equal(ASK(screen, route, answer_stream(*state, route, answer, 1)), TENON_ACCEPTED);
        assert_string_equal(screen->titles.data, TITLES);
    }
}

static void a_fence_is_passed_over_where_the_contract_allows_one(void **state)
{
    struct tenon_terms terms = {.allow_loose_decoding = true, .strip_markdown_fence = true};
    struct tenon_contract *contract = tenon_bind(&ticket_protocol, &terms, NULL);
    struct screen *screen = open_screen(*state);
    const char *answer = " ```json\n{\"title\":\"a` b\",\"hours\":2,\"tags\":[]}\n```\n";

    screen->client.contract = contract;
    screen->client.request.method = TENON_METHOD_PROMPT;
    screen->client.stop_early = true;
    assert_int_equal(ASK(screen, TENON_ROUTE_VLLM, answer_stream(*state, TENON_ROUTE_VLLM, answer, 1)),
                     TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "||a|a` b");
    tenon_contract_free(contract);
}

static void an_event_may_end_between_two_surrogates(void **state)
{
    struct screen *screen = open_screen(*state);
    struct events events = begin_events(*state, TENON_ROUTE_OLLAMA);

    add_text_events(&events, "{\"title\":\"", 99);
    add_event(&events, "{'message':{'content':'a~ud83d'}}");
    add_event(&events, "{'message':{'content':'~ude00'}}");
    add_event(&events, "{'message':{'content':'~~~~ud83d'}}");
    add_text_events(&events, "\",\"hours\":2,\"tags\":[]}", 99);
    end_events(&events);
    assert_int_equal(ASK(screen, events.route, body_of(&events)), TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "||a|a\xF0\x9F\x98\x80|a\xF0\x9F\x98\x80\\ud83d");
}

static void a_retry_withdraws_what_was_shown(void **state)
{
    struct screen *screen = open_screen(*state);
    struct events events = begin_events(*state, TENON_ROUTE_ANTHROPIC);

    add_text_events(&events, "{\"title\":\"Old\",", 99);
    add_event(&events, "{'type':'error','error':{'type':'overloaded_error','message':'Busy'}}");
    assert_int_equal(
        ASK(screen, events.route, body_of(&events), answer_stream(*state, events.route, TICKET, 1)),
        TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "|Old!" TITLES);
    assert_string_equal(screen->pieces.data, " /title !0" PIECES);
}

static void a_repair_ends_in_the_merged_answer(void **state)
{
    struct screen *screen = open_screen(*state);
    enum tenon_route route = TENON_ROUTE_LLAMA_CPP;
    const char *first = "{\"title\":\"Leak\",\"hours\":0,\"tags\":[]}";
    const char *reply = "{\"title\":\"Drip\",\"hours\":2,\"tags\":[]}";

    assert_int_equal(
        ASK(screen, route, answer_stream(*state, route, first, 16), answer_stream(*state, route, reply, 16)),
        TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "|Leak!|Drip!|Leak");
}

static void what_is_not_accepted_is_withdrawn(void **state)
{
    static const struct {
        enum tenon_route route;
        enum tenon_status status;
        const char *event;
    } endings[] = {
        {TENON_ROUTE_OPENAI_CHAT, TENON_REFUSED, "{'choices':[{'delta':{'refusal':'No'}}]}"},
        {TENON_ROUTE_OPENAI_CHAT, TENON_REJECTED, "{'choices':[{'finish_reason':'length'}]}"},
        {TENON_ROUTE_ANTHROPIC, TENON_REFUSED, "{'type':'message_delta','delta':{'stop_reason':'refusal'}}"},
        {TENON_ROUTE_GEMINI, TENON_REJECTED, "{'candidates':[{'finishReason':'SAFETY'}]}"},
        {TENON_ROUTE_BEDROCK, TENON_PROVIDER_ERROR, "{'validationException':{'message':'No'}}"},
        {TENON_ROUTE_OLLAMA, TENON_PROVIDER_ERROR, "{'error':'No'}"},
        {TENON_ROUTE_OPENAI_RESPONSES, TENON_REFUSED,
         "{'type':'response.output_item.done','item':{'type':'message','content':[{'type':'refusal','refusal'"
         ":'No'}]}}"},
    };

    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct screen *screen = open_screen(*state);
        struct events events = begin_events(*state, endings[i].route);

        add_text_events(&events, TICKET, 99);
        add_event(&events, endings[i].event);
        end_events(&events);
        assert_int_equal(ASK(screen, events.route, body_of(&events)), endings[i].status);
        assert_string_equal(screen->titles.data, "|Leak!");
    }
}

static void commentary_is_not_the_answer(void **state)
{
    struct screen *screen = open_screen(*state);
    struct events events = begin_events(*state, TENON_ROUTE_OPENAI_RESPONSES);

    add_event(&events,
              "{'type':'response.output_item.added','item':{'type':'message','phase':'commentary'}}");
    add_event(&events, "{'type':'response.output_text.delta','delta':'{~'title~':~'Hm'}");
    add_event(&events, "{'type':'response.output_item.done','item':{'type':'message','phase':'commentary'}}");
    add_text_events(&events, TICKET, 1);
    end_events(&events);
    screen->client.stop_early = true;
    assert_int_equal(ASK(screen, events.route, body_of(&events)), TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, TITLES);
}

static void text_before_a_search_is_withdrawn_and_stops_nothing(void **state)
{
    struct screen *screen = open_screen(*state);
    struct events events = begin_events(*state, TENON_ROUTE_ANTHROPIC);

    add_text_events(&events, "{\"title\":\"Hm\"? I will search.", 13);
    add_event(&events, "{'type':'content_block_start','content_block':{'type':'server_tool_use'}}");
    add_text_events(&events, TICKET, 1);
    end_events(&events);
    screen->client.stop_early = true;
    screen->client.request.body = "{\"tools\":[{\"type\":\"web_search_20250305\",\"name\":\"web_search\"}]}";
    assert_int_equal(ASK(screen, events.route, body_of(&events)), TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "|Hm!" TITLES);
}

static void no_byte_of_a_secret_is_shown(void **state)
{
    static const char *const secrets[] = {TEST_KEY, "zebra-0123456789-0123456789"};

    FOR_EACH_LOCAL_ROUTE(route)
    {
        for (size_t i = 0; i < COUNT_OF(secrets); i++) {
            struct screen *screen = open_screen(*state);
            const char *header = arena_printf(*state, "X-Team: %s", secrets[1]);
            const char *answer = arena_printf(*state, "{\"title\":\"a %s\"}", secrets[i]);

            screen->client.secret_headers = (const char *[]){header, NULL};
            screen->client.stop_early = true;
            assert_int_equal(ASK(screen, route, answer_stream(*state, route, answer, 1)),
                             TENON_PROVIDER_ERROR);
            assert_string_equal(screen->titles.data, "||a|a !");
        }
    }
}

static void what_only_starts_like_a_secret_is_shown_once_it_differs(void **state)
{
    struct screen *screen = open_screen(*state);
    const char *answer = "{\"title\":\"sk-sk-tea\",\"hours\":2,\"tags\":[]}";

    assert_int_equal(ASK(screen, TENON_ROUTE_VLLM, answer_stream(*state, TENON_ROUTE_VLLM, answer, 1)),
                     TENON_ACCEPTED);
    assert_string_equal(screen->titles.data, "||sk-|sk-sk-tea");
}

static size_t bytes_peeked_at(struct arena *arena, int size)
{
    struct screen *screen = open_screen(arena);
    const char *answer =
        arena_printf(arena, "{\"title\":\"Leak\",%*s\"hours\":2,\"tags\":[\"a\"]}", size, "");

    assert_int_equal(ASK(screen, TENON_ROUTE_OLLAMA, answer_stream(arena, TENON_ROUTE_OLLAMA, answer, 4)),
                     TENON_ACCEPTED);
    assert_string_equal(screen->pieces.data, " /title /hours /tags/0 /tags");
    return screen->bytes_peeked;
}

static void peeks_add_up_to_a_multiple_of_the_answer(void **state)
{
    assert_in_range(bytes_peeked_at(*state, 8000), 8000, 260 * 8000);
    assert_in_range(bytes_peeked_at(*state, 64000), 64000, 260 * 64000);
}

/* Feeds all but the last events, so that what the screen then has was shown on the way. */
static enum tenon_step_kind play(struct screen *screen, struct tenon_chat *chat, struct events *events,
                                 const char *pieces_on_the_way)
{
    struct tenon_step step = tenon_chat_step(chat, &ticket_protocol, &screen->ticket);
    const char *start = body_of(events);

    assert_int_equal(step.kind, TENON_STEP_SEND);
    tenon_decoder_feed(step.post->decoder, start, strlen(start));
    assert_string_equal(screen->pieces.data, pieces_on_the_way);
    events->list.count = 0;
    end_events(events);
    tenon_decoder_feed(step.post->decoder, body_of(events), strlen(body_of(events)));
    tenon_chat_receive(chat, TENON_DELIVERED, NULL);
    return tenon_chat_step(chat, &ticket_protocol, &screen->ticket).kind;
}

static void calls_are_shown_as_they_come_and_a_rejected_one_is_withdrawn(void **state)
{
    FOR_EACH_LOCAL_ROUTE(route)
    {
        struct screen *screen = open_screen(*state);
        struct tenon_chat *chat = tenon_chat_new(&screen->client, route, model_for(route));
        struct events events = begin_events(*state, route);
        const char *pieces = " 1/room/name 1/room 1/percent=30@home.dim 3/room/name 3/room !3";
        struct house_call call;

        screen->client.stop_early = true;
        tenon_chat_offer(chat, &house_tools);
        tenon_chat_say(chat, "Hi");
        add_text_events(&events, "Let me see.", 3);
        add_call_events(&events, "home_dim", LAMP, 1);
        add_call_events(&events, "no_such_tool", LAMP, 1);
        add_call_events(&events, "home_dim", "{\"room\":{\"name\":\"hall\"},\"percent\":300}", 1);
        assert_int_equal(play(screen, chat, &events, pieces), TENON_STEP_CALLS);
        assert_string_equal(screen->pieces.data, pieces);
        assert_true(house_take_call(chat, &call));
        assert_false(house_take_call(chat, &call));
        tenon_chat_free(chat);
        tenon_client_free(&screen->client);
    }
}

static void a_call_that_quotes_a_secret_withdraws_the_others(void **state)
{
    struct screen *screen = open_screen(*state);
    struct events events = begin_events(*state, TENON_ROUTE_OPENAI_CHAT);
    struct tenon_chat *chat = tenon_chat_new(&screen->client, events.route, "m");

    tenon_chat_offer(chat, &house_tools);
    tenon_chat_say(chat, "Hi");
    add_call_events(&events, "home_dim", LAMP, 1);
    add_call_events(&events, "home_dim", "{\"room\":{\"name\":\"" TEST_KEY, 1);
    assert_int_equal(play(screen, chat, &events, " 1/room/name 1/room 1/percent=30@home.dim !1 !2"),
                     TENON_STEP_DONE);
    tenon_chat_free(chat);
    tenon_client_free(&screen->client);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(an_answer_grows_on_every_route),
        ARENA_TEST(a_body_that_comes_whole_is_shown_once),
        ARENA_TEST(reasoning_is_never_shown),
        ARENA_TEST(a_fence_is_passed_over_where_the_contract_allows_one),
        ARENA_TEST(an_event_may_end_between_two_surrogates),
        ARENA_TEST(a_retry_withdraws_what_was_shown),
        ARENA_TEST(a_repair_ends_in_the_merged_answer),
        ARENA_TEST(what_is_not_accepted_is_withdrawn),
        ARENA_TEST(commentary_is_not_the_answer),
        ARENA_TEST(text_before_a_search_is_withdrawn_and_stops_nothing),
        ARENA_TEST(no_byte_of_a_secret_is_shown),
        ARENA_TEST(what_only_starts_like_a_secret_is_shown_once_it_differs),
        ARENA_TEST(peeks_add_up_to_a_multiple_of_the_answer),
        ARENA_TEST(calls_are_shown_as_they_come_and_a_rejected_one_is_withdrawn),
        ARENA_TEST(a_call_that_quotes_a_secret_withdraws_the_others),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
