#include <string.h>

#include "runtime/client/samples.h"
#include "ticket.h"

#define NEW_CLAUDE "claude-sonnet-4-5"
#define OLD_CLAUDE "claude-3-5-sonnet-20241022"

/* The body, or the error's message. */
static const char *request_of(struct arena *arena, enum tenon_route route, const char *model,
                              struct tenon_request_options options)
{
    struct tenon_error error;

    options.body = options.body ? spelled(arena, options.body) : NULL;

    struct tenon_request *request =
        tenon_request_new(&ticket_protocol, route, model, "Hi", &options, NULL, &error);
    const char *text = request ? arena_printf(arena, "%s", request->body.data)
                               : arena_printf(arena, "error: %s", error.message);

    tenon_request_free(request);
    return text;
}

static const char *merged(struct arena *arena, enum tenon_route route, const char *body)
{
    return request_of(arena, route, NEW_CLAUDE,
                      (struct tenon_request_options){.body = body, .system = "Be brief"});
}

/* What a generation says of the request: its mode and digest. */
static const char *reading_of(struct arena *arena, enum tenon_route route, const char *request)
{
    struct tenon_generation *generation = decode_in_pieces(
        &(struct tenon_exchange){.route = route, .request = string_of(request)}, 200, string_of(""), 0, 1);
    const char *digest = generation->envelope.decoder_schema_sha256;
    const char *reading =
        arena_printf(arena, "%s %s", tenon_decoding_mode_name(generation->envelope.decoding_mode),
                     digest ? digest : "none");

    tenon_generation_free(generation);
    return reading;
}

static void every_route_sends_its_dialect_exactly(void **state)
{
    assert_int_equal(ticket_protocol.dialect_count, TENON_ROUTE_COUNT - 1);
    for (size_t i = 0; i < ticket_protocol.dialect_count; i++) {
        const struct tenon_dialect *dialect = &ticket_protocol.dialects[i];
        const char *body = request_of(*state, dialect->route, NEW_CLAUDE, (struct tenon_request_options){0});

        if (dialect->route != TENON_ROUTE_BEDROCK)
            expect_mention(body, dialect->schema);
        assert_string_equal(reading_of(*state, dialect->route, body),
                            arena_printf(*state, "strict_schema %s", dialect->schema_sha256));
        assert_int_equal(strstr(body, "fits this JSON Schema") != NULL,
                         dialect->route >= TENON_ROUTE_LLAMA_CPP);
    }
}

static void local_runtimes_take_the_grammar(void **state)
{
    struct tenon_request_options options = {.method = TENON_METHOD_GRAMMAR,
                                            .body = "{'response_format':{'type':'text'}}"};

    for (enum tenon_route route = TENON_ROUTE_LLAMA_CPP; route <= TENON_ROUTE_VLLM; route++) {
        const char *body = request_of(*state, route, "m", options);

        assert_null(strstr(body, "response_format"));
        assert_string_equal(reading_of(*state, route, body),
                            arena_printf(*state, "grammar %s", ticket_protocol.grammar_sha256));
    }
    expect_mention(request_of(*state, TENON_ROUTE_OLLAMA, "m", options), "no such method");
}

