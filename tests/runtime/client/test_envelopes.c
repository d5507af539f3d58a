#include <string.h>

#include "runtime/client/samples.h"

struct sample {
    const char *route, *finish;
    const char *text; /* the payload, or the refusal, or a part of the provider's message */
    const char *body;
};

#define CHAT(message, reason) "{'choices':[{'message':" message ",'finish_reason':" reason "}]}"
#define DELTA(text) "data: {'choices':[{'index':0,'delta':{'content':'" text "'}}]}\n\n"
#define REASON(word) "data: {'choices':[{'index':0,'delta':{},'finish_reason':'" word "'}]}\n\n"
#define DONE "data: [DONE]\n\n"
#define SAID(text) "{'type':'message','content':[{'type':'output_text','text':'" text "'}]}"
#define CLAUDE(blocks, reason) "{'content':[" blocks "],'stop_reason':'" reason "'}"
#define TEXT(text) "{'type':'text','text':'" text "'}"
#define CALL(name, input) "{'type':'tool_use','name':'" name "','input':" input "}"
#define START(index, block) \
    "data: {'type':'content_block_start','index':" index ",'content_block':" block "}\n\n"
#define PIECE(index, json)                               \
    "data: {'type':'content_block_delta','index':" index \
    ",'delta':{'type':'input_json_delta','partial_json':'" json "'}}\n\n"
#define ENDING(reason) "data: {'type':'message_delta','delta':{'stop_reason':'" reason "'}}\n\n"
#define MESSAGE_STOP "event: message_stop\ndata: {'type':'message_stop'}\n\n"
#define GOOGLE(parts, more) "{'candidates':[{'content':{'parts':[" parts "]}" more "}]}"
#define GOOGLE_STOP ",'finishReason':'STOP'"
#define ITEM(stage, item) "data: {'type':'response.output_item." stage "','item':" item "}\n\n"
#define COMPLETED(items) \
    "data: {'type':'response.completed','response':{'status':'completed','output':[" items "]}}\n\n"
#define BATCHED(status, body) \
    "{'custom_id':'a','response':{'status_code':" status ",'body':" body "},'error':null}"

static const struct sample batch_samples[] = {
    {"openai-chat", "stop", "1", BATCHED("200", CHAT("{'content':'1'}", "'stop'"))},
    {"openai-chat", "provider_error", "Bad", BATCHED("400", "{'error':{'message':'Bad'}}")},
    {"openai-chat", "provider_error", "choices", BATCHED("500", CHAT("{'content':'1'}", "'stop'"))},
    {"openai-chat", "provider_error", "Late", "{'custom_id':'a','response':null,'error':{'message':'Late'}}"},
    {"azure-openai", "content_filter", "", BATCHED("400", "{'error':{'code':'content_filter'}}")},
    {"openai-responses", "stop", "1", BATCHED("200", "{'status':'completed','output':[" SAID("1") "]}")},
    {"anthropic", "stop", "1",
     "{'custom_id':'a','result':{'type':'succeeded','message':" CLAUDE(TEXT("1"), "end_turn") "}}"},
    {"anthropic", "provider_error", "Bad",
     "{'custom_id':'a','result':{'type':'errored','error':{'error':{'message':'Bad'}}}}"},
    {"anthropic", "provider_error", "no response", "{'custom_id':'a','result':{'type':'expired'}}"},
    {"gemini", "stop", "1", "{'key':'a','response':" GOOGLE("{'text':'1'}", GOOGLE_STOP) "}"},
    {"gemini", "stop", "1", "{'metadata':{},'response':" GOOGLE("{'text':'1'}", GOOGLE_STOP) "}"},
    {"gemini", "provider_error", "Bad", "{'key':'a','error':{'code':3,'message':'Bad'}}"},
    {"vertex", "stop", "1",
     "{'request':{'contents':[]},'status':'','response':" GOOGLE("{'text':'1'}", GOOGLE_STOP) "}"},
    {"vertex", "provider_error", "Bad", "{'request':{'contents':[]},'status':'Bad','response':{}}"},
};

