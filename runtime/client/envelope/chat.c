/* Chat completions: OpenAI, Azure, llama.cpp, vLLM and the hosts that speak their protocol. */
#include "envelope/decoder.h"

static void read_message(struct tenon_decoder *decoder, const struct tenon_span *message)
{
    const struct tenon_span *content = tenon_value_at(decoder, message, "content");

    if (tenon_span_has_type(content, '"'))
        tenon_note_text(decoder, content);
    else if (content && !tenon_span_has_type(content, '['))
        decoder->view.doubtful = true;
    /* Some reasoning models answer in parts, of which only the text counts. */
    for (const struct tenon_span *part = NULL; (part = tenon_next_item(content, part));)
        if (tenon_span_is(tenon_string_at(decoder, part, "type"), "text"))
            tenon_note_text(decoder, tenon_string_at(decoder, part, "text"));
    tenon_note_refusal(decoder, tenon_string_at(decoder, message, "refusal"));
    /* The reason is "stop" after a call of a tool that the request named. */
    if (tenon_next_item(tenon_value_at(decoder, message, "tool_calls"), NULL))
        tenon_note_tool_use(decoder);
}

static void read_choice(struct tenon_decoder *decoder, const struct tenon_span *body, const char *message)
{
    const struct tenon_span *choice = tenon_first_choice(decoder, body, "choices");

    if (!choice && tenon_span_is(tenon_value_at(decoder, body, "object"), "error"))
        tenon_note_error(decoder, body);
    tenon_note_error(decoder, tenon_value_at(decoder, choice, "error"));
    tenon_note_identity(decoder, body);
    read_message(decoder, tenon_find_typed(&decoder->view, choice, message, '{'));
    tenon_note_reason(decoder, tenon_string_at(decoder, choice, "finish_reason"));
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    read_choice(decoder, body, "message");
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    read_choice(decoder, event, "delta");
}

static const struct tenon_reason reasons[] = {
    {"stop", TENON_FINISH_STOP},
    {"eos", TENON_FINISH_STOP},           /* Together */
    {"eos_token", TENON_FINISH_STOP},     /* Text Generation Inference */
    {"stop_sequence", TENON_FINISH_STOP}, /* the same */
    {"length", TENON_FINISH_LENGTH},
    {"model_length", TENON_FINISH_LENGTH}, /* Mistral */
    {"content_filter", TENON_FINISH_CONTENT_FILTER},
    {"tool_calls", TENON_FINISH_NO_OUTPUT},
    {"function_call", TENON_FINISH_NO_OUTPUT},
    {0},
};

const struct tenon_family tenon_chat_family = {
    .read_body = read_body,
    .read_event = read_event,
    .framing = TENON_FRAMING_EVENTS,
    .id = "id",
    .model = "model",
    .usage = "usage",
    .input_tokens = {"prompt_tokens"},
    .output_tokens = {"completion_tokens"},
    .reasons = reasons,
    .ends_with_done = true,
    .ends_by_closing = true,
};
