/* OpenAI's Responses. A stream gives each item whole, and then the whole body, so its deltas are only for
 * an onlooker. */
#include <stdlib.h>

#include "envelope/notes.h"

static bool is_commentary(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    return tenon_span_is(tenon_string_at(decoder, item, "phase"), "commentary");
}

static void read_message(struct tenon_decoder *decoder, const struct tenon_span *message)
{
    const struct tenon_span *parts = tenon_array_at(decoder, message, "content");
    bool is_answer = !is_commentary(decoder, message);

    for (const struct tenon_span *part = NULL; (part = tenon_next_item(parts, part));) {
        const struct tenon_span *type = tenon_string_at(decoder, part, "type");

        if (tenon_span_is(type, "output_text") && is_answer) {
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

/* Of an item or an id, which it leaves in the decoder's item. */
static bool is_remembered(struct tenon_decoder *decoder, const struct tenon_span *value)
{
    decoder->item.size = 0;
    tenon_span_compact(value, &decoder->item);
    return json_object_get(decoder->items, tenon_bytes_text(&decoder->item)) != NULL;
}

/* False if it was already. */
static bool remember(struct tenon_decoder *decoder, const struct tenon_span *value)
{
    if (is_remembered(decoder, value))
        return false;
    if (!decoder->items)
        decoder->items = json_object();
    if (json_object_set_new_nocheck(decoder->items, tenon_bytes_text(&decoder->item), json_null()) != 0)
        decoder->lacks_memory = true;
    return true;
}

static bool is_call(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    return tenon_span_is(tenon_string_at(decoder, item, "type"), "function_call");
}

static bool is_thought(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    const struct tenon_span *type = tenon_string_at(decoder, item, "type");

    return tenon_span_is(type, "reasoning") || tenon_span_is(type, "compaction");
}

static void read_call(struct tenon_decoder *decoder, const struct tenon_span *item)
{
    struct tenon_found_call *call = tenon_begin_call(decoder, TENON_NO_KEY);
    const struct tenon_span *status = tenon_string_at(decoder, item, "status");

    tenon_name_call(call, tenon_string_at(decoder, item, "call_id"), tenon_string_at(decoder, item, "name"));
    tenon_note_arguments(call, NULL);
    tenon_note_arguments_piece(decoder, call, tenon_string_at(decoder, item, "arguments"));
    decoder->has_unfinished_call = decoder->has_unfinished_call || tenon_span_is(status, "incomplete");
}

/* The last event's body repeats the stream's items, and not always byte for byte. */
static bool was_streamed(struct tenon_decoder *decoder, const struct tenon_span *item, bool is_streamed)
{
    const struct tenon_span *id = tenon_string_at(decoder, item, is_call(decoder, item) ? "call_id" : "id");

    if (!id || tenon_span_is(id, ""))
        return false;
    if (is_streamed)
        remember(decoder, id);
    return !is_streamed && is_remembered(decoder, id);
}

static void read_item(struct tenon_decoder *decoder, const struct tenon_span *item, bool is_streamed)
{
    if (!item || (is_thought(decoder, item) && !decoder->keeps_turn) || !remember(decoder, item))
        return;
    if (is_message(decoder, item))
        read_message(decoder, item);
    else if (!is_thought(decoder, item))
        tenon_note_tool_use(decoder);
    if ((!is_call(decoder, item) && !decoder->keeps_turn) || was_streamed(decoder, item, is_streamed))
        return;
    if (is_call(decoder, item))
        read_call(decoder, item);
    tenon_keep_block(decoder, item);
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
        tenon_drop_calls(decoder);
        tenon_drop_turn(decoder);
    }
    for (const struct tenon_span *item = NULL; (item = tenon_next_item(items, item));)
        read_item(decoder, item, false);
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
    if (decoder->finish == TENON_FINISH_STOP &&
        (decoder->has_unfinished_call || decoder->call_count < decoder->begun_call_count))
        tenon_note_malformed(decoder, "the response begins a call that it never gives whole");
}

static void read_last_event(struct tenon_decoder *decoder, const struct tenon_span *body, bool completed)
{
    tenon_note_provider_error(decoder, tenon_value_at(decoder, body, "error"));
    read_body(decoder, body);
    if (decoder->finish == TENON_FINISH_STOP && !completed)
        tenon_note_malformed(decoder, "the last event and the response in it disagree about how it ended");
    if (decoder->finish == TENON_FINISH_STOP && decoder->message_is_open)
        tenon_note_malformed(decoder, "the stream begins a message that it never gives whole");
    decoder->ended = true;
}

static void begin_deltas(struct tenon_decoder *decoder, const struct tenon_span *item, uint64_t key)
{
    decoder->is_in_commentary = is_commentary(decoder, item);
    if (is_call(decoder, item))
        tenon_name_call(tenon_begin_call(decoder->deltas, key), NULL, tenon_string_at(decoder, item, "name"));
    else if (!is_message(decoder, item) && !is_thought(decoder, item))
        tenon_note_tool_use(decoder->deltas);
}

static void read_delta(struct tenon_decoder *decoder, const struct tenon_span *event,
                       const struct tenon_span *type)
{
    const struct tenon_span *item = tenon_value_at(decoder, event, "item");
    const struct tenon_span *piece = tenon_string_at(decoder, event, "delta");
    struct tenon_decoder *deltas = decoder->deltas;
    uint64_t key = tenon_key_at(decoder, event, "output_index");

    if (tenon_span_is(type, "response.output_text.delta") && !decoder->is_in_commentary)
        tenon_note_text(deltas, piece);
    else if (tenon_span_is(type, "response.function_call_arguments.delta"))
        tenon_note_arguments_piece(deltas, tenon_find_call(deltas, key, NULL), piece);
    else if (tenon_span_is(type, "response.refusal.delta"))
        tenon_note_refusal(deltas, piece);
    else if (tenon_span_is(type, "response.output_item.added"))
        begin_deltas(decoder, item, key);
    else if (is_commentary(decoder, item) && !decoder->is_in_commentary)
        tenon_note_tool_use(deltas); /* it is said only now */
}

/* Nothing in them decides the answer, so nothing in them makes the response doubtful. */
static void collect_deltas(struct tenon_decoder *decoder, const struct tenon_span *event,
                           const struct tenon_span *type)
{
    bool was_doubtful = decoder->view.doubtful;

    if (!decoder->deltas && !(decoder->deltas = calloc(1, sizeof *decoder->deltas))) {
        decoder->onlooker.look = NULL;
        return;
    }
    decoder->deltas->sent.forces_tool = decoder->sent.forces_tool;
    read_delta(decoder, event, type);
    decoder->view.doubtful = was_doubtful;
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    const struct tenon_span *type = tenon_string_at(decoder, event, "type");
    const struct tenon_span *body = tenon_value_at(decoder, event, "response");
    const struct tenon_span *item = tenon_value_at(decoder, event, "item");
    bool completed = tenon_span_is(type, "response.completed");

    if (decoder->onlooker.look)
        collect_deltas(decoder, event, type);
    if (completed || tenon_span_is(type, "response.incomplete") || tenon_span_is(type, "response.failed")) {
        read_last_event(decoder, body, completed);
    } else if (tenon_span_is(type, "response.output_item.added")) {
        decoder->message_is_open = decoder->message_is_open || is_message(decoder, item);
        decoder->begun_call_count += is_call(decoder, item);
    } else if (tenon_span_is(type, "response.output_item.done")) {
        decoder->message_is_open = decoder->message_is_open && !is_message(decoder, item);
        read_item(decoder, item, true);
        if (decoder->begun_call_count < decoder->call_count)
            decoder->begun_call_count = decoder->call_count;
    } else if (tenon_span_is(type, "error")) {
        tenon_note_provider_error(decoder, event);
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
    .cached_tokens = "input_tokens_details.cached_tokens",
    .reasoning_tokens = "output_tokens_details.reasoning_tokens",
    .reasons = reasons,
};