static const struct sample whole_samples[] = {
    {"openai-chat", "stop", "1", CHAT("{'content':'1','tool_calls':[]}", "'eos'")},
    {"openai-chat", "length", "1", CHAT("{'content':'1'}", "'model_length'")},
    {"openai-chat", "no_output", NULL, CHAT("{'content':'1','tool_calls':[{}]}", "'stop'")},
    {"openai-responses", "stop", "12",
     "{'status':'completed','output':[" SAID("1") "," SAID("2") ", " SAID("~u0031") "]}"},
    {"openai-responses", "length", "",
     "{'status':'incomplete','incomplete_details':{'reason':'reasoning_deadline_exceeded'}}"},
    {"gemini", "length", "1", GOOGLE("{'text':'1'}", ",'finishReason':'CONTINUATION'")},
    {"gemini", "content_filter", "1", GOOGLE("{'text':'1'}", ",'finishReason':'ESCALATION'")},
    {"bedrock", "stop", "12",
     "{'output':{'message':{'content':[{'text':'1'},{'citationsContent':{'content':[{'text':'2'}]}}]}},'"
     "stopReason':'end_turn'}"},
    {"openai-chat", "stop", "{'a':'\xC3\xA9'}",
     CHAT("{'content':'{~'a~':~'~u00e9~'}','refusal':null}", "'stop'")},
    {"openai-chat", "stop", "1", "\xEF\xBB\xBF\r\n" CHAT("{'content':'1','refusal':''}", "'stop'") "\r\n"},
    {"openai-chat", "refusal", "No.", CHAT("{'content':'1','refusal':'No.'}", "'stop'")},
    {"openai-chat", "length", "{}", CHAT("{'content':'{}'}", "'length'")},
    {"openai-chat", "content_filter", "", CHAT("{'refusal':'No.'}", "'content_filter'")},
    {"openai-chat", "no_output", NULL, CHAT("{'content':''}", "'stop'")},
    {"openai-chat", "no_output", NULL, CHAT("{'content':'1','tool_calls':[{}]}", "'tool_calls'")},
    {"openai-chat", "provider_error", "finish reason", CHAT("{'content':'1'}", "'paused'")},
    {"openai-chat", "provider_error", "finish reason", CHAT("{'content':'1'}", "null")},
    {"openai-chat", "provider_error", "repeated", CHAT("{'content':'1'}", "'length','finish_reason':'stop'")},
    {"openai-chat", "provider_error", "repeated", CHAT("{'content':'1','c~u006fntent':'2'}", "'stop'")},
    {"openai-chat", "provider_error", "wrong type", CHAT("{'content':{}}", "'stop'")},
    {"openai-chat", "provider_error", "JSON object", CHAT("{'content':'1'}", "'stop'") "{}"},
    {"openai-chat", "provider_error", "JSON object", CHAT("{'content':'1',}", "'stop'")},
    {"openai-chat", "provider_error", "JSON object", CHAT("{'content':'~x'}", "'stop'")},
    {"openai-chat", "provider_error", "is a stream", DELTA("1") REASON("stop") DONE},
    {"openai-chat", "provider_error", "empty", ""},
    {"openai-chat", "provider_error", "Busy",
     "{'error':{'message':'Busy'},'choices':[{'message':{'content':'1'},'finish_reason':'stop'}]}"},
    {"openai-chat", "stop", "0",
     "{'choices':[{'index':1,'message':{'content':'1'},'finish_reason':'length'},{'index':0,'message':{'"
     "content':'0'},'finish_reason':'stop'}]}"},
    {"azure-openai", "stop", "1",
     CHAT("{'content':[{'type':'thinking','text':'hm'}," TEXT("1") "]}", "'stop'")},
    {"vllm", "stop", "1", CHAT("{'reasoning':'2','reasoning_content':'3','content':'1'}", "'stop'")},
    {"vllm", "provider_error", "Old", "{'object':'error','message':'Old','code':400}"},
    {"openai-responses", "stop", "2",
     "{'status':'completed','error':null,'output':[" SAID("1") ",{'type':'web_search_call'}," SAID("2") "]}"},
    {"openai-responses", "no_output", NULL,
     "{'status':'completed','output':[{'type':'message','phase':'commentary','content':[{'type':'output_text'"
     ",'text':'1'}]}]}"},
    {"openai-responses", "refusal", "No.",
     "{'status':'completed','output':[{'type':'message','content':[{'type':'refusal','refusal':'No.'}]}]}"},
    {"openai-responses", "length", "1",
     "{'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'},'output':[" SAID("1") "]}"},
    {"openai-responses", "provider_error", "finish reason",
     "{'status':'incomplete','incomplete_details':{'reason':'completed'},'output':[" SAID("1") "]}"},
    {"openai-responses", "provider_error", "finish reason",
     "{'status':'in_progress','output':[" SAID("1") "]}"},
    {"anthropic", "stop", "12",
     CLAUDE("{'type':'thinking','thinking':'hm'}," TEXT("1") "," TEXT("2"), "end_turn")},
    {"anthropic", "stop", "2",
     CLAUDE(TEXT("Searching") ",{'type':'server_tool_use'},{'type':'web_search_tool_result'}," TEXT("2"),
            "end_turn")},
    {"anthropic", "no_output", NULL, CLAUDE(CALL("mine", "{}"), "tool_use")},
    {"anthropic", "refusal", "the model declined without explanation", CLAUDE(TEXT("1"), "refusal")},
    {"anthropic", "provider_error", "finish reason", CLAUDE(TEXT("1"), "schema_enforcement_failed")},
    {"anthropic-tool", "stop", "{'n': 18446744073709551616.10,'n':'~u0041'}",
     CLAUDE(TEXT("Here") "," CALL("t", "{'n': 18446744073709551616.10,'n':'~u0041'}"), "tool_use")},
    {"anthropic-tool", "no_output", NULL, CLAUDE(TEXT("{}"), "end_turn")},
    {"anthropic-tool", "provider_error", "more than one",
     CLAUDE(CALL("a", "{}") "," CALL("b", "{}"), "tool_use")},
    {"gemini", "stop", "1",
     GOOGLE("{'text':'hm','thought':true},{'text':'1','thoughtSignature':'x'}", GOOGLE_STOP)},
    {"gemini", "stop", "2",
     GOOGLE("{'text':'1'},{'executableCode':{}},{'text':'2','thought':false}", GOOGLE_STOP)},
    {"gemini", "no_output", NULL, GOOGLE("{'text':'Calling'},{'functionCall':{}}", GOOGLE_STOP)},
    {"gemini", "no_output", NULL, "{'candidates':[]}"},
    {"gemini", "provider_error", "finish reason", GOOGLE("{'text':'1'}", "")},
    {"vertex", "content_filter", "", "{'promptFeedback':{'blockReason':'NEW'}}"},
    {"bedrock", "stop", "1",
     "{'output':{'message':{'content':[{'reasoningContent':{'text':'hm'}},{'text':'1'}]}},'stopReason':'end_"
     "turn'}"},
    {"bedrock", "no_output", NULL,
     "{'output':{'message':{'content':[{'toolUse':{'name':'t','input':{}}}]}},'stopReason':'tool_use'}"},
    {"ollama", "stop", "1", "{'message':{'thinking':'hm','content':'1'},\n'done':true,'done_reason':'stop'}"},
    {"ollama", "provider_error", "finish reason",
     "{'message':{'content':'1'},'done':false,'done_reason':'stop'}"},
};

