/* The calls in a response, the turn that goes back, and the verdict on one call. */
#include <stdlib.h>
#include <string.h>

#include "envelope/decoder.h"
#include "runtime/client/samples.h"
#include "ticket.h"

struct sample {
    const char *route, *body;
    const char *calls; /* "id name arguments;" for each */
    const char *turn;  /* NULL if it is not looked at */
};

#define EVENT(json) "data: " json "\n\n"
#define CHAT(calls, reason) \
    "{'choices':[{'message':{'content':null,'tool_calls':[" calls "]},'finish_reason':'" reason "'}]}"
#define CALL(id, name, arguments) \
    "{'id':'" id "','type':'function','function':{'name':'" name "','arguments':'" arguments "'}}"
#define DELTA(members) EVENT("{'choices':[{'delta':{" members "}}]}")
#define PIECE(members, function) DELTA("'tool_calls':[{" members "'function':{" function "}}]")
#define CALLED EVENT("{'choices':[{'delta':{},'finish_reason':'tool_calls'}]}")
#define CHAT_TURN(members) "{'role':'assistant'," members "}"
#define START(index, block) \
    EVENT("{'type':'content_block_start','index':" index ",'content_block':" block "}")
#define GROW(index, type, member) \
    EVENT("{'type':'content_block_delta','index':" index ",'delta':{'type':'" type "'," member "}}")
#define STOP(reason) \
    EVENT("{'type':'message_delta','delta':{'stop_reason':'" reason "'}}") EVENT("{'type':'message_stop'}")
#define USE(id) "{'type':'tool_use','id':'" id "','name':'f','input':{}}"
#define FUNCTION(id, more) "{'type':'function_call','call_id':'" id "','name':'f','arguments':'{}'" more "}"
#define ITEM(stage, item) EVENT("{'type':'response.output_item." stage "','item':" item "}")
#define COMPLETED(items) \
    EVENT("{'type':'response.completed','response':{'status':'completed','output':[" items "]}}")
#define GOOGLE(parts, reason) "{'candidates':[{'content':{'parts':[" parts "]},'finishReason':'" reason "'}]}"
#define FRAME(type, index, member) "{'contentBlock" type "':{'contentBlockIndex':" index "," member "}}\n"
#define MADE_UP(number) TENON_MADE_UP_ID "0_" number

static const struct sample whole_samples[] = {
    {"openai-chat", CHAT(CALL("a", "f", "{~'x~':1e400}") "," CALL("b", "f", " "), "stop"),
     "a f {'x':1e400};b f {};",
     CHAT_TURN("'content':null,'tool_calls':[" CALL("a", "f", "{~'x~':1e400}") "," CALL("b", "f", "{}") "]")},
    {"openai-chat", CHAT(CALL("a", "f", "{") "," CALL("a", "g", "{}") "," CALL("", "h", "{}"), "tool_calls"),
     "a f {;" MADE_UP("2") " g {};" MADE_UP("3") " h {};",
     CHAT_TURN("'content':null,'tool_calls':[" CALL("a", "f", "{}") "," CALL(
         MADE_UP("2"), "g", "{}") "," CALL(MADE_UP("3"), "h", "{}") "]")},
    {"vllm",
     CHAT("{'id':'a','extra_content':{'s':1},'function':{'name':'f~u0000g','arguments':{'x':1}}}", "stop"),
     "a f\xEF\xBF\xBDg {'x':1};",
     CHAT_TURN("'content':null,'tool_calls':[{'id':'a','type':'function','function':{'name':'f\xEF\xBF\xBDg',"
               "'arguments':'{~'x~':1}'},'extra_content':{'s':1}}]")},
    {"openai-chat", CHAT(CALL("a", "f", "{}"), "length"), "", ""},
    {"openai-chat", CHAT(CALL("a", "f", "{}"), "content_filter"), "", ""},
    {"openai-chat", CHAT("{'id':'a','function':{'name':'f','name':'g'}}", "tool_calls"), "", ""},
    {"anthropic",
     "{'stop_reason':'tool_use','content':[{'type':'redacted_thinking','data':'x'},{'type':'text','text':''},"
     "{'type':'new','n':1.10},{'type':'mcp_tool_use','id':'m','name':'g','input':{}}," USE("a") "]}",
     "a f {};",
     "{'role':'assistant','content':[{'type':'redacted_thinking','data':'x'},{'type':'new','n':1.10},"
     "{'type':'mcp_tool_use','id':'m','name':'g','input':{}}," USE("a") "]}"},
    {"anthropic", "{'stop_reason':'schema_enforcement_failed','content':[" USE("a") "]}", "", ""},
    {"anthropic", "{'stop_reason':'refusal','content':[" USE("a") "]}", "", ""},
    {"openai-responses",
     "{'status':'completed','output':[{'type':'reasoning','id':'r'}," FUNCTION("a", "") "," FUNCTION(
         "a", "") "," FUNCTION("b", "") "]}",
     "a f {};b f {};", "{'type':'reasoning','id':'r'}," FUNCTION("a", "") "," FUNCTION("b", "")},
    {"openai-responses", "{'status':'completed','output':[" FUNCTION("a", ",'status':'incomplete'") "]}", "",
     ""},
    {"gemini",
     GOOGLE("{'functionCall':{'name':'f'},'thoughtSignature':'s'},{'functionCall':{'name':'f'}}", "STOP"),
     MADE_UP("1") " f {};" MADE_UP("2") " f {};",
     "{'role':'model','parts':[{'functionCall':{'name':'f'},'thoughtSignature':'s'},{'functionCall':{'name':'"
     "f'}}]}"},
    {"vertex", GOOGLE("{'functionCall':{'name':'f'}}", "UNEXPECTED_TOOL_CALL"), "", ""},
    {"vertex", GOOGLE("{'functionCall':{'name':'f','willContinue':true}}", "STOP"), "", ""},
    {"bedrock",
     "{'stopReason':'tool_use','output':{'message':{'content':[{'toolUse':{'type':'server_tool_use','name':'"
     "g'}},"
     "{'toolUse':{'toolUseId':'a','name':'f'}}]}}}",
     "a f {};", NULL},
    {0},
};