static void a_request_is_read_whoever_wrote_it(void **state)
{
    static const struct {
        enum tenon_route route;
        bool has_schema;
        const char *mode, *request;
    } cases[] = {
#define SCHEMA "{ 'const' :\n\t'~u00e9~/ ~u000A', 'minimum': 0.010 }"
        {TENON_ROUTE_OPENAI_CHAT, true, "strict_schema",
         "{'response_format':{'json_schema':{'schema':" SCHEMA ",'strict':true},'type':'json_schema'}}"},
        {TENON_ROUTE_OPENAI_CHAT, true, "json_mode",
         "{'response_format':{'type':'json_schema','json_schema':{'schema':" SCHEMA ",'strict':'true'}}}"},
        {TENON_ROUTE_OPENAI_CHAT, false, "json_mode",
         "{'response_format':{'type':'json_object','json_schema':{'schema':{},'strict':true}}}"},
        {TENON_ROUTE_OPENAI_CHAT, false, "unconstrained", "{'grammar':'root ::= [1]','json_schema':{}}"},
        {TENON_ROUTE_LLAMA_CPP, false, "unconstrained", "{'grammar':'root ::= [1]','json_schema':{}}"},
        {TENON_ROUTE_VLLM, true, "strict_schema", "{'structured_outputs':{'json':" SCHEMA "}}"},
        {TENON_ROUTE_GEMINI, false, "unconstrained", "{'generationConfig':{'responseSchema':{}}}"},
        {TENON_ROUTE_GEMINI, false, "json_mode",
         "{'generationConfig':{'responseMimeType':'application/json'}}"},
        {TENON_ROUTE_OLLAMA, false, "json_mode", "{'format':'json'}"},
        {TENON_ROUTE_ANTHROPIC_TOOL, true, "forced_tool",
         "{'tools':[{'name':'a','strict':true,'input_schema':{}},{'name':'b','input_schema':" SCHEMA
         "}],'tool_choice':{'type':'tool','name':'b'}}"},
        {TENON_ROUTE_ANTHROPIC_TOOL, false, "unconstrained",
         "{'tools':[{'name':'a','strict':true,'input_schema':{}}],'tool_choice':{'type':'auto','name':'a'}}"},
        {TENON_ROUTE_ANTHROPIC, false, "unconstrained",
         "{'tools':[{'name':'mine','strict':true,'input_schema':{}}],'tool_choice':{'type':'tool','name':'"
         "mine'}}"},
    };
    const char *compact = spelled(*state, "{'const':'\xC3\xA9/ ~n','minimum':0.010}");
    char digest[TENON_SHA256_TEXT_SIZE];
    struct tenon_error error;

    assert_true(tenon_sha256(compact, strlen(compact), digest));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            reading_of(*state, cases[i].route, spelled(*state, cases[i].request)),
            arena_printf(*state, "%s %s", cases[i].mode, cases[i].has_schema ? digest : "none"));
    assert_null(tenon_decoder_new(&(struct tenon_exchange){TENON_ROUTE_OLLAMA,
                                                           string_of("{\"format\":{},\"format\":1}"),
                                                           .stream = false},
                                  &error));
    expect_mention(error.message, "repeats");
}

static void only_the_forced_tool_is_unwrapped(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *body;
    } calls[] = {
        {TENON_ROUTE_ANTHROPIC,
         "{'content':[{'type':'tool_use','name':'%s','input':{'a':1.0}}],'stop_reason':'tool_use'}"},
        {TENON_ROUTE_BEDROCK, "{'output':{'message':{'content':[{'toolUse':{'name':'%s','input':{'a':1.0}}}]}"
                              "},'stopReason':'tool_use'}"},
    };

    for (size_t i = 0; i < 2 * COUNT_OF(calls); i++) {
        const char *body = calls[i / 2].body, *name = strstr(body, "%s");
        const char *reply =
            arena_printf(*state, "%.*s%s%s", (int)(name - body), body, i % 2 ? "mine" : "ticket", name + 2);
        struct tenon_exchange exchange = {.route = calls[i / 2].route,
                                          .request =
                                              string_of(request_of(*state, calls[i / 2].route, OLD_CLAUDE,
                                                                   (struct tenon_request_options){0}))};
        struct tenon_generation *generation =
            decode_at_every_cut(&exchange, 200, string_of(spelled(*state, reply)));

        assert_int_equal(generation->envelope.decoding_mode, TENON_DECODING_FORCED_TOOL);
        assert_int_equal(generation->envelope.finish_reason,
                         i % 2 ? TENON_FINISH_NO_OUTPUT : TENON_FINISH_STOP);
        if (i % 2 == 0)
            assert_string_equal(generation->envelope.payload.data, "{\"a\":1.0}");
        tenon_generation_free(generation);
    }
}