static const struct sample stream_samples[] = {
    {"llama-cpp", "stop", "12",
     ": hello\n\n" DELTA("1") "event: beat\ndata: thump\n\n" DELTA("2") REASON("stop") DONE},
    {"llama-cpp", "stop", "\xF0\x9F\x98\x80", DELTA("~ud83d") DELTA("~ude00") REASON("stop") "data:[DONE]"},
    {"llama-cpp", "stop", "1",
     "\xEF\xBB\xBF"
     "data: {'choices':\r\ndata: [{'delta':{'content':'1'},\rdata: 'finish_reason':'stop'}]}\r\n\r\ndata: "
     "[DONE]\r\r"},
    {"llama-cpp", "stop", "1",
     "data: {'choices':[{'index':1,'delta':{'content':'2'}}]}\n\n" DELTA("1") REASON("stop") DONE},
    {"llama-cpp", "stop", "1", CHAT("\n{'content':'1'}\n\n", "'stop'")},
    {"llama-cpp", "length", "1", DELTA("1") REASON("length") REASON("stop") DONE},
    {"llama-cpp", "stop", "1", DELTA("1") REASON("stop")},
    {"llama-cpp", "provider_error", "end mark", DELTA("1")},
    {"llama-cpp", "provider_error", "end mark", DELTA("1") REASON("stop") DELTA("2")},
    {"openai-responses", "stop", "1",
     ITEM("added", SAID("")) ITEM("done", SAID("1")) ITEM("done", SAID("1")) COMPLETED("")},
    {"openai-responses", "stop", "1", ITEM("done", SAID("1")) COMPLETED("{'type':'reasoning'}")},
    {"openai-responses", "stop", "2", ITEM("done", SAID("1")) COMPLETED(SAID("2"))},
    {"openai-responses", "no_output", NULL,
     ITEM("done", SAID("1")) ITEM("done", "{'type':'function_call'}") COMPLETED("")},
    {"openai-responses", "provider_error", "never gives whole",
     ITEM("done", SAID("1")) ITEM("added", SAID("")) COMPLETED("")},
    {"openai-responses", "provider_error", "end mark", ITEM("done", SAID("1"))},
    {"llama-cpp", "provider_error", "finish reason", DELTA("1") DONE},
    {"llama-cpp", "provider_error", "finish reason", DELTA("1") REASON("stop") DELTA("2") DONE},
    {"llama-cpp", "provider_error", "after its end",
     DELTA("1") REASON("stop") DONE DELTA("2") REASON("stop") DONE},
    {"llama-cpp", "provider_error", "Oops",
     "data: {'error':{'message':'Oops'}}\n\n" DELTA("1") REASON("stop") DONE},
    {"llama-cpp", "provider_error", "Oops", DELTA("1") "error: {'message':'Oops'}\n\n" REASON("stop") DONE},
    {"llama-cpp", "provider_error", "Oops", DELTA("1") "event: error\ndata: Oops\n\n" REASON("stop") DONE},
    {"llama-cpp", "provider_error", "JSON object", DELTA("1") "data: {'choi\n\n" REASON("stop") DONE},
    {"openai-responses", "stop", "1",
     "data: {'type':'response.output_text.delta','delta':'1'}\n\ndata: "
     "{'type':'response.completed','response':{'status':'completed','output':[" SAID("1") "]}}\n\n"},
    {"openai-responses", "provider_error", "disagree",
     "data: {'type':'response.failed','response':{'status':'completed','output':[" SAID("1") "]}}\n\n"},
    {"openai-responses", "provider_error", "Flat", "data: {'type':'error','message':'Flat'}\n\n"},
    {"anthropic", "stop", "1", START("0", TEXT("1")) ENDING("end_turn") MESSAGE_STOP},
    {"anthropic", "provider_error", "end mark", START("0", TEXT("1")) ENDING("end_turn") DONE},
    {"anthropic", "no_output", NULL,
     START("0", CALL("mine", "{}")) PIECE("0", "{}") ENDING("tool_use") MESSAGE_STOP},
    {"anthropic-tool", "stop", "{'a':1.0}",
     START("0", "{'type':'server_tool_use'}") PIECE("0", "[") START("1", CALL("t", "{}"))
         PIECE("1", "{~'a~':") PIECE("1", "1.0}") ENDING("tool_use") MESSAGE_STOP},
    {"anthropic-tool", "stop", "{}",
     START("0", CALL("t", "{}")) PIECE("0", "") ENDING("tool_use") MESSAGE_STOP},
    {"gemini", "stop", "12",
     "[" GOOGLE("{'text':'1'}", "") "\r\n,\r\n" GOOGLE("{'text':'2'}", GOOGLE_STOP) "\r\n]"},
    {"gemini", "provider_error", "JSON object", "[" GOOGLE("{'text':'1'}", GOOGLE_STOP) ","},
    {"gemini", "provider_error", "end mark",
     "data: " GOOGLE("{'text':'1'}", GOOGLE_STOP) "\n\ndata: " GOOGLE("{'text':'2'}", "") "\n\n"},
    {"gemini", "provider_error", "Gone",
     "data: " GOOGLE("{'text':'1'}", GOOGLE_STOP) "\n\n{\n'error': {\n'message':'Gone'}}\n"},
    {"bedrock", "stop", "1",
     "{'contentBlockDelta':{'delta':{'text':'1'}}}\n{'messageStop':{'stopReason':'end_turn'}}\n{'metadata':{}"
     "}"},
    {"bedrock", "provider_error", "Slow",
     "{'throttlingException':{'message':'Slow'}}\n{'messageStop':{'stopReason':'end_turn'}}\n"},
    {"ollama", "stop", "12",
     "{'message':{'content':'1'},'done':false}\r\n\r\n{'message':{'content':'2'},'done':true,'done_reason':'"
     "stop'}"},
    {"ollama", "provider_error", "end mark", "{'message':{'content':'1'},'done':false}\n"},
};