static const struct sample stream_samples[] = {
    /* Interleaved, with a surrogate pair in two pieces. */
    {"openai-chat",
     PIECE("'index':7,'id':'a',", "'name':'f','arguments':'{~'x~':~'~ud83d'")
         PIECE("'index':2,'id':'b',", "'name':'g'")
             PIECE("'index':7,'id':'',", "'name':null,'arguments':'~ude00~'}'")
                 PIECE("'index':2,", "'arguments':'{}'") CALLED,
     "a f {'x':'\xF0\x9F\x98\x80'};b g {};", NULL},
    {"openai-chat",
     PIECE("'index':0,'id':'a',", "'name':'f','arguments':'{'") PIECE("'index':0,'id':'b',", "'name':'f'")
         PIECE("'index':0,'id':'a',", "'name':'f','arguments':'}'") CALLED,
     "a f {};b f {};", NULL},
    {"openai-chat",
     PIECE("", "'name':'f','arguments':'{}'") PIECE("", "'name':'f','arguments':'{}'") PIECE("", "'name':'g'")
         CALLED,
     MADE_UP("1") " f {};" MADE_UP("2") " f {};" MADE_UP("3") " g {};", NULL},
    {"llama-cpp",
     DELTA("'reasoning_content':'H','reasoning_details':[1]")
         DELTA("'reasoning_content':'m','reasoning_details':[2]") DELTA("'content':'So'")
             PIECE("'id':'a',", "'name':'f'") CALLED,
     "a f {};",
     CHAT_TURN("'content':'So','reasoning_content':'Hm','reasoning_details':[1,2],'tool_calls':[" CALL(
         "a", "f", "{}") "]")},
    {"openai-chat", PIECE("'id':'a',", "'name':'f','arguments':'{}'"), "", ""},
    {"openai-chat", PIECE("'id':'a',", "'name':'f'") CALLED PIECE("'id':'a',", "'arguments':'{}'"), "", ""},
    {"openai-chat", PIECE("'id':'a',", "'name':'f'") CALLED EVENT("{'error':'Lost'}"), "", ""},
    {"anthropic",
     START("0", "{'type':'thinking','thinking':'','signature':''}")
         GROW("0", "signature_delta", "'signature':'s'") START("1", "{'type':'text','text':''}")
             START("2", "{'type':'text','text':'A','citations':[]}")
                 GROW("2", "citations_delta", "'citation':{'n':1}") GROW("2", "text_delta", "'text':'b'")
                     START("3", "{'type':'server_tool_use','input':{}}") START("4", USE("a"))
                         GROW("4", "input_json_delta", "'partial_json':'{~'x~':'")
                             GROW("3", "input_json_delta", "'partial_json':'{~'q~':0}'")
                                 GROW("4", "input_json_delta", "'partial_json':'1.0}'")
                                     START("5", "{'type':'found','content':[{'n':2}]}") STOP("tool_use"),
     "a f {'x':1.0};",
     "{'role':'assistant','content':[{'type':'thinking','thinking':'','signature':'s'},"
     "{'type':'text','text':'Ab','citations':[{'n':1}]},{'type':'server_tool_use','input':{'q':0}},"
     "{'type':'tool_use','id':'a','name':'f','input':{'x':1.0}},{'type':'found','content':[{'n':2}]}]}"},
    /* Arguments cannot break out of their place in the turn. */
    {"anthropic",
     START("0", USE("a")) GROW("0", "input_json_delta", "'partial_json':'{}},{'") STOP("tool_use"),
     "a f {}},{;", "{'role':'assistant','content':[" USE("a") "]}"},
    {"anthropic", START("0", USE("a")) STOP("max_tokens"), "", ""},
    {"openai-responses",
     ITEM("done", "{'type':'reasoning','id':'r','encrypted_content':'1'}") ITEM("done", FUNCTION("a", ""))
         COMPLETED("{'type':'reasoning','id':'r','encrypted_content':'2'}," FUNCTION(
             "a", ",'id':'i'") "," FUNCTION("b", "")),
     "a f {};b f {};",
     "{'type':'reasoning','id':'r','encrypted_content':'1'}," FUNCTION("a", "") "," FUNCTION("b", "")},
    {"openai-responses", ITEM("done", FUNCTION("a", "")) ITEM("added", FUNCTION("b", "")) COMPLETED(""), "",
     ""},
    {"gemini",
     EVENT(GOOGLE("{'functionCall':{'id':'a','name':'f'}}", ""))
         EVENT(GOOGLE("{'text':''},{'text':'','thoughtSignature':'s'}", "STOP")),
     "a f {};",
     "{'role':'model','parts':[{'functionCall':{'id':'a','name':'f'}},{'text':'','thoughtSignature':'s'}]}"},
    {"bedrock",
     FRAME("Delta", "0", "'delta':{'reasoningContent':{'signature':'s'}}") FRAME(
         "Delta", "1", "'delta':{'reasoningContent':{'redactedContent':'r'}}")
         FRAME("Delta", "2", "'delta':{'text':'So'}") FRAME(
             "Start", "3",
             "'start':{'toolUse':{'toolUseId':'a','name':'f'}}") "{'messageStop':{'stopReason':'tool_use'}}",
     "a f {};",
     "{'role':'assistant','content':[{'reasoningContent':{'reasoningText':{'text':'','signature':'s'}}},"
     "{'reasoningContent':{'redactedContent':'r'}},{'text':'So'},{'toolUse':{'toolUseId':'a','name':'f','"
     "input':{}}}]}"},
    {"ollama",
     "{'message':{'thinking':'Hm','tool_calls':[{'function':{'name':'f'}}]}}\n"
     "{'message':{'tool_calls':[{'id':'b','function':{'name':'g','arguments':{'x':1}}}]},'done':true,'done_"
     "reason':'stop'}",
     MADE_UP("1") " f {};b g {'x':1};",
     CHAT_TURN("'content':'','thinking':'Hm','tool_calls':[{'function':{'name':'f'}},{'id':'b','function':{'"
               "name':'g','arguments':{'x':1}}}]")},
    {0},
};

