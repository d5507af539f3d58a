/* Chat completions: OpenAI, Azure, llama.cpp, vLLM and the hosts that speak their protocol. */
#include "envelope/notes.h"

/* Where a host gives neither ids nor indexes that differ, a call begins with its name. */
static bool begins_another(const struct tenon_found_call *call, const struct tenon_span *name,
                           const struct tenon_span *arguments)
{
    const struct tenon_bytes *so_far = &call->arguments;

    if (!name || tenon_span_is(name, "") || call->name.size == 0)
        return false;
    return !tenon_span_equals(name, call->name.data, call->name.size) ||
           (!call->is_decoded && so_far->size > 0 && so_far->data[so_far->size - 1] == '}' && arguments &&
            tenon_has_prefix(arguments->text, arguments->size, "\"{"));
}

static void read_call(struct tenon_decoder *decoder, const struct tenon_span *piece, bool is_whole)
{
    const struct tenon_span *id = tenon_string_at(decoder, piece, "id");
    const struct tenon_span *name = tenon_string_at(decoder, piece, "function.name");
    const struct tenon_span *arguments = tenon_value_at(decoder, piece, "function.arguments");
    const struct tenon_span *extra = tenon_value_at(decoder, piece, "extra_content");
    uint64_t key = tenon_key_at(decoder, piece, "index");
    struct tenon_found_call *call = is_whole ? NULL : tenon_find_call(decoder, key, id);

    if (!call || begins_another(call, name, arguments)) {
        call = tenon_begin_call(decoder, key);
        tenon_note_arguments(call, NULL);
    }
    tenon_name_call(call, id, name);
    if (tenon_span_has_type(arguments, '"'))
        tenon_note_arguments_piece(decoder, call, arguments);
    else if (arguments)
        tenon_note_arguments(call, arguments);
    if (call && extra && call->extra.size == 0)
        tenon_bytes_append(&call->extra, extra->text, extra->size);
}

static void add_member(struct tenon_bytes *out, const char *lead, const struct tenon_bytes *text)
{
    struct tenon_bytes readable = {0};

    tenon_bytes_add(out, lead);
    tenon_bytes_add_readable(&readable, text->data, text->size);
    tenon_bytes_add_quoted(out, tenon_bytes_text(&readable), readable.size);
    out->failed = out->failed || readable.failed || text->failed;
    tenon_bytes_free(&readable);
}

static void write_calls(struct tenon_decoder *decoder, struct tenon_bytes *out)
{
    struct tenon_bytes arguments = {0};

    for (size_t i = 0; i < decoder->call_count; i++) {
        const struct tenon_found_call *call = &decoder->calls[i];

        arguments.size = 0;
        tenon_add_arguments(decoder, &call->arguments, &arguments);
        add_member(out, i == 0 ? ",\"tool_calls\":[{\"id\":" : ",{\"id\":", &call->id);
        add_member(out, ",\"type\":\"function\",\"function\":{\"name\":", &call->name);
        add_member(out, ",\"arguments\":", &arguments);
        tenon_bytes_add(out, call->extra.size > 0 ? "},\"extra_content\":" : "}");
        tenon_bytes_append(out, call->extra.data, call->extra.size);
        tenon_bytes_add(out, "}");
    }
    tenon_bytes_add(out, "]");
    tenon_bytes_free(&arguments);
}

static void read_message(struct tenon_decoder *decoder, const struct tenon_span *message, bool is_whole)
{
    const struct tenon_span *content = tenon_value_at(decoder, message, "content");
    /* Nearly every delta is a content alone. */
    const struct tenon_span *rest = content && message->extent == 3 ? NULL : message;
    const struct tenon_span *calls = tenon_value_at(decoder, rest, "tool_calls");

    if (tenon_span_has_type(content, '"'))
        tenon_note_text(decoder, content);
    else if (content && !tenon_span_has_type(content, '['))
        decoder->view.doubtful = true;
    /* Some reasoning models answer in parts, of which only the text counts. */
    for (const struct tenon_span *part = NULL; (part = tenon_next_item(content, part));)
        if (tenon_span_is(tenon_string_at(decoder, part, "type"), "text"))
            tenon_note_text(decoder, tenon_string_at(decoder, part, "text"));
    tenon_note_refusal(decoder, tenon_string_at(decoder, rest, "refusal"));
    /* The reason is "stop" after a call of a tool that the request named. */
    for (const struct tenon_span *call = NULL; (call = tenon_next_item(calls, call));) {
        tenon_note_tool_use(decoder);
        read_call(decoder, call, is_whole);
    }
    tenon_grow_message(decoder, message);
}

static void read_choice(struct tenon_decoder *decoder, const struct tenon_span *body, bool is_whole)
{
    const struct tenon_span *choice = tenon_first_choice(decoder, body, "choices");

    if (!choice && tenon_span_is(tenon_value_at(decoder, body, "object"), "error"))
        tenon_note_provider_error(decoder, body);
    tenon_note_provider_error(decoder, tenon_value_at(decoder, choice, "error"));
    tenon_note_identity(decoder, body);
    if (decoder->sent.mode == TENON_DECODING_GRAMMAR && decoder->server.size == 0)
        tenon_span_decode(tenon_value_at(decoder, body, "system_fingerprint"), &decoder->server);
    read_message(decoder, tenon_find_typed(&decoder->view, choice, is_whole ? "message" : "delta", '{'),
                 is_whole);
    tenon_note_reason(decoder, tenon_string_at(decoder, choice, "finish_reason"));
}

static void read_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    read_choice(decoder, body, true);
}

static void read_event(struct tenon_decoder *decoder, const struct tenon_span *event)
{
    read_choice(decoder, event, false);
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
    .cached_tokens = "prompt_tokens_details.cached_tokens",
    .reasoning_tokens = "completion_tokens_details.reasoning_tokens",
    .reasons = reasons,
    .ends_with_done = true,
    .ends_by_closing = true,
    .growths =
        {
            {.path = "content", .member = "content", .blank = "null"},
            {.path = "reasoning_content", .member = "reasoning_content"},
            {.path = "reasoning_details", .member = "reasoning_details", .join = TENON_JOIN_LIST},
            {.path = "extra_content", .member = "extra_content", .join = TENON_JOIN_LAST},
        },
    .write_calls = write_calls,
};