static void expect(struct arena *arena, const struct sample *sample, const struct tenon_exchange *exchange,
                   struct tenon_string body)
{
    struct tenon_generation *generation = decode_at_every_cut(exchange, 200, body);

    if (!generation) {
        fail_msg("the result depends on how this is cut: %s", body.data);
        return;
    }

    const struct tenon_envelope *envelope = &generation->envelope;
    const char *text = envelope->refusal ? envelope->refusal : envelope->payload.data;

    if (strcmp(tenon_finish_reason_name(envelope->finish_reason), sample->finish) != 0)
        fail_msg("expected %s from %s, but got %s", sample->finish, body.data, generation->record.json.data);
    if (envelope->finish_reason == TENON_FINISH_PROVIDER_ERROR)
        expect_mention(envelope->provider_status.message, sample->text);
    if (sample->text && envelope->finish_reason != TENON_FINISH_PROVIDER_ERROR)
        assert_string_equal(text, spelled(arena, sample->text));
    else
        assert_null(text);
    tenon_generation_free(generation);
}

static void expect_all(struct arena *arena, const struct sample *samples, size_t count, bool stream)
{
    for (const struct sample *sample = samples; sample < samples + count; sample++)
        expect(arena, sample,
               &(struct tenon_exchange){.route = tenon_route_named(sample->route), .stream = stream},
               string_of(spelled(arena, sample->body)));
}

