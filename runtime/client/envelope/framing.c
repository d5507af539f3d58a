/* Cuts a body into JSON documents. Each byte is looked at a bounded number of times, however it arrives. */
#include "envelope/notes.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static struct tenon_string trimmed(const char *text, size_t size)
{
    if (tenon_has_prefix(text, size, BYTE_ORDER_MARK)) {
        text += strlen(BYTE_ORDER_MARK);
        size -= strlen(BYTE_ORDER_MARK);
    }
    for (; size > 0 && (*text == ' ' || *text == '\t' || *text == '\r' || *text == '\n'); size--)
        text++;
    return (struct tenon_string){text, size};
}

static void read_document(struct tenon_decoder *decoder, const struct tenon_span *document,
                          tenon_document_reader *read)
{
    if (!tenon_span_has_type(document, '{')) {
        tenon_note_malformed(decoder, "the response holds something other than a JSON object");
        return;
    }
    decoder->event_count++;
    tenon_note_provider_error(decoder, tenon_value_at(decoder, document, "error"));
    read(decoder, document);
    if (decoder->view.doubtful)
        tenon_note_malformed(decoder, "a field that decides the answer is repeated or has the wrong type");
}

static void read_event(struct tenon_decoder *decoder, const char *text, size_t size)
{
    read_document(decoder, tenon_view_read(&decoder->view, text, size), decoder->family->read_event);
    if (decoder->onlooker.look)
        decoder->onlooker.look(decoder, decoder->onlooker.context);
}

/* A whole body, or JSON that stands in a stream with no framing around it. */
static void read_unframed(struct tenon_decoder *decoder, struct tenon_string text)
{
    const struct tenon_span *body = tenon_view_read(&decoder->view, text.data, text.size);

    if (!body && (tenon_has_prefix(text.data, text.size, "data:") ||
                  tenon_has_prefix(text.data, text.size, "event:"))) {
        tenon_note_malformed(decoder, "the response is a stream: decode it as one");
    } else if (tenon_span_has_type(body, '[') && decoder->family->streams_as_array) {
        for (const struct tenon_span *event = NULL; (event = tenon_next_item(body, event));)
            read_document(decoder, event, decoder->family->read_event);
    } else if (decoder->event_count == 0) {
        read_document(decoder, tenon_unwrap_batch_line(decoder, body), decoder->family->read_body);
        decoder->ended = true;
    } else {
        tenon_note_provider_error(decoder, tenon_value_at(decoder, body, "error"));
        tenon_note_malformed(decoder, "the stream holds text that is not an event");
    }
}

static void dispatch_event(struct tenon_decoder *decoder)
{
    struct tenon_string data = trimmed(tenon_bytes_text(&decoder->data), decoder->data.size);

    if (decoder->event == TENON_EVENT_ERROR)
        tenon_note_error_text(decoder, data.data, data.size);
    else if (tenon_has_prefix(data.data, data.size, "[DONE]"))
        decoder->ended = decoder->ended || decoder->family->ends_with_done;
    else if (data.size > 0 && (decoder->event == TENON_EVENT_ANSWER || data.data[0] == '{'))
        read_event(decoder, data.data, data.size);
    decoder->data.size = 0;
    decoder->event = TENON_EVENT_ANSWER;
}

/* An event of another name, such as a proxy's heartbeat, need not hold JSON. */
static void name_event(struct tenon_decoder *decoder, struct tenon_string name)
{
    if (name.size == strlen("error") && tenon_has_prefix(name.data, name.size, "error"))
        decoder->event = TENON_EVENT_ERROR;
    else if (name.size > 0 && !tenon_has_prefix(name.data, name.size, "message") &&
             !tenon_has_prefix(name.data, name.size, "content_block") &&
             !tenon_has_prefix(name.data, name.size, "response"))
        decoder->event = TENON_EVENT_OTHER;
}