static void the_model_picks_native_output_or_a_tool(void **state)
{
    static const char *const native[] = {
        NEW_CLAUDE,         "claude-haiku-4-5-20251001", "anthropic/claude-opus-4.6", "claude-opus-5",
        "claude-fable-5-1", "claude-mythos-preview",     "claude-opus-4-10",          "claude-opus-4-1"};
    static const char *const forced[] = {OLD_CLAUDE, "claude-opus-4-0", "claude-sonnet-4-20250514",
                                         "us.anthropic.claude-sonnet-4-20250514-v1:0", "glm-4.6"};
    static const char *const unforceable[] = {"claude-fable-5-1", "claude-opus-5-5", "claude-sonnet-5.6"};
    const struct tenon_request_options plain = {0};

    for (size_t i = 0; i < COUNT_OF(native); i++)
        expect_mention(request_of(*state, TENON_ROUTE_ANTHROPIC, native[i], plain), "output_config");
    for (size_t i = 0; i < COUNT_OF(forced); i++)
        expect_mention(reading_of(*state, TENON_ROUTE_ANTHROPIC,
                                  request_of(*state, TENON_ROUTE_ANTHROPIC, forced[i], plain)),
                       "forced_tool");
    for (size_t i = 0; i < COUNT_OF(unforceable); i++)
        expect_mention(request_of(*state, TENON_ROUTE_ANTHROPIC_TOOL, unforceable[i], plain),
                       "rejects a forced tool");
    expect_mention(request_of(*state, TENON_ROUTE_ANTHROPIC_TOOL, "claude-haiku-5-5", plain),
                   "\"strict\":true");
    expect_mention(request_of(*state, TENON_ROUTE_ANTHROPIC, "glm-4.6",
                              (struct tenon_request_options){.method = TENON_METHOD_SCHEMA}),
                   "output_config");
}

static void bedrock_has_native_output_for_fewer_models(void **state)
{
    static const char *const modes[][2] = {
        {"us.anthropic.claude-opus-4-1-20250805-v1:0", "forced_tool"},
        {"us.anthropic.claude-opus-4-5-20251101-v1:0", "strict_schema"},
        {"us.anthropic.claude-fable-5", "forced_tool"},
        {"us.anthropic.claude-fable-5-1", "unconstrained"},
        {"anthropic.claude-mythos-preview-v1:0", "strict_schema"},
    };

    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const char *body =
            request_of(*state, TENON_ROUTE_BEDROCK, modes[i][0], (struct tenon_request_options){0});

        expect_mention(reading_of(*state, TENON_ROUTE_BEDROCK, body), modes[i][1]);
    }
}