static void whole_bodies(void **state)
{
    expect_all(*state, whole_samples, COUNT_OF(whole_samples), false);
}

static void lines_of_a_batch(void **state)
{
    expect_all(*state, batch_samples, COUNT_OF(batch_samples), false);
}

static void streams(void **state)
{
    expect_all(*state, stream_samples, COUNT_OF(stream_samples), true);
}

static struct tenon_generation *decode(struct tenon_exchange exchange, unsigned status, const char *body)
{
    return decode_in_pieces(&exchange, status, string_of(body), strlen(body), 1);
}

static void a_cut_response_never_gives_part_of_an_answer(void **state)
{
    for (const struct sample *sample = stream_samples; sample < stream_samples + COUNT_OF(stream_samples);
         sample++) {
        char *body = spelled(*state, sample->body);

        for (size_t size = strlen(body); size-- > 0 && strcmp(sample->finish, "stop") == 0;) {
            body[size] = '\0';

            struct tenon_generation *cut =
                decode((struct tenon_exchange){.route = tenon_route_named(sample->route), .stream = true},
                       200, body);

            if (cut->envelope.finish_reason != TENON_FINISH_PROVIDER_ERROR)
                assert_string_equal(cut->envelope.payload.data, spelled(*state, sample->text));
            tenon_generation_free(cut);
        }
    }
}