static struct tenon_string body_of(struct arena *arena, const char *text)
{
    return tenon_whole_text(spelled(arena, text));
}

static const char *calls_in(struct arena *arena, const struct tenon_generation *generation)
{
    const char *list = "";

    for (size_t i = 0; i < generation->envelope.call_count; i++) {
        const struct tenon_tool_call *call = &generation->envelope.calls[i];

        list = arena_printf(arena, "%s%s %s %s;", list, call->id, call->name, call->arguments.data);
    }
    return list;
}

static struct tenon_generation *reopened(const struct tenon_generation *generation)
{
    struct tenon_generation *read =
        tenon_generation_read(generation->record.json.data, generation->record.json.size, NULL);

    assert_non_null(read);
    assert_string_equal(read->record.sha256, generation->record.sha256);
    return read;
}

static void check_samples(struct arena *arena, const struct sample *sample, bool stream)
{
    for (; sample->route; sample++) {
        struct tenon_exchange exchange = {.route = tenon_route_named(sample->route), .stream = stream};
        struct tenon_string body = body_of(arena, sample->body);
        struct tenon_generation *generation = decode_at_every_cut(&exchange, 200, body);

        assert_non_null(generation);

        struct tenon_generation *read = reopened(generation);

        assert_string_equal(calls_in(arena, read), spelled(arena, sample->calls));
        if (sample->turn)
            assert_string_equal(turn_at_every_cut(arena, &exchange, body), spelled(arena, sample->turn));
        tenon_generation_free(generation);
        tenon_generation_free(read);
    }
}

