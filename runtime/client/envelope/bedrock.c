/* Amazon Bedrock's Converse. */
#include "envelope/notes.h"

/* Returns the call, if the block is one. */
static struct tenon_found_call *read_block(struct tenon_decoder *decoder, const struct tenon_span *block,
                                           uint64_t key)
{
    const struct tenon_span *use = tenon_value_at(decoder, block, "toolUse");
    const struct tenon_span *cited = tenon_array_at(decoder, block, "citationsContent.content");

    tenon_note_text(decoder, tenon_string_at(decoder, block, "text"));
    for (const struct tenon_span *part = NULL; (part = tenon_next_item(cited, part));)
        tenon_note_text(decoder, tenon_string_at(decoder, part, "text"));
    if (tenon_value_at(decoder, block, "toolResult") ||
        tenon_span_is(tenon_value_at(decoder, use, "type"), "server_tool_use")) {
        tenon_note_tool_use(decoder);
        return NULL;
    }

    struct tenon_found_call *call = use ? tenon_begin_call(decoder, key) : NULL;

    tenon_name_call(call, tenon_string_at(decoder, use, "toolUseId"), tenon_string_at(decoder, use, "name"));
    return call;
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_span *blocks = tenon_array_at(decoder, body, "output.message.content");

    tenon_note_identity(decoder, body);
    for (const struct tenon_span *block = NULL; (block = tenon_next_item(blocks, block));) {
        struct tenon_found_call *call = read_block(decoder, block, TENON_NO_KEY);
        const struct tenon_span *input = tenon_value_at(decoder, block, "toolUse.input");

        if (input)
            tenon_note_arguments(call, input);
        tenon_keep_block(decoder, block);
    }
    tenon_note_reason(decoder, tenon_string_at(decoder, body, "stopReason"));
}

static void read_start(struct tenon_decoder *decoder, const struct tenon_span *fields)
{
    const struct tenon_span *start = tenon_value_at(decoder, fields, "start");
    uint64_t key = tenon_key_at(decoder, fields, "contentBlockIndex");

    tenon_note_arguments(read_block(decoder, start, key), NULL);
    tenon_begin_block(decoder, key, "toolUse", tenon_value_at(decoder, start, "toolUse"));
    tenon_begin_block(decoder, key, "toolResult", tenon_value_at(decoder, start, "toolResult"));
}

static void read_delta(struct tenon_decoder *decoder, const struct tenon_span *fields)
{
    const struct tenon_span *delta = tenon_value_at(decoder, fields, "delta");

    tenon_note_text(decoder, tenon_string_at(decoder, delta, "text"));
    if (decoder->call_count == 0 && !decoder->keeps_turn)
        return;

    uint64_t key = tenon_key_at(decoder, fields, "contentBlockIndex");

    tenon_note_arguments_piece(decoder, tenon_find_call(decoder, key, NULL),
                               tenon_string_at(decoder, delta, "toolUse.input"));
    tenon_grow_block(decoder, key, delta);
}

static void read_other(struct tenon_decoder *decoder, const struct tenon_span *type)
{
    static const char suffix[] = "Exception\"";

    if (decoder->error || type->size < sizeof suffix ||
        memcmp(type->text + type->size - strlen(suffix), suffix, strlen(suffix)) != 0)
        return;
    tenon_note_provider_error(decoder, type + 1);
    tenon_advise_by_kind(&decoder->advice, type);
    if (decoder->reason.size == 0)
        tenon_span_decode(type, &decoder->reason);
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *type = tenon_next_key(event, NULL);

    if (!type || tenon_next_key(event, type)) {
        tenon_note_malformed(decoder, "an event must have exactly one type");
    } else if (tenon_span_is(type, "contentBlockDelta")) {
        read_delta(decoder, type + 1);
    } else if (tenon_span_is(type, "contentBlockStart")) {
        read_start(decoder, type + 1);
    } else if (tenon_span_is(type, "messageStart")) {
        if (decoder->started)
            tenon_note_malformed(decoder, "the stream holds more than one message");
        decoder->started = true;
    } else if (tenon_span_is(type, "messageStop")) {
        tenon_note_reason(decoder, tenon_string_at(decoder, type + 1, "stopReason"));
        decoder->ended = true;
    } else if (tenon_span_is(type, "metadata")) {
        tenon_note_identity(decoder, type + 1);
    } else {
        read_other(decoder, type);
    }
}

static const struct tenon_reason reasons[] = {
    {"end_turn", TENON_FINISH_STOP},
    {"stop_sequence", TENON_FINISH_STOP},
    {"max_tokens", TENON_FINISH_LENGTH},
    {"model_context_window_exceeded", TENON_FINISH_LENGTH},
    {"guardrail_intervened", TENON_FINISH_CONTENT_FILTER},
    {"content_filtered", TENON_FINISH_CONTENT_FILTER},
    {"tool_use", TENON_FINISH_NO_OUTPUT},
    {0},
};

const struct tenon_family tenon_bedrock_family = {
    .read_body = read_body,
    .read_event = read_event,
    .framing = TENON_FRAMING_BINARY,
    .usage = "usage",
    .input_tokens = {"inputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"},
    .output_tokens = {"outputTokens"},
    .cached_tokens = "cacheReadInputTokens",
    .reasons = reasons,
    .turn_opening = "{\"role\":\"assistant\",\"content\":[",
    .growths =
        {
            {.path = "text", .member = "text"},
            {"toolUse.input", "input", TENON_JOIN_JSON, "toolUse", "{}"},
            {"toolResult", "content", TENON_JOIN_LIST, "toolResult", "[]"},
            {"reasoningContent.text", "text", TENON_JOIN_TEXT, "reasoningContent.reasoningText", "\"\""},
            {"reasoningContent.signature", "signature", TENON_JOIN_TEXT, "reasoningContent.reasoningText",
             NULL},
            {"reasoningContent.redactedContent", "redactedContent", TENON_JOIN_TEXT, "reasoningContent",
             NULL},
        },
};