static void any_payload_is_recorded(void **state)
{
    static const char payload[] = "a\0\xFF\xED\xA0\x80z";
    struct tenon_generation *generation =
        decode((struct tenon_exchange){.route = TENON_ROUTE_VLLM}, 200,
               spelled(*state, CHAT("{'content':'a~u0000\xFF~ud800z'}", "'stop'")));

    assert_int_equal(generation->envelope.payload.size, sizeof payload - 1);
    assert_memory_equal(generation->envelope.payload.data, payload, sizeof payload - 1);
    tenon_generation_free(generation);
}

static void a_tool_input_of_any_depth_reaches_the_parser(void **state)
{
    const size_t depth = 400000;
    char *input = arena_alloc(*state, 2 * depth + 1, 1);

    memset(input, '[', depth);
    memset(input + depth, ']', depth);

    struct tenon_generation *generation =
        decode((struct tenon_exchange){.route = TENON_ROUTE_ANTHROPIC_TOOL}, 200,
               spelled(*state, arena_printf(*state, CLAUDE(CALL("t", "%s"), "tool_use"), input)));

    assert_int_equal(generation->envelope.payload.size, 2 * depth);
    tenon_generation_free(generation);
}

static void identity_and_usage_are_kept(void **state)
{
    struct tenon_generation *generation = decode(
        (struct tenon_exchange){.route = TENON_ROUTE_GEMINI, .model = "asked"}, 200,
        spelled(*state, "{'responseId':'r1','modelVersion':'g-001','usageMetadata':{'promptTokenCount':3,"
                        "'candidatesTokenCount':4,'thoughtsTokenCount':5},'candidates':[{'finishReason':'MAX_"
                        "TOKENS'}]}"));
    const struct tenon_envelope *envelope = &generation->envelope;

    assert_string_equal(envelope->provider_request_id, "r1");
    assert_string_equal(envelope->model_release, "g-001");
    assert_string_equal(envelope->provider_status.reason, "MAX_TOKENS");
    assert_int_equal(envelope->input_tokens, 3);
    assert_int_equal(envelope->output_tokens, 9);
    assert_int_equal(envelope->decoding_mode, TENON_DECODING_UNCONSTRAINED);
    assert_null(envelope->decoder_schema_sha256);
    tenon_generation_free(generation);
}

static void counts_that_are_given_apart_add_up(void **state)
{
#define CACHED \
    "{'input_tokens':1,'cache_read_input_tokens':20,'cache_creation_input_tokens':300,'output_tokens':4}"
#define CACHED_START "data: {'type':'message_start','message':{'usage':" CACHED "}}\n\n"
#define BEDROCK_USAGE \
    "{'usage':{'inputTokens':1,'cacheReadInputTokens':20,'cacheWriteInputTokens':300,'outputTokens':4}}"
    static const struct {
        enum tenon_route route;
        bool stream;
        const char *body;
    } bodies[] = {
        {TENON_ROUTE_ANTHROPIC, false, "{'usage':" CACHED "}"},
        {TENON_ROUTE_ANTHROPIC, true, CACHED_START "data: {'type':'message_delta','usage':" CACHED "}\n\n"},
        {TENON_ROUTE_ANTHROPIC, true,
         CACHED_START "data: {'type':'message_delta','usage':{'input_tokens':1}}\n\n"},
        {TENON_ROUTE_ANTHROPIC, true,
         CACHED_START "data: {'type':'message_delta','usage':{'input_tokens':0}}\n\n"},
        {TENON_ROUTE_BEDROCK, false, BEDROCK_USAGE},
        {TENON_ROUTE_BEDROCK, true, "{'metadata':" BEDROCK_USAGE "}\n"},
        {TENON_ROUTE_GEMINI, false,
         "{'usageMetadata':{'promptTokenCount':300,'cachedContentTokenCount':200,"
         "'toolUsePromptTokenCount':21,'thoughtsTokenCount':4}}"},
        {TENON_ROUTE_OPENAI_CHAT, false,
         "{'usage':{'prompt_tokens':321,'prompt_tokens_details':{'cached_tokens':300},'completion_tokens':4}"
         "}"},
    };

    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        struct tenon_exchange exchange = {.route = bodies[i].route, .stream = bodies[i].stream};
        struct tenon_generation *generation = decode(exchange, 200, spelled(*state, bodies[i].body));

        assert_int_equal(generation->envelope.input_tokens, 321);
        assert_int_equal(generation->envelope.output_tokens, 4);
        tenon_generation_free(generation);
    }
}