static void whole_responses_give_their_calls_and_turn(void **state)
{
    check_samples(*state, whole_samples, false);
}

static void streams_give_their_calls_and_turn(void **state)
{
    check_samples(*state, stream_samples, true);
}

static struct tenon_generation *decoded(struct arena *arena, const char *route, const char *body)
{
    struct tenon_string text = body_of(arena, body);

    return decode_in_pieces(&(struct tenon_exchange){.route = tenon_route_named(route)}, 200, text, text.size,
                            1);
}

static void arguments_that_are_not_text_are_kept_exactly(void **state)
{
    struct tenon_generation *generation =
        decoded(*state, "vllm", CHAT(CALL("a", "f", "{}~u0000~ud800"), "stop"));
    struct tenon_generation *read = reopened(generation);

    assert_non_null(strstr(read->record.json.data, "\"arguments\":null,\"arguments_hex\":\"7b7d00eda080\""));
    assert_int_equal(read->envelope.calls->arguments.size, 6);
    assert_memory_equal(read->envelope.calls->arguments.data, "{}\0\xED\xA0\x80", 6);
    tenon_generation_free(generation);
    tenon_generation_free(read);
}

static void too_many_calls_are_an_error(void **state)
{
    for (size_t count = TENON_MAX_CALLS; count <= TENON_MAX_CALLS + 1; count++) {
        struct text calls = text_new(*state);

        for (size_t i = 0; i < count; i++)
            text_printf(&calls, "%s" CALL("%zu", "f", "{}"), i ? "," : "", i);

        struct tenon_generation *generation =
            decoded(*state, "vllm", arena_printf(*state, CHAT("%s", "stop"), calls.data));

        assert_int_equal(generation->envelope.call_count, count > TENON_MAX_CALLS ? 0 : count);
        tenon_generation_free(generation);
    }
}

static void a_streamed_turn_has_at_most_4096_blocks(void **state)
{
    for (size_t count = 4096; count <= 4097; count++) {
        struct text events = text_new(*state);
        struct tenon_error error;
        struct tenon_decoder *decoder = tenon_decoder_new(
            &(struct tenon_exchange){.route = TENON_ROUTE_ANTHROPIC, .stream = true}, &error);

        for (size_t i = 0; i < count; i++)
            text_printf(&events, START("%zu", "{'type':'text','text':'a'}"), i);
        text_add(&events, STOP("end_turn"));
        decoder->keeps_turn = true;
        tenon_decoder_feed(decoder, spelled(*state, events.data), events.size);

        struct tenon_generation *generation = tenon_decoder_finish(decoder, &error);

        assert_int_equal(generation->envelope.finish_reason,
                         count == 4096 ? TENON_FINISH_STOP : TENON_FINISH_PROVIDER_ERROR);
        tenon_generation_free(generation);
        tenon_decoder_free(decoder);
    }
}

static void a_call_that_quotes_the_key_is_not_kept(void **state)
{
    struct tenon_decoder *decoder =
        tenon_decoder_new(&(struct tenon_exchange){.route = TENON_ROUTE_VLLM}, NULL);
    struct tenon_string body =
        body_of(*state, CHAT(CALL("a", "f", "sk-0123456789abcdefghijklmn"), "tool_calls"));

    decoder->secrets = "sk-0123456789abcdefghijklmn\0";
    tenon_decoder_feed(decoder, body.data, body.size);

    const struct tenon_envelope *envelope = tenon_decoder_conclude(decoder, NULL);

    assert_int_equal(envelope->finish_reason, TENON_FINISH_PROVIDER_ERROR);
    assert_int_equal(envelope->call_count, 0);
    tenon_decoder_free(decoder);
}

