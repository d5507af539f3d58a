/* OpenAI's Responses. A stream gives each item whole, and then the whole body, so its deltas are not needed.
 */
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

static bool is_message(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    return tenon_span_is(tenon_string_at(decoder, item, "type"), "message");
}

/* False if just this item has been read before. */
static bool remember_item(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    decoder->item.size = 0;
    tenon_span_compact(item, &decoder->item);

    const char *key = tenon_bytes_text(&decoder->item);

    if (json_object_get(decoder->items, key))
        return false;
    if (!decoder->items)
        decoder->items = json_object();
    if (json_object_set_new_nocheck(decoder->items, key, json_null()) != 0)
        decoder->item.failed = true;
    return true;
}

static void read_item(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    const struct tenon_span *type = tenon_string_at(decoder, item, "type");

    if (!item || tenon_span_is(type, "reasoning") || tenon_span_is(type, "compaction") ||
        !remember_item(decoder, item))
        return;
    if (is_message(decoder, item))
        read_message(decoder, item);
    else
        tenon_note_tool_use(decoder);
}

/* A body that has a message replaces what was streamed. Some gateways leave the messages out. */
static void read_output(struct tenon_decoder *decoder, const struct tenon_span *items)
{
    const struct tenon_span *message = tenon_next_item(items, NULL);

    while (message && !is_message(decoder, message))
        message = tenon_next_item(items, message);
    if (message && !decoder->ended) {
        decoder->text.size = decoder->refusal.size = 0;
        decoder->message_is_open = false;
        json_object_clear(decoder->items);
    }
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(items, item));)
        read_item(decoder, item);
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_span *status = tenon_string_at(decoder, body, "status");
    const struct tenon_span *cause = tenon_string_at(decoder, body, "incomplete_details.reason");

    tenon_note_identity(decoder, body);
    read_output(decoder, tenon_array_at(decoder, body, "output"));
    if (tenon_span_is(status, "completed") && !cause)
        tenon_note_finish(decoder, status, TENON_FINISH_STOP);
    else
        tenon_note_reason(decoder, tenon_span_is(status, "incomplete") && cause ? cause : status);
}

static void read_last_event(struct tenon_decoder *decoder, const struct tenon_span *body, bool completed)
{
    tenon_note_error(decoder, tenon_value_at(decoder, body, "error"));
    read_body(decoder, body);
    if (decoder->finish == TENON_FINISH_STOP && !completed)
        tenon_note_malformed(decoder, "the last event and the response in it disagree about how it ended");
    if (decoder->finish == TENON_FINISH_STOP && decoder->message_is_open)
        tenon_note_malformed(decoder, "the stream begins a message that it never gives whole");
    decoder->ended = true;
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *type = tenon_string_at(decoder, event, "type");
    const struct tenon_span *body = tenon_value_at(decoder, event, "response");
    const struct tenon_span *item = tenon_value_at(decoder, event, "item");
    bool completed = tenon_span_is(type, "response.completed");

    if (completed || tenon_span_is(type, "response.incomplete") || tenon_span_is(type, "response.failed")) {
        read_last_event(decoder, body, completed);
    } else if (tenon_span_is(type, "response.output_item.added")) {
        decoder->message_is_open = decoder->message_is_open || is_message(decoder, item);
    } else if (tenon_span_is(type, "response.output_item.done")) {
        decoder->message_is_open = decoder->message_is_open && !is_message(decoder, item);
        read_item(decoder, item);
    } else if (tenon_span_is(type, "error")) {
        tenon_note_error(decoder, event);
    } else {
        tenon_note_identity(decoder, body);
    }
}

static const struct tenon_reason reasons[] = {
    {"max_output_tokens", TENON_FINISH_LENGTH},
    {"reasoning_deadline_exceeded", TENON_FINISH_LENGTH},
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
    .input_tokens = {"input_tokens"},
    .output_tokens = {"output_tokens"},
    .reasons = reasons,
};