static void an_error_status_decides_first(void **state)
{
    static const struct {
        unsigned status;
        enum tenon_finish_reason finish;
        const char *message, *body;
    } errors[] = {
        {500, TENON_FINISH_PROVIDER_ERROR, "choices", CHAT("{'content':'1'}", "'stop'")},
        {502, TENON_FINISH_PROVIDER_ERROR, "<h1>Bad \xEF\xBF\xBD", "<h1>Bad \xFF</h1>"},
        {404, TENON_FINISH_PROVIDER_ERROR, "No model", "[{'error':'No model'}]"},
        {400, TENON_FINISH_CONTENT_FILTER, "Filtered",
         "{'error':{'code':'content_filter','message':'Filtered'}}"},
    };

    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        struct tenon_generation *generation =
            decode((struct tenon_exchange){.route = TENON_ROUTE_AZURE_OPENAI, .stream = true},
                   errors[i].status, spelled(*state, errors[i].body));

        assert_int_equal(generation->envelope.finish_reason, errors[i].finish);
        assert_int_equal(generation->envelope.provider_status.http_status, errors[i].status);
        expect_mention(generation->envelope.provider_status.message, errors[i].message);
        tenon_generation_free(generation);
    }
}

static void the_cap_holds_to_the_byte(void **state)
{
    struct tenon_string body = string_of(spelled(*state, DELTA("1") REASON("stop") DONE));
    struct tenon_exchange exchange = {
        .route = TENON_ROUTE_VLLM, .stream = true, .max_response_bytes = body.size};

    expect(*state, &(struct sample){.finish = "stop", .text = "1"}, &exchange, body);
    exchange.max_response_bytes--;
    expect(*state, &(struct sample){.finish = "provider_error", .text = "larger than"}, &exchange, body);
}

static void add_number(struct text *frame, size_t value, int size)
{
    while (size-- > 0)
        text_add_char(frame, (char)(value >> 8 * size & 0xFF));
}