static void cached_and_reasoning_tokens_are_recorded(void **state)
{
    static const char *const usages[][2] = {
        {"openai-chat", "{'usage':{'prompt_tokens':9,'prompt_tokens_details':{'cached_tokens':4},"
                        "'completion_tokens':7,'completion_tokens_details':{'reasoning_tokens':2}}}"},
        {"openai-responses", "{'usage':{'input_tokens':9,'input_tokens_details':{'cached_tokens':4},"
                             "'output_tokens':7,'output_tokens_details':{'reasoning_tokens':2}}}"},
        {"anthropic",
         "{'usage':{'input_tokens':2,'cache_read_input_tokens':4,'cache_creation_input_tokens':3,"
         "'output_tokens':7,'output_tokens_details':{'thinking_tokens':2}}}"},
        {"gemini", "{'usageMetadata':{'promptTokenCount':9,'cachedContentTokenCount':4,"
                   "'candidatesTokenCount':5,'thoughtsTokenCount':2}}"},
    };
    const char *usage =
        spelled(*state, "{'cached_tokens':4,'input_tokens':9,'output_tokens':7,'reasoning_tokens':2}");

    for (size_t i = 0; i < sizeof usages / sizeof *usages; i++) {
        struct tenon_generation *generation = decoded(*state, usages[i][0], usages[i][1]);

        assert_non_null(strstr(generation->record.json.data, usage));
        tenon_generation_free(generation);
    }
}

static const char *sent_digest(enum tenon_route route)
{
    const struct tenon_dialect *dialect = ticket_protocol.dialects;

    while (dialect->route != route)
        dialect++;
    return dialect->schema_sha256;
}

/* The outcome, or the first violation's code, of a call whose receipt replays from its stored generation. */
static const char *judge_call(struct arena *arena, const struct tenon_generation *response, size_t index,
                              const struct tenon_offer *offer)
{
    struct tenon_generation *call = tenon_generation_of_call(response, index, offer, NULL),
                            *read = reopened(call);
    struct tenon_verdict *first = tenon_verdict_new(&ticket_protocol, offer->contract, call, NULL, NULL);
    struct tenon_verdict *replay = tenon_verdict_new(&ticket_protocol, offer->contract, read, NULL, NULL);
    char *receipt = tenon_receipt_json(&first->receipt, NULL, NULL);
    const char *found = arena_printf(arena, "%s",
                                     first->receipt.violation_count ? first->receipt.violations->code
                                                                    : tenon_receipt_outcome(&first->receipt));
    struct tenon_verification verification;

    assert_true(tenon_verify(&replay->receipt, receipt, strlen(receipt), NULL, &verification, NULL));
    assert_int_equal(verification.drift, 0);
    assert_string_equal(read->envelope.call.response_sha256, response->record.sha256);
    assert_string_equal(read->envelope.call.id, response->envelope.calls[index].id);
    free(receipt);
    tenon_verdict_free(first);
    tenon_verdict_free(replay);
    tenon_generation_free(call);
    tenon_generation_free(read);
    return found;
}

#define TICKET(hours) "{~'title~':~'Leak~',~'hours~':" hours ",~'tags~':[~'roof~']}"

static void a_call_is_judged_and_replayed_as_an_answer_is(void **state)
{
    struct tenon_contract *contract = tenon_bind(&ticket_protocol, NULL, NULL);
    struct tenon_generation *response =
        decoded(*state, "openai-chat",
                CHAT(CALL("a", "ticket", TICKET("2")) "," CALL("b", "ticket", TICKET("0")), "tool_calls"));
    struct tenon_offer offer = {contract, sent_digest(TENON_ROUTE_OPENAI_CHAT), true};

    assert_string_equal(judge_call(*state, response, 0, &offer), "accepted");
    assert_string_equal(judge_call(*state, response, 1, &offer), "out_of_range");
    assert_null(tenon_generation_of_call(response, 2, &offer, NULL));
    assert_string_equal(
        judge_call(*state, response, 0, &(struct tenon_offer){contract, offer.schema_sha256, false}),
        "strict_decoding_required");
    assert_string_equal(
        judge_call(*state, response, 0, &(struct tenon_offer){contract, contract->record.sha256, true}),
        "decoder_schema_mismatch");
    tenon_generation_free(response);
    tenon_contract_free(contract);
}