static void read_field(struct tenon_decoder *decoder, const char *line, size_t size)
{
    if (size == 0) {
        dispatch_event(decoder);
    } else if (tenon_has_prefix(line, size, "data:")) {
        if (decoder->data.size > 0)
            tenon_bytes_add(&decoder->data, "\n");
        tenon_bytes_append(&decoder->data, line + strlen("data:"), size - strlen("data:"));
    } else if (tenon_has_prefix(line, size, "event:")) {
        name_event(decoder, trimmed(line + strlen("event:"), size - strlen("event:")));
    } else if (tenon_has_prefix(line, size, "error:")) {
        tenon_note_error_text(decoder, line + strlen("error:"), size - strlen("error:"));
    } else if (line[0] == '{' || line[0] == '[') {
        dispatch_event(decoder);
        decoder->framing = TENON_FRAMING_WHOLE;
        tenon_bytes_append(&decoder->data, line, size);
        tenon_bytes_add(&decoder->data, "\n");
    }
}

static void read_line(struct tenon_decoder *decoder, const char *line, size_t size)
{
    if (decoder->pending.size > 0) {
        tenon_bytes_append(&decoder->pending, line, size);
        line = decoder->pending.data;
        size = decoder->pending.size;
        decoder->pending.size = 0;
    }

    struct tenon_string text = trimmed(line, size);

    if (decoder->framing == TENON_FRAMING_EVENTS)
        read_field(decoder, text.data, text.size);
    else if (text.size > 0)
        read_event(decoder, text.data, text.size);
}

static const char *find_byte(const char *from, const char *end, char byte)
{
    const char *found = memchr(from, byte, (size_t)(end - from));

    return found ? found : end;
}

/* Lines end in LF, CRLF or CR. Returns where it stopped, which is early if the framing changed. */
static const char *read_lines(struct tenon_decoder *decoder, const char *at, const char *end)
{
    const char *feed = find_byte(at, end, '\n');

    while (at < end && decoder->framing != TENON_FRAMING_WHOLE && !decoder->error) {
        if (feed < at)
            feed = find_byte(at, end, '\n');

        const char *stop = find_byte(at, feed, '\r');

        if (stop == end)
            tenon_bytes_append(&decoder->pending, at, (size_t)(end - at));
        else if (!decoder->after_return || *at != '\n')
            read_line(decoder, at, (size_t)(stop - at));
        decoder->after_return = stop < end && *stop == '\r';
        at = stop < end ? stop + 1 : end;
    }
    return at;
}

static void take_frames(struct tenon_decoder *decoder, const char *bytes, size_t size)
{
    struct tenon_bytes *pending = &decoder->pending;
    size_t used = 0;

    tenon_bytes_append(pending, bytes, size);
    while (used < pending->size && !decoder->error &&
           (size = tenon_take_frame(decoder, pending->data + used, pending->size - used)) > 0) {
        read_event(decoder, decoder->data.data, decoder->data.size);
        used += size;
    }
    if (used > 0) {
        pending->size -= used;
        memmove(pending->data, pending->data + used, pending->size);
    }
}

void tenon_frame_bytes(struct tenon_decoder *decoder, const char *bytes, size_t size)
{
    const char *end = bytes + size;

    /* A frame starts with the high byte of its size. Anything else is frames that were saved as lines. */
    if (decoder->received == 0 && decoder->framing == TENON_FRAMING_BINARY && (unsigned char)*bytes > 1)
        decoder->framing = TENON_FRAMING_LINES;
    if (decoder->framing == TENON_FRAMING_BINARY)
        take_frames(decoder, bytes, size);
    else if (decoder->framing != TENON_FRAMING_WHOLE)
        bytes = read_lines(decoder, bytes, end);
    if (decoder->framing == TENON_FRAMING_WHOLE)
        tenon_bytes_append(&decoder->data, bytes, (size_t)(end - bytes));
}

void tenon_frame_end(struct tenon_decoder *decoder)
{
    if (decoder->pending.size > 0 && decoder->framing == TENON_FRAMING_BINARY)
        tenon_note_error(decoder, "incomplete_response", "the stream ended inside a frame");
    else if (decoder->pending.size > 0)
        read_line(decoder, "", 0);

    struct tenon_string rest = trimmed(tenon_bytes_text(&decoder->data), decoder->data.size);

    if (tenon_decoder_has_error_status(decoder))
        tenon_note_error_text(decoder, rest.data, rest.size);
    else if (decoder->received == 0)
        tenon_note_error(decoder, "incomplete_response", "the response is empty");
    else if (decoder->framing == TENON_FRAMING_WHOLE)
        read_unframed(decoder, rest);
    else if (decoder->framing == TENON_FRAMING_EVENTS)
        dispatch_event(decoder);
}
