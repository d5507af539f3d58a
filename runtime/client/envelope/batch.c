/* A line of a batch's results wraps a whole response, or says why there is none. */
#include "envelope/notes.h"

/* Paths in a line. */
struct batch_format {
    const char *mark; /* which no response of any family has */
    const char *id, *body, *error;
    const char *http_status, *request_id;
    const char *ending; /* a word that is all there is to a line with neither body nor error */
};

/* The first whose mark is there holds. */
static const struct batch_format formats[] = {
    /* OpenAI and Azure */
    {.mark = "response.status_code",
     .id = "custom_id",
     .body = "response.body",
     .error = "error",
     .http_status = "response.status_code",
     .request_id = "response.request_id"},
    /* Anthropic */
    {.mark = "result.type",
     .id = "custom_id",
     .body = "result.message",
     .error = "result.error",
     .ending = "result.type"},
    /* OpenAI, for a request that never ran */
    {.mark = "custom_id", .id = "custom_id", .body = "response.body", .error = "error"},
    /* Vertex */
    {.mark = "request.contents", .id = "key", .body = "response", .error = "status"},
    /* Gemini, from a file and inline */
    {.mark = "key", .id = "key", .body = "response", .error = "error"},
    {.mark = "response.usageMetadata", .id = "metadata.key", .body = "response", .error = "error"},
    {.mark = "response.candidates", .id = "metadata.key", .body = "response", .error = "error"},
    {0},
};

static const struct tenon_span *field(struct tenon_decoder *decoder, const struct tenon_span *line,
                                      const char *path)
{
    const struct tenon_span *value = path ? tenon_value_at(decoder, line, path) : NULL;

    return tenon_span_is(value, "") ? NULL : value;
}

static void note_no_response(struct tenon_decoder *decoder, const struct tenon_span *ending)
{
    if (decoder->error)
        return;
    tenon_note_malformed(decoder, "the batch has no response for this request");
    if (ending) {
        decoder->reason.size = 0;
        tenon_span_decode(ending, &decoder->reason);
    }
}

const struct tenon_span *tenon_unwrap_batch_line(struct tenon_decoder *decoder, const struct tenon_span *line)
{
    const struct batch_format *format = formats;
    uint64_t http_status;

    while (format->mark && !field(decoder, line, format->mark))
        format++;
    if (!format->mark)
        return line;

    const struct tenon_span *body = field(decoder, line, format->body);

    decoder->is_batch_line = true;
    tenon_span_decode(field(decoder, line, format->id), &decoder->batch_id);
    if (decoder->header_id.size == 0)
        tenon_span_decode(field(decoder, line, format->request_id), &decoder->header_id);
    if (tenon_span_count(field(decoder, line, format->http_status), &http_status) && http_status < 600)
        decoder->envelope.provider_status.http_status = (unsigned)http_status;
    tenon_note_error_body(decoder, field(decoder, line, format->error));
    if (tenon_decoder_has_error_status(decoder))
        tenon_note_error_body(decoder, body);
    if (!body)
        note_no_response(decoder, field(decoder, line, format->ending));
    return body;
}

const char *tenon_decoder_batch_id(const struct tenon_decoder *decoder)
{
    return decoder->is_batch_line ? tenon_bytes_text(&decoder->batch_id) : NULL;
}