static void the_callers_body_survives(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *body, *expected;
    } cases[] = {
        {TENON_ROUTE_OPENAI_CHAT, "{'temperature': 0.7, 'seed': 18446744073709551615, 'stop': ['~u0000']}",
         "{'temperature':0.7,'seed':18446744073709551615,'stop':['~u0000'],"},
        {TENON_ROUTE_OPENAI_CHAT,
         "{'messages':[{'role':'system','content':'A'},{'role':'user','content':'B'}]}",
         "[{'role':'system','content':'A~n~nBe "
         "brief'},{'role':'user','content':'B'},{'role':'user','content':'Hi'}]"},
        {TENON_ROUTE_OPENAI_RESPONSES, "{'input':'B','text':{'verbosity':'low'}}",
         "[{'role':'user','content':'B'},{'role':'user','content':'Hi'}],'text':{'verbosity':'low','format':"
         "{"},
        {TENON_ROUTE_ANTHROPIC, "{'tools':[{'name':'mine'}],'output_config':{'effort':'low'}}",
         "{'tools':[{'name':'mine'}],'output_config':{'effort':'low','format':{"},
        {TENON_ROUTE_ANTHROPIC, "{'thinking':{'type':'enabled','budget_tokens':10000}}",
         "'max_tokens':18192"},
        {TENON_ROUTE_ANTHROPIC, "{'system':[{'type':'text','text':'A'}]}",
         "'text':'A'},{'type':'text','text':'Be brief'}]"},
        {TENON_ROUTE_ANTHROPIC_TOOL, "{'tools':[{'name':'mine'}],'thinking':{'type':'adaptive'}}",
         "{'tools':[{'name':'mine'},{'name':'ticket',"},
        {TENON_ROUTE_GEMINI, "{'generationConfig':{'topP':0.1,'responseJsonSchema':{}}}",
         "{'topP':0.1,'responseMimeType':'application/json','responseSchema':{"},
        {TENON_ROUTE_OLLAMA, "{}", "'stream':false"},
        {TENON_ROUTE_ANTHROPIC_TOOL, "{'tools':[{'name':'ticket'}]}",
         "error: the request body has its own tool"},
        {TENON_ROUTE_GEMINI, "{'generationConfig':3}", "must be an object"},
        {TENON_ROUTE_VLLM, "{'messages':{}}", "must be a list"},
        {TENON_ROUTE_VLLM, "{'a':1,'a':2}", "is repeated"},
        {TENON_ROUTE_VLLM, "[]", "must be one JSON object"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_mention(merged(*state, cases[i].route, cases[i].body), spelled(*state, cases[i].expected));
}

struct merge {
    enum tenon_route route;
    const char *model, *body, *expected;
};

static void expect_merges(struct arena *arena, const struct merge *merges, size_t count)
{
    for (const struct merge *merge = merges; merge < merges + count; merge++) {
        const char *found = request_of(arena, merge->route, merge->model,
                                       (struct tenon_request_options){.body = merge->body});

        expect_mention(found,
                       strncmp(found, "error", 5) == 0 ? merge->expected : spelled(arena, merge->expected));
    }
}

static void ollama_is_told_not_to_cut_the_prompt(void **state)
{
    static const struct merge merges[] = {
        {TENON_ROUTE_OLLAMA, "m", NULL, "'stream':false,'truncate':false,'shift':false}"},
        {TENON_ROUTE_OLLAMA, "m", "{'truncate':true,'shift':true}", "{'truncate':true,'shift':true,"},
    };

    expect_merges(*state, merges, COUNT_OF(merges));
}

static void a_body_fits_only_its_own_family(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *body;
    } families[] = {
        {TENON_ROUTE_VLLM, "{'messages':[{'role':'system','content':[{'type':'text','text':'A'}]}]}"},
        {TENON_ROUTE_OPENAI_RESPONSES, "{'input':'A'}"},
        {TENON_ROUTE_ANTHROPIC, "{'messages':[{'role':'user','content':[{'type':'tool_result'}]}]}"},
        {TENON_ROUTE_GEMINI, "{'contents':[{'role':'user','parts':[{'text':'A'}]}]}"},
        {TENON_ROUTE_BEDROCK, "{'messages':[{'role':'user','content':[{'text':'A'}]}]}"},
        {TENON_ROUTE_OLLAMA, "{'messages':[{'role':'user','content':'A','images':['AA']}]}"},
    };
    static const struct merge merges[] = {
        {TENON_ROUTE_OLLAMA, "m", "{'temperature':0}", "{'options':{'temperature':0}"},
        {TENON_ROUTE_OLLAMA, "m", "{'stop':'A'}", "has 'stop'"},
        {TENON_ROUTE_LLAMA_CPP, "m", "{'system':'A'}", "has 'system'"},
        {TENON_ROUTE_OPENAI_CHAT, "m", "{'tools':[{'input_schema':{}}]}", "has 'input_schema'"},
        {TENON_ROUTE_BEDROCK, "m", "{'messages':[{'role':'user','content':'A'}]}", "text in place of"},
        {TENON_ROUTE_GEMINI, "m", "{'generation_config':{'seed':1,'response_schema':{}}}",
         "{'generationConfig':{'seed':1,'responseMimeType'"},
        {TENON_ROUTE_GEMINI, "m", "{'generation_config':{},'generationConfig':{}}", "keep one"},
        {TENON_ROUTE_VLLM, "m", "{'guided_regex':'a','stream':true}", "{'stream':true,'model'"},
        {TENON_ROUTE_VLLM, "m", "{'stream':true}", "'include_usage':true"},
    };

    for (size_t from = 0; from < COUNT_OF(families); from++)
        for (size_t to = 0; to < COUNT_OF(families); to++)
            expect_mention(merged(*state, families[to].route, families[from].body),
                           from == to ? "Be brief" : "rewrite the body");
    expect_merges(*state, merges, COUNT_OF(merges));
}

