/* Gemini and Vertex. Each event of a stream has the shape of a whole body. */
#include "envelope/notes.h"

static void read_call(struct tenon_decoder *decoder, const struct tenon_span *function)
{
    struct tenon_found_call *call = tenon_begin_call(decoder, TENON_NO_KEY);

    tenon_name_call(call, tenon_string_at(decoder, function, "id"),
                    tenon_string_at(decoder, function, "name"));
    tenon_note_arguments(call, tenon_value_at(decoder, function, "args"));
    if (tenon_value_at(decoder, function, "partialArgs") ||
        tenon_span_has_type(tenon_value_at(decoder, function, "willContinue"), 't'))
        tenon_note_malformed(decoder,
                             "a call's arguments come in parts: leave streamFunctionCallArguments off");
}

static void read_part(struct tenon_decoder *decoder, const struct tenon_span *part)
{
    const struct tenon_span *text = tenon_string_at(decoder, part, "text");
    /* Nearly every part is a text alone. */
    const struct tenon_span *rest = text && part->extent == 3 ? NULL : part;
    const struct tenon_span *thought = tenon_value_at(decoder, rest, "thought");
    const struct tenon_span *function = tenon_value_at(decoder, rest, "functionCall");

    tenon_keep_block(decoder, part);
    if (thought && !tenon_span_has_type(thought, 'f'))
        return;
    if (function)
        read_call(decoder, function);
    else if (text)
        tenon_note_text(decoder, text);
    else if (tenon_value_at(decoder, part, "toolCall") || tenon_value_at(decoder, part, "executableCode") ||
             tenon_value_at(decoder, part, "codeExecutionResult"))
        tenon_note_tool_use(decoder);
}

static void note_detail(struct tenon_decoder *decoder, const struct tenon_span *detail)
{
    if (decoder->message.size == 0)
        tenon_span_decode(detail, &decoder->message);
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *candidate = tenon_first_choice(decoder, event, "candidates");
    const struct tenon_span *parts = tenon_array_at(decoder, candidate, "content.parts");
    const struct tenon_span *feedback = tenon_value_at(decoder, event, "promptFeedback");
    const struct tenon_span *block = tenon_string_at(decoder, feedback, "blockReason");

    decoder->started = candidate != NULL;
    for (const struct tenon_span *part = NULL; (part = tenon_next_item(parts, part));)
        read_part(decoder, part);
    tenon_note_reason(decoder, tenon_string_at(decoder, candidate, "finishReason"));
    if (block)
        tenon_note_finish(decoder, block, TENON_FINISH_CONTENT_FILTER);
    tenon_note_identity(decoder, event);
    if (!decoder->finish)
        return;
    note_detail(decoder, tenon_value_at(decoder, candidate, "finishMessage"));
    note_detail(decoder, tenon_value_at(decoder, feedback, "blockReasonMessage"));
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    read_event(decoder, body);
    if (!decoder->started && !decoder->finish)
        tenon_note_finish(decoder, NULL, TENON_FINISH_NO_OUTPUT);
}

static const struct tenon_reason reasons[] = {
    {"STOP", TENON_FINISH_STOP},
    {"MAX_TOKENS", TENON_FINISH_LENGTH},
    {"CONTINUATION", TENON_FINISH_LENGTH},
    {"SAFETY", TENON_FINISH_CONTENT_FILTER},
    {"RECITATION", TENON_FINISH_CONTENT_FILTER},
    {"BLOCKLIST", TENON_FINISH_CONTENT_FILTER},
    {"PROHIBITED_CONTENT", TENON_FINISH_CONTENT_FILTER},
    {"SPII", TENON_FINISH_CONTENT_FILTER},
    {"MODEL_ARMOR", TENON_FINISH_CONTENT_FILTER},
    {"ESCALATION", TENON_FINISH_CONTENT_FILTER},
    {"IMAGE_SAFETY", TENON_FINISH_CONTENT_FILTER},
    {"IMAGE_PROHIBITED_CONTENT", TENON_FINISH_CONTENT_FILTER},
    {"IMAGE_RECITATION", TENON_FINISH_CONTENT_FILTER},
    {0},
};

const struct tenon_family tenon_google_family = {
    .read_body = read_body,
    .read_event = read_event,
    .framing = TENON_FRAMING_EVENTS,
    .id = "responseId",
    .model = "modelVersion",
    .usage = "usageMetadata",
    .input_tokens = {"promptTokenCount", "toolUsePromptTokenCount"},
    .output_tokens = {"candidatesTokenCount", "thoughtsTokenCount"},
    .cached_tokens = "cachedContentTokenCount",
    .reasoning_tokens = "thoughtsTokenCount",
    .reasons = reasons,
    .ends_by_closing = true,
    .repeats_usage = true,
    .streams_as_array = true,
    .turn_opening = "{\"role\":\"model\",\"parts\":[",
};