static void add_crc(struct text *frames, size_t start)
{
    uint32_t crc = UINT32_MAX;

    for (size_t bit = 8 * start; bit < 8 * frames->size; bit++)
        crc = crc >> 1 ^
              ((crc ^ (uint32_t)(unsigned char)frames->data[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    add_number(frames, ~crc, 4);
}

static void add_frame(struct text *frames, const char *header, const char *type, const char *payload)
{
    struct text headers = text_new(frames->arena);
    size_t start = frames->size;

    text_append(&headers, "\x01n\x04\0\0\0\x07", 7); /* a header that holds a number */
    text_printf(&headers, "%c%s\x07", (int)strlen(header), header);
    add_number(&headers, strlen(type), 2);
    text_add(&headers, type);
    add_number(frames, 16 + headers.size + strlen(payload), 4);
    add_number(frames, headers.size, 4);
    add_crc(frames, start);
    text_append(frames, headers.data, headers.size);
    text_add(frames, spelled(frames->arena, payload));
    add_crc(frames, start);
}

static void binary_frames(void **state)
{
    struct tenon_exchange exchange = {.route = TENON_ROUTE_BEDROCK, .stream = true};
    struct text frames = text_new(*state);

    add_frame(&frames, ":event-type", "contentBlockDelta", "{'delta':{'text':'42'}}");
    add_frame(&frames, ":event-type", "messageStop", "{'stopReason':'end_turn'}");
    expect(*state, &(struct sample){.finish = "stop", .text = "42"}, &exchange, text_string(&frames));
    for (size_t at = 0; at < frames.size; at++) {
        frames.data[at] ^= 1;

        struct tenon_generation *damaged = decode_in_pieces(&exchange, 200, text_string(&frames), at, 7);

        assert_int_equal(damaged->envelope.finish_reason, TENON_FINISH_PROVIDER_ERROR);
        tenon_generation_free(damaged);
        frames.data[at] ^= 1;
    }
    add_frame(&frames, ":exception-type", "throttlingException", "{'message':'Slow'}");
    expect(*state, &(struct sample){.finish = "provider_error", .text = "Slow"}, &exchange,
           text_string(&frames));
    frames.size--;
    expect(*state, &(struct sample){.finish = "provider_error", .text = "inside a frame"}, &exchange,
           text_string(&frames));
}

static void damage_gives_the_same_result_in_any_pieces(void **state)
{
    static const char bytes[] = "\r\n\"\\{}[],: \xFF";
    uint64_t random = 1;

    for (int round = 0; round < 4000; round++) {
        const struct sample *sample = &stream_samples[random_below(&random, COUNT_OF(stream_samples))];
        struct tenon_exchange exchange = {.route = tenon_route_named(sample->route), .stream = true};
        char *text = spelled(*state, sample->body);
        struct tenon_string body = string_of(text);

        text[random_below(&random, body.size)] = bytes[random_below(&random, sizeof bytes)];

        struct tenon_generation *whole = decode_in_pieces(&exchange, 200, body, body.size, 1);
        struct tenon_generation *pieces =
            decode_in_pieces(&exchange, 200, body, 0, 1 + random_below(&random, 9));

        assert_string_equal(whole->record.json.data, pieces->record.json.data);
        tenon_generation_free(whole);
        tenon_generation_free(pieces);
    }
}

static void one_leading_think_block_is_reasoning(void **state)
{
    static const struct {
        const char *content, *payload;
        bool stripped;
    } cases[] = {
        {"~n<think>{}~n</think>~n~n[1]", "[1]", true},
        {"<think></think><think></think>1", "<think></think>1", true},
        {"<think>Hm</think> ", NULL, true},
        {"<think>Hm [1]", "<think>Hm [1]", false},
        {"[~'<think></think>~']", "['<think></think>']", false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int streams = 0; streams < 2; streams++) {
            const char *body =
                arena_printf(*state, "%s{'choices':[{'%s':{'content':'%s'},'finish_reason':'stop'}]}%s",
                             streams ? "data: " : "", streams ? "delta" : "message", cases[i].content,
                             streams ? "\n\ndata: [DONE]\n\n" : "");
            struct tenon_generation *generation =
                decode_at_every_cut(&(struct tenon_exchange){.route = TENON_ROUTE_VLLM, .stream = streams},
                                    200, string_of(spelled(*state, body)));

            assert_int_equal(generation->envelope.finish_reason,
                             cases[i].payload ? TENON_FINISH_STOP : TENON_FINISH_NO_OUTPUT);
            if (cases[i].payload)
                assert_string_equal(generation->envelope.payload.data, spelled(*state, cases[i].payload));
            assert_int_equal(strstr(generation->record.json.data, "\"reasoning_stripped\":true") != NULL,
                             cases[i].stripped);
            tenon_generation_free(generation);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(one_leading_think_block_is_reasoning),
        ARENA_TEST(whole_bodies),
        ARENA_TEST(streams),
        ARENA_TEST(lines_of_a_batch),
        ARENA_TEST(counts_that_are_given_apart_add_up),
        ARENA_TEST(a_cut_response_never_gives_part_of_an_answer),
        ARENA_TEST(any_payload_is_recorded),
        ARENA_TEST(a_tool_input_of_any_depth_reaches_the_parser),
        ARENA_TEST(identity_and_usage_are_kept),
        ARENA_TEST(an_error_status_decides_first),
        ARENA_TEST(the_cap_holds_to_the_byte),
        ARENA_TEST(binary_frames),
        ARENA_TEST(damage_gives_the_same_result_in_any_pieces),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
