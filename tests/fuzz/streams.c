/* A response's body, which must decode alike however it is cut. The options pick the route and the request.
 */
#include <stdlib.h>
#include <string.h>

#include "tenon/client.h"
#include "tree.h"

enum {
    IS_STREAM = 1 << 0,
    USES_TOOL = 1 << 1,
    IS_FRAMED = 1 << 2, /* on bedrock, each line is put in a frame of Amazon's event stream */
    RARE = 7 << 3, /* with none of these bits the status is an error's, and with all the size is capped */
    FRAME_OVERHEAD = 16
};

#define CHAT(part)                                                                                       \
    "{'id':'c','model':'m','choices':[{'index':0,'" part "':{'content':'{~'a~':~ud83d~ude00','refusal':" \
    "null}"
#define CHAT_END ",'finish_reason':'stop'}],'usage':{'prompt_tokens':1,'completion_tokens':2}}"
#define RESPONSE                                                                                             \
    "{'status':'completed','incomplete_details':{'reason':'max_output_tokens'},'output':[{'type':'message'," \
    "'content':[{'type':'output_text','text':'1'},{'type':'refusal','refusal':''}]}],'usage':{'input_"       \
    "tokens':1}}"
#define CANDIDATE \
    "{'candidates':[{'content':{'parts':[{'text':'1','thought':false}]},'finishReason':'STOP'}]}"
#define OLLAMA "{'model':'m','message':{'content':'1'},'done':true,'done_reason':'stop','eval_count':1}"

/* For each family of routes, a whole answer and a stream. In them ' stands for ", and ~ for a backslash. */
static const struct sample {
    enum tenon_route route;
    const char *whole, *stream;
} samples[] = {
    {TENON_ROUTE_OPENAI_CHAT, CHAT("message") CHAT_END,
     ": hello\n\ndata: " CHAT("delta") "}]}\r\n\r\ndata: " CHAT("delta") CHAT_END "\n\ndata: [DONE]\n\n"},
    {TENON_ROUTE_OPENAI_RESPONSES, RESPONSE,
     "data: {'type':'response.output_text.delta','delta':'1'}\n\nevent: response.completed\n"
     "data: {'type':'response.completed','response':" RESPONSE "}\n\n"},
    {TENON_ROUTE_ANTHROPIC,
     "{'content':[{'type':'text','text':'1'},{'type':'tool_use','name':'t','input':{'a':1.0}}],'stop_reason':"
     "'end_turn'}",
     "data: {'type':'message_start','message':{'id':'i','usage':{'input_tokens':1}}}\n\n"
     "data: {'type':'content_block_start','index':0,'content_block':{'type':'text','text':''}}\n\n"
     "data: {'type':'content_block_delta','index':0,'delta':{'type':'text_delta','text':'1'}}\n\n"
     "data: "
     "{'type':'content_block_start','index':1,'content_block':{'type':'tool_use','name':'t','input':{}}}\n\n"
     "data: "
     "{'type':'content_block_delta','index':1,'delta':{'type':'input_json_delta','partial_json':'{}'}}\n\n"
     "data: {'type':'message_delta','delta':{'stop_reason':'end_turn'}}\n\n"
     "event: message_stop\ndata: {'type':'message_stop'}\n\n"},
    {TENON_ROUTE_GEMINI, CANDIDATE, "data: " CANDIDATE "\r\n\r\ndata: " CANDIDATE "\r\n\r\n"},
    {TENON_ROUTE_VERTEX, CANDIDATE, "[" CANDIDATE "\r\n,\r\n" CANDIDATE "]"},
    {TENON_ROUTE_BEDROCK,
     "{'output':{'message':{'content':[{'text':'1'},{'toolUse':{'name':'t','input':{}}}]}},'stopReason':'end_"
     "turn'}",
     "{'contentBlockDelta':{'contentBlockIndex':0,'delta':{'text':'1'}}}\n"
     "{'contentBlockStart':{'contentBlockIndex':1,'start':{'toolUse':{'name':'t'}}}}\n"
     "{'contentBlockDelta':{'contentBlockIndex':1,'delta':{'toolUse':{'input':'{}'}}}}\n"
     "{'messageStop':{'stopReason':'end_turn'}}\n{'metadata':{'usage':{'inputTokens':1}}}\n"},
    {TENON_ROUTE_OLLAMA, OLLAMA, "{'message':{'content':'1'},'done':false}\n" OLLAMA "\n"},
};