static void a_request_has_one_cap(void **state)
{
    static const char *const spellings[] = {"max_tokens", "max_completion_tokens", "max_output_tokens",
                                            "n_predict"};
    static const struct merge merges[] = {
        {TENON_ROUTE_OPENAI_CHAT, "m", "{'max_tokens':5}", "{'max_tokens':5,"},
        {TENON_ROUTE_OPENAI_CHAT, "m", "{'max_tokens':5,'max_completion_tokens':6}", "disagree"},
        {TENON_ROUTE_OLLAMA, "m", "{'max_tokens':5}", "'options':{'num_predict':5}"},
        {TENON_ROUTE_ANTHROPIC, NEW_CLAUDE, "{'max_completion_tokens':5}", "'max_tokens':5}"},
        {TENON_ROUTE_VERTEX, "m", "{'generation_config':{'max_output_tokens':5}}", "'maxOutputTokens':5}"},
    };

    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        for (size_t i = 0; i < COUNT_OF(spellings); i++) {
            struct tenon_request_options options = {.body = arena_printf(*state, "{'%s':7771}", spellings[i]),
                                                    .max_tokens = 7772};
            const char *body = request_of(*state, route, NEW_CLAUDE, options);

            expect_mention(body, ":7772");
            assert_null(strstr(strstr(body, ":7772") + 1, ":7772"));
            assert_null(strstr(body, ":7771"));
        }
    }
    expect_merges(*state, merges, COUNT_OF(merges));
}

static void no_tool_is_silently_shut_out(void **state)
{
#define FUNCTIONS "{'tools':[{'function':{}}]"
#define DECLARATIONS "{'tools':[{'functionDeclarations':[]}]"
#define MINE "{'tools':[{'name':'mine'}]"
    static const struct merge merges[] = {
        {TENON_ROUTE_LLAMA_CPP, "m", FUNCTIONS "}", "cannot call"},
        {TENON_ROUTE_VLLM, "m", FUNCTIONS ",'tool_choice':'required'}", "cannot call"},
        {TENON_ROUTE_VLLM, "m", FUNCTIONS ",'tool_choice':'none'}", "'response_format'"},
        {TENON_ROUTE_OLLAMA, "m", FUNCTIONS "}", "cannot call"},
        {TENON_ROUTE_OLLAMA, "m", "{'tools':[]}", "'format'"},
        {TENON_ROUTE_OPENAI_CHAT, "m", FUNCTIONS "}", "'response_format'"},
        {TENON_ROUTE_VERTEX, "gemini-2.5-pro", DECLARATIONS "}", "cannot call"},
        {TENON_ROUTE_GEMINI, "gemini-3-pro", DECLARATIONS "}", "'responseSchema'"},
        {TENON_ROUTE_ANTHROPIC_TOOL, NEW_CLAUDE, MINE "}", "'tool_choice':{'type':'any'"},
        {TENON_ROUTE_ANTHROPIC_TOOL, NEW_CLAUDE, MINE ",'tool_choice':{'type':'none'}}",
         "'tool_choice':{'type':'tool','name':'ticket'"},
        {TENON_ROUTE_ANTHROPIC_TOOL, NEW_CLAUDE, MINE ",'tool_choice':{'type':'tool','name':'mine'}}",
         "requires one of its own"},
        {TENON_ROUTE_BEDROCK, OLD_CLAUDE, "{'toolConfig':{'tools':[{}],'toolChoice':{'auto':{}}}}",
         "'toolChoice':{'any':{}}"},
        {TENON_ROUTE_BEDROCK, OLD_CLAUDE, "{'toolConfig':{'tools':[{}],'toolChoice':{'any':{}}}}",
         "requires one of its own"},
    };
    struct tenon_request_options shared = {.body = MINE "}"},
                                 prompted = {.body = FUNCTIONS "}", .method = TENON_METHOD_PROMPT};

    expect_merges(*state, merges, COUNT_OF(merges));
    expect_mention(request_of(*state, TENON_ROUTE_LLAMA_CPP, "m", prompted), "\"tools\"");
    expect_mention(reading_of(*state, TENON_ROUTE_ANTHROPIC_TOOL,
                              request_of(*state, TENON_ROUTE_ANTHROPIC_TOOL, NEW_CLAUDE, shared)),
                   "strict_schema");
}