static void calls_without_a_finish_reason_are_listed_but_not_offered(void **state)
{
    struct tenon_exchange exchange = {.route = TENON_ROUTE_VLLM, .stream = true};
    struct tenon_generation *response = decode_at_every_cut(
        &exchange, 200, body_of(*state, PIECE("'id':'a',", "'name':'f'") EVENT("[DONE]")));

    assert_string_equal(calls_in(*state, response), "a f {};");
    assert_int_equal(response->envelope.finish_reason, TENON_FINISH_PROVIDER_ERROR);
    assert_null(tenon_generation_of_call(response, 0, &(struct tenon_offer){0}, NULL));
    tenon_generation_free(response);
}

static void a_record_of_a_cut_off_response_yields_no_call(void **state)
{
    struct tenon_string json =
        body_of(*state, "{'schema_version':1,'finish_reason':'length',"
                        "'calls':[{'id':'a','name':'f','arguments':'{}~u0000~u00020'}]}");
    struct tenon_generation *response = tenon_generation_read(json.data, json.size, NULL);
    struct tenon_error error;

    assert_int_equal(response->envelope.calls->arguments.size, 5);
    assert_memory_equal(response->envelope.calls->arguments.data, "{}\0\0020", 5);
    assert_null(tenon_generation_of_call(response, 0, &(struct tenon_offer){0}, &error));
    assert_non_null(strstr(error.message, "did not end well"));
    tenon_generation_free(response);
}

static void the_commands_give_a_call_its_receipt(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "response.json",
             spelled(&box->arena,
                     CHAT(CALL("a", "ticket", TICKET("2")) "," CALL("b", "other", "{}"), "tool_calls")));
    expect_exit(box, 0,
                "cp \"$TOP/tests/runtime/client/ticket.yaml\" . && tenon bind ticket.yaml > contract.json && "
                "tenon request ticket.yaml --route openai-chat --model m --prompt Hi --method strict-tool | "
                "sed 's/Give your answer/Mine/' > request.json && "
                "tenon decode response.json --route openai-chat --request request.json");
    expect_mention(box->out, spelled(&box->arena, "{'arguments':'{}','id':'b','name':'other'}],'capabilities'"
                                                  ":['tools','strict_tools','forced_tool']"));
    expect_exit(
        box, 0,
        "tenon decode response.json --route openai-chat --request request.json --contract contract.json "
        "--call a > call.json && "
        "tenon receipt ticket.yaml --contract contract.json --generation call.json > receipt.json && "
        "tenon verify ticket.yaml --contract contract.json --generation call.json --receipt receipt.json");
    expect_mention(box->out, "verified: accepted");
    expect_exit(box, 2, "tenon decode response.json --route openai-chat --request request.json --call b");
    expect_mention(box->err, "offers no tool named 'other'");
    expect_exit(box, 2, "tenon decode response.json --route openai-chat --call c");
    expect_mention(box->err, "no such call");
}

static void a_grammar_is_recorded_with_its_compiler_and_options(void **state)
{
    struct tenon_exchange exchange = {
        TENON_ROUTE_LLAMA_CPP,
        .request = body_of(*state, "{'grammar':'root ::= [0-9]','grammar_lazy': false}")};
    struct tenon_generation *generation =
        decode_at_every_cut(&exchange, 200, body_of(*state, "{'system_fingerprint':'b1-abc'}"));

    assert_string_equal(generation->envelope.grammar.compiler, "llama-cpp b1-abc");
    assert_string_equal(generation->envelope.grammar.options, "{\"grammar_lazy\":false}");
    assert_int_equal(generation->envelope.capabilities, TENON_CAPABILITY_GRAMMAR);
    tenon_generation_free(generation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(whole_responses_give_their_calls_and_turn),
        ARENA_TEST(streams_give_their_calls_and_turn),
        ARENA_TEST(arguments_that_are_not_text_are_kept_exactly),
        ARENA_TEST(too_many_calls_are_an_error),
        ARENA_TEST(a_streamed_turn_has_at_most_4096_blocks),
        ARENA_TEST(a_call_that_quotes_the_key_is_not_kept),
        ARENA_TEST(cached_and_reasoning_tokens_are_recorded),
        ARENA_TEST(a_call_is_judged_and_replayed_as_an_answer_is),
        ARENA_TEST(calls_without_a_finish_reason_are_listed_but_not_offered),
        SANDBOX_TEST(the_commands_give_a_call_its_receipt),
        ARENA_TEST(a_grammar_is_recorded_with_its_compiler_and_options),
        ARENA_TEST(a_record_of_a_cut_off_response_yields_no_call),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
