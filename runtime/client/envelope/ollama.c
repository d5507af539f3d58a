/* Ollama's chat. A whole body is a stream of one line. */
#include "envelope/decoder.h"

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *message = tenon_value_at(decoder, event, "message");
    bool done = tenon_span_has_type(tenon_value_at(decoder, event, "done"), 't');

    if (done || decoder->model.size == 0)
        tenon_note_identity(decoder, event);
    tenon_note_text(decoder, tenon_string_at(decoder, message, "content"));
    /* The reason is "stop" after a call too. */
    if (tenon_next_item(tenon_value_at(decoder, message, "tool_calls"), NULL))
        tenon_note_tool_use(decoder);
    if (done) {
        tenon_note_reason(decoder, tenon_string_at(decoder, event, "done_reason"));
        decoder->ended = true;
    }
}

static const struct tenon_reason reasons[] = {
    {"stop", TENON_FINISH_STOP},
    {"length", TENON_FINISH_LENGTH},
    {"load", TENON_FINISH_NO_OUTPUT},
    {"unload", TENON_FINISH_NO_OUTPUT},
    {0},
};

const struct tenon_family tenon_ollama_family = {
    .read_body = read_event,
    .read_event = read_event,
    .framing = TENON_FRAMING_LINES,
    .model = "model",
    .input_tokens = {"prompt_eval_count"},
    .output_tokens = {"eval_count"},
    .reasons = reasons,
};