static enum tenon_route route_of(const struct fuzz_input *input)
{
    return (enum tenon_route)(1 + input->options[0] % (TENON_ROUTE_COUNT - 1));
}

static struct tenon_string spelled(struct arena *arena, const char *text)
{
    char *copy = arena_printf(arena, "%s", text);

    for (char *at = copy; (at = strpbrk(at, "'~")); at++)
        *at = *at == '~' ? '\\' : '"';
    return string_of(copy);
}

static void add_word(struct text *frame, uint32_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8)
        text_add_char(frame, (char)(word >> shift));
}

static void add_checksum(struct text *frames, size_t start)
{
    uint32_t crc = UINT32_MAX;

    for (size_t i = start; i < frames->size; i++) {
        crc ^= (unsigned char)frames->data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    add_word(frames, ~crc);
}

/* A line {"TYPE":payload} gets the usual headers. In any other, what precedes the first { is the headers. */
static void add_frame(struct text *frames, struct tenon_string line)
{
    static const char usual[] = "\15:message-type\7\0\5event\13:event-type\7\0";
    struct text headers = text_new(frames->arena);
    struct tenon_string lead = take_field(frames->arena, &line, '{');
    size_t start = frames->size;

    if (!lead.size && line.size > 1) {
        struct tenon_string type = take_field(frames->arena, &line, '{');

        type.size = type.size < 3 ? 0 : type.size - 3;
        text_append(&headers, usual, sizeof usual - 1);
        text_add_char(&headers, (char)type.size);
        text_append(&headers, type.data + 1, type.size);
        line.size -= line.size > 0;
    }
    text_append(&headers, lead.data, lead.size);
    add_word(frames, (uint32_t)(FRAME_OVERHEAD + headers.size + 1 + line.size));
    add_word(frames, (uint32_t)headers.size);
    add_checksum(frames, start);
    text_append(frames, headers.data, headers.size);
    text_add_char(frames, '{');
    text_append(frames, line.data, line.size);
    add_checksum(frames, start);
}

static struct tenon_string body_of(struct arena *arena, const struct fuzz_input *input)
{
    struct text frames = text_new(arena);

    if (route_of(input) != TENON_ROUTE_BEDROCK || (~input->options[1] & (IS_STREAM | IS_FRAMED)))
        return input->text;
    for (struct tenon_string rest = input->text; rest.size;)
        add_frame(&frames, take_field(arena, &rest, '\n'));
    return text_string(&frames);
}

static struct tenon_decoder *open_decoder(struct arena *arena, const struct fuzz_input *input)
{
    unsigned flags = input->options[1];
    struct tenon_exchange exchange = {.route = route_of(input),
                                      .stream = flags & IS_STREAM,
                                      .max_response_bytes =
                                          (flags & RARE) == RARE ? 2u * input->options[2] : 0};

    if (flags & USES_TOOL)
        exchange.request = spelled(
            arena, "{'tool_choice':{'type':'tool','name':'t'},'tools':[{'name':'t','input_schema':{}}],"
                   "'toolConfig':{'toolChoice':{'tool':{'name':'t'}},"
                   "'tools':[{'toolSpec':{'name':'t','inputSchema':{'json':{}}}}]}}");

    struct tenon_decoder *decoder = tenon_decoder_new(&exchange, NULL);

    REQUIRE(decoder);
    tenon_decoder_status(decoder, flags & RARE ? 200 : 429);
    return decoder;
}

/* Each piece has a block of its own. Half the time the feeding stops once the decoder wants no more. */
static struct tenon_generation *decode(struct tenon_decoder *decoder, struct tenon_string body,
                                       size_t longest, uint64_t *random)
{
    bool heeds = one_in(random, 2), wants_more = true;

    for (size_t at = 0, size; at < body.size && (wants_more || !heeds); at += size) {
        size = longest < body.size ? random_below(random, longest + 1) : body.size;
        size = size < body.size - at ? size : body.size - at;

        char *piece = exact_copy((struct tenon_string){body.data + at, size});

        wants_more = tenon_decoder_feed(decoder, piece, size);
        free(piece);
    }

    struct tenon_generation *generation = tenon_decoder_finish(decoder, NULL);

    tenon_decoder_free(decoder);
    REQUIRE(generation);
    return generation;
}

static void check_generation(const struct tenon_generation *generation,
                             const struct tenon_generation *unanswered)
{
    const struct tenon_envelope *envelope = &generation->envelope;
    enum tenon_finish_reason finish = envelope->finish_reason;
    struct tenon_generation *stored =
        tenon_generation_read(generation->record.json.data, generation->record.json.size, NULL);

    REQUIRE(stored);
    REQUIRE_SAME(stored->record.sha256, generation->record.sha256);
    REQUIRE_SAME(stored->payload_sha256, generation->payload_sha256);
    REQUIRE(tenon_finish_reason_name(finish) && !envelope->refusal == (finish != TENON_FINISH_REFUSAL));
    REQUIRE(!envelope->payload.data == (finish != TENON_FINISH_STOP && finish != TENON_FINISH_LENGTH &&
                                        finish != TENON_FINISH_CONTENT_FILTER));
    REQUIRE(finish != TENON_FINISH_STOP ||
            (envelope->payload.size && envelope->provider_status.http_status == 200));
    REQUIRE(envelope->decoding_mode == unanswered->envelope.decoding_mode);
    REQUIRE_SAME(envelope->decoder_schema_sha256, unanswered->envelope.decoder_schema_sha256);
    tenon_generation_free(stored);
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    uint64_t random = seed_of(input);
    struct tenon_string body = body_of(arena, input);
    struct tenon_generation *whole = decode(open_decoder(arena, input), body, SIZE_MAX, &random);
    struct tenon_generation *unanswered = decode(open_decoder(arena, input), string_of(""), 0, &random);
    const size_t longest[] = {1, 2 + random_below(&random, 200)};
    bool is_answer = whole->envelope.finish_reason == TENON_FINISH_STOP;

    check_generation(whole, unanswered);
    for (size_t i = 0; i < COUNT_OF(longest); i++) {
        struct tenon_generation *cut = decode(open_decoder(arena, input), body, longest[i], &random);

        REQUIRE_SAME(whole->record.json.data, cut->record.json.data);
        tenon_generation_free(cut);
    }
    tenon_generation_free(unanswered);
    tenon_generation_free(whole);
    return is_answer;
}

static const struct sample *sample_for(enum tenon_route route)
{
    enum tenon_route kin = route == TENON_ROUTE_ANTHROPIC_TOOL       ? TENON_ROUTE_ANTHROPIC
                           : route == TENON_ROUTE_GEMINI_JSON_SCHEMA ? TENON_ROUTE_GEMINI
                                                                     : route;

    for (size_t i = 0; i < COUNT_OF(samples); i++)
        if (samples[i].route == kin)
            return &samples[i];
    return &samples[0];
}

static struct tenon_string vary_lines(struct arena *arena, uint64_t *random, struct tenon_string rest)
{
    struct text varied = text_new(arena);

    while (rest.size) {
        struct tenon_string json = take_field(arena, &rest, '\n');
        size_t lead = strcspn(json.data, "{");
        const char *line = json.data;

        if (one_in(random, 3) && line[lead])
            line = arena_printf(arena, "%.*s%s", (int)lead, line,
                                vary_json(arena, random, string_of(line + lead)).data);
        for (size_t copies = one_in(random, 12) ? random_below(random, 3) : 1; copies > 0; copies--)
            text_printf(&varied, "%s\n", line);
    }
    return text_string(&varied);
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    static const char *const pieces[] = {"\r",
                                         "\n",
                                         "\r\n",
                                         "\xef\xbb\xbf",
                                         "data:",
                                         "\nevent: error\n",
                                         "~ud83d",
                                         "~u0000",
                                         "'error':{'message':'m','type':'t'},",
                                         "\15:message-type\7",
                                         "\17:exception-type\7"};
    const struct sample *sample = sample_for(route_of(input));

    if (!input->text.size)
        input->text = spelled(arena, input->options[1] & IS_STREAM ? sample->stream : sample->whole);
    else if (one_in(random, 3))
        input->text = splice(arena, random, input->text, spelled(arena, PICK(random, pieces)).data);
    else
        input->text = vary_lines(arena, random, input->text);
}
