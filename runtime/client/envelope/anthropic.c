/* Anthropic's Messages. */
#include "envelope/notes.h"

static bool is_tool_block(const struct tenon_span *type)
{
    for (size_t at = 1; type && at < type->size; at++)
        if (tenon_has_prefix(type->text + at, type->size - at, "tool_"))
            return true;
    return false;
}

static void read_call(struct tenon_decoder *decoder, const struct tenon_span *block, uint64_t key)
{
    struct tenon_found_call *call = tenon_begin_call(decoder, key);
    const struct tenon_span *input = tenon_value_at(decoder, block, "input");

    tenon_name_call(call, tenon_string_at(decoder, block, "id"), tenon_string_at(decoder, block, "name"));
    if (input)
        tenon_note_arguments(call, input);
}

static void read_block(struct tenon_decoder *decoder, const struct tenon_span *block, uint64_t key)
{
    const struct tenon_span *type = tenon_string_at(decoder, block, "type");

    if (tenon_span_is(type, "text"))
        tenon_note_text(decoder, tenon_string_at(decoder, block, "text"));
    else if (tenon_span_is(type, "tool_use"))
        read_call(decoder, block, key);
    else if (is_tool_block(type))
        tenon_note_tool_use(decoder);
}

static void read_stop(struct tenon_decoder *decoder, const struct tenon_span *holder)
{
    const struct tenon_span *reason = tenon_string_at(decoder, holder, "stop_reason");

    if (tenon_span_is(reason, "refusal"))
        tenon_note_refusal(decoder, tenon_string_at(decoder, holder, "stop_details.explanation"));
    tenon_note_reason(decoder, reason);
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_span *blocks = tenon_array_at(decoder, body, "content");

    tenon_note_identity(decoder, body);
    if (decoder->id.size == 0)
        tenon_span_decode(tenon_value_at(decoder, body, "request_id"), &decoder->id);
    for (const struct tenon_span *block = NULL; (block = tenon_next_item(blocks, block));) {
        read_block(decoder, block, TENON_NO_KEY);
        tenon_keep_block(decoder, block);
    }
    read_stop(decoder, body);
}

static void read_delta(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *delta = tenon_value_at(decoder, event, "delta");
    const struct tenon_span *type = tenon_string_at(decoder, delta, "type");

    if (tenon_span_is(type, "text_delta"))
        tenon_note_text(decoder, tenon_string_at(decoder, delta, "text"));
    else if (tenon_span_is(type, "input_json_delta"))
        tenon_note_arguments_piece(decoder,
                                   tenon_find_call(decoder, tenon_key_at(decoder, event, "index"), NULL),
                                   tenon_string_at(decoder, delta, "partial_json"));
    if (decoder->keeps_turn)
        tenon_grow_block(decoder, tenon_key_at(decoder, event, "index"), delta);
}

static void read_start(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *block = tenon_value_at(decoder, event, "content_block");
    uint64_t key = tenon_key_at(decoder, event, "index");

    read_block(decoder, block, key);
    tenon_begin_block(decoder, key, NULL, block);
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *type = tenon_string_at(decoder, event, "type");

    if (tenon_span_is(type, "content_block_delta")) {
        read_delta(decoder, event);
    } else if (tenon_span_is(type, "content_block_start")) {
        read_start(decoder, event);
    } else if (tenon_span_is(type, "message_start")) {
        if (decoder->started)
            tenon_note_malformed(decoder, "the stream holds more than one message");
        decoder->started = true;
        read_body(decoder, tenon_value_at(decoder, event, "message"));
    } else if (tenon_span_is(type, "message_delta")) {
        tenon_note_identity(decoder, event);
        read_stop(decoder, tenon_value_at(decoder, event, "delta"));
    } else if (tenon_span_is(type, "message_stop")) {
        decoder->ended = true;
    } else if (tenon_span_is(type, "error")) {
        tenon_note_provider_error(decoder, event);
    }
}

static const struct tenon_reason reasons[] = {
    {"end_turn", TENON_FINISH_STOP},
    {"stop_sequence", TENON_FINISH_STOP},
    {"refusal", TENON_FINISH_REFUSAL},
    {"max_tokens", TENON_FINISH_LENGTH},
    {"model_context_window_exceeded", TENON_FINISH_LENGTH},
    {"tool_use", TENON_FINISH_NO_OUTPUT},
    {"pause_turn", TENON_FINISH_NO_OUTPUT},
    {"compaction", TENON_FINISH_NO_OUTPUT},
    {0},
};

const struct tenon_family tenon_anthropic_family = {
    .read_body = read_body,
    .read_event = read_event,
    .framing = TENON_FRAMING_EVENTS,
    .id = "id",
    .model = "model",
    .usage = "usage",
    .input_tokens = {"input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"},
    .output_tokens = {"output_tokens"},
    .cached_tokens = "cache_read_input_tokens",
    .reasoning_tokens = "output_tokens_details.thinking_tokens",
    .reasons = reasons,
    .turn_opening = "{\"role\":\"assistant\",\"content\":[",
    .growths =
        {
            {.path = "text", .member = "text"},
            {.path = "thinking", .member = "thinking"},
            {.path = "signature", .member = "signature"},
            {.path = "partial_json", .member = "input", .join = TENON_JOIN_JSON},
            {.path = "citation", .member = "citations", .join = TENON_JOIN_LIST},
            {.path = "content", .member = "content"}, /* of a compaction */
            {.path = "encrypted_content", .member = "encrypted_content"},
        },
};