static void an_answer_beside_a_call_is_none(void **state)
{
#define ANSWER "{'toolUse':{'name':'ticket','input':{}}}"
    static const char *const endings[][2] = {
        {ANSWER, "stop"},
        {"{'toolUse':{'name':'search','type':'server_tool_use'}}," ANSWER, "stop"},
        {ANSWER ",{'toolUse':{'name':'mine','input':{}}}", "no_output"},
    };
    struct tenon_request_options options = {.body =
                                                "{'toolConfig':{'tools':[{'toolSpec':{'name':'mine'}}]}}"};
    struct tenon_exchange exchange = {
        .route = TENON_ROUTE_BEDROCK,
        .request = string_of(request_of(*state, TENON_ROUTE_BEDROCK, OLD_CLAUDE, options))};

    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *reply = arena_printf(
            *state, "{'output':{'message':{'content':[%s]}},'stopReason':'tool_use'}", endings[i][0]);
        struct tenon_generation *generation =
            decode_in_pieces(&exchange, 200, string_of(spelled(*state, reply)), 0, 1);

        assert_string_equal(tenon_finish_reason_name(generation->envelope.finish_reason), endings[i][1]);
        tenon_generation_free(generation);
    }
}

static void a_forced_tool_turns_thinking_off_and_says_so(void **state)
{
    struct tenon_request_options options = {
        .body = spelled(*state, "{'thinking':{'type':'enabled','budget_tokens':2000}}")};
    struct tenon_error error;
    struct tenon_request *request = tenon_request_new(&ticket_protocol, TENON_ROUTE_ANTHROPIC_TOOL,
                                                      NEW_CLAUDE, "Hi", &options, NULL, &error);

    expect_mention(request->body.data, spelled(*state, "'thinking':{'type':'disabled'}"));
    expect_mention(request->notice, "thinking is turned off");
    tenon_request_free(request);
}

static void a_request_that_cannot_meet_its_contract_is_not_made(void **state)
{
    struct tenon_protocol narrow = ticket_protocol;
    struct tenon_error error;

    (void)state;
    narrow.dialect_count = 1;

    struct tenon_contract *strict = tenon_bind(&ticket_protocol, NULL, &error),
                          *other = tenon_bind(&narrow, NULL, &error);

    assert_null(
        tenon_request_new(&ticket_protocol, TENON_ROUTE_ANTHROPIC, OLD_CLAUDE, "Hi", NULL, strict, &error));
    expect_mention(error.message, "strict_decoding_required");
    assert_null(tenon_request_new(&ticket_protocol, TENON_ROUTE_OLLAMA, "m", "Hi", NULL, other, &error));
    expect_mention(error.message, "decoder_schema_mismatch");
    assert_null(tenon_request_new(&narrow, TENON_ROUTE_OLLAMA, "m", "Hi", NULL, NULL, &error));
    expect_mention(error.message, "--route ollama");
    assert_null(tenon_request_new(&narrow, TENON_ROUTE_OPENAI_CHAT, "m", "caf\xE9", NULL, NULL, &error));
    expect_mention(error.message, "UTF-8");
    assert_null(tenon_request_new(&narrow, TENON_ROUTE_OPENAI_CHAT, "m", NULL, NULL, NULL, &error));
    expect_mention(error.message, "nothing to ask");
    tenon_contract_free(strict);
    tenon_contract_free(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_route_sends_its_dialect_exactly),
        ARENA_TEST(local_runtimes_take_the_grammar),
        ARENA_TEST(a_request_is_read_whoever_wrote_it),
        ARENA_TEST(only_the_forced_tool_is_unwrapped),
        ARENA_TEST(the_model_picks_native_output_or_a_tool),
        ARENA_TEST(bedrock_has_native_output_for_fewer_models),
        ARENA_TEST(the_callers_body_survives),
        ARENA_TEST(ollama_is_told_not_to_cut_the_prompt),
        ARENA_TEST(a_body_fits_only_its_own_family),
        ARENA_TEST(a_request_has_one_cap),
        ARENA_TEST(no_tool_is_silently_shut_out),
        ARENA_TEST(an_answer_beside_a_call_is_none),
        ARENA_TEST(a_forced_tool_turns_thinking_off_and_says_so),
        ARENA_TEST(a_request_that_cannot_meet_its_contract_is_not_made),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
