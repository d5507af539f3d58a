/* OpenAI's Responses. A stream's last event repeats the whole body, so its deltas are not needed. */
#include "envelope/decoder.h"

static void read_message(struct tenon_decoder *decoder, const struct tenon_span *message)
{
    const struct tenon_span *parts = tenon_array_at(decoder, message, "content");
    bool is_commentary = tenon_span_is(tenon_string_at(decoder, message, "phase"), "commentary");

    for (const struct tenon_span *part = NULL; (part = tenon_next_item(parts, part));) {
        const struct tenon_span *type = tenon_string_at(decoder, part, "type");

        if (tenon_span_is(type, "output_text") && !is_commentary) {
            tenon_note_text(decoder, tenon_string_at(decoder, part, "text"));
        } else if (tenon_span_is(type, "refusal")) {
            tenon_note_refusal(decoder, tenon_string_at(decoder, part, "refusal"));
            tenon_note_finish(decoder, type, TENON_FINISH_REFUSAL);
        }
    }
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_span *items = tenon_array_at(decoder, body, "output");
    const struct tenon_span *status = tenon_string_at(decoder, body, "status");
    const struct tenon_span *cause = tenon_string_at(decoder, body, "incomplete_details.reason");

    tenon_note_identity(decoder, body);
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(items, item));) {
        const struct tenon_span *type = tenon_string_at(decoder, item, "type");

        if (tenon_span_is(type, "message"))
            read_message(decoder, item);
        else if (!tenon_span_is(type, "reasoning") && !tenon_span_is(type, "compaction"))
            tenon_note_tool_use(decoder);
    }
    if (tenon_span_is(status, "completed") && !cause)
        tenon_note_finish(decoder, status, TENON_FINISH_STOP);
    else
        tenon_note_reason(decoder, tenon_span_is(status, "incomplete") && cause ? cause : status);
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *type = tenon_string_at(decoder, event, "type");
    const struct tenon_span *body = tenon_value_at(decoder, event, "response");
    bool completed = tenon_span_is(type, "response.completed");

    if (tenon_span_is(type, "error"))
        tenon_note_error(decoder, event);
    if (!completed && !tenon_span_is(type, "response.incomplete") &&
        !tenon_span_is(type, "response.failed")) {
        tenon_note_identity(decoder, body);
        return;
    }
    tenon_note_error(decoder, tenon_value_at(decoder, body, "error"));
    read_body(decoder, body);
    if (!completed && decoder->finish == TENON_FINISH_STOP)
        tenon_note_malformed(decoder, "the last event and the response in it disagree about how it ended");
    decoder->ended = true;
}

static const struct tenon_reason reasons[] = {
    {"max_output_tokens", TENON_FINISH_LENGTH},
    {"content_filter", TENON_FINISH_CONTENT_FILTER},
    {0},
};

const struct tenon_family tenon_responses_family = {
    .read_body = read_body,
    .read_event = read_event,
    .framing = TENON_FRAMING_EVENTS,
    .id = "id",
    .model = "model",
    .usage = "usage",
    .input_tokens = "input_tokens",
    .output_tokens = "output_tokens",
    .reasons = reasons,
};
