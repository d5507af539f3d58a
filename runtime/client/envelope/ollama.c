/* Ollama's chat. A whole body is a stream of one line. */
#include "envelope/notes.h"

static void read_call(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    struct tenon_found_call *call = tenon_begin_call(decoder, TENON_NO_KEY);

    tenon_name_call(call, tenon_string_at(decoder, item, "id"),
                    tenon_string_at(decoder, item, "function.name"));
    tenon_note_arguments(call, tenon_value_at(decoder, item, "function.arguments"));
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *message = tenon_value_at(decoder, event, "message");
    const struct tenon_span *calls = tenon_value_at(decoder, message, "tool_calls");
    bool done = tenon_span_has_type(tenon_value_at(decoder, event, "done"), 't');

    if (done || decoder->model.size == 0)
        tenon_note_identity(decoder, event);
    tenon_note_text(decoder, tenon_string_at(decoder, message, "content"));
    /* The reason is "stop" after a call too. */
    for (const struct tenon_span *call = NULL; (call = tenon_next_item(calls, call));)
        read_call(decoder, call);
    tenon_grow_message(decoder, message);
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
    .growths =
        {
            {.path = "content", .member = "content", .blank = "\"\""},
            {.path = "thinking", .member = "thinking"},
            {.path = "tool_calls", .member = "tool_calls", .join = TENON_JOIN_LIST},
        },
};
