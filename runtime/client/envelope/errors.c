/* Errors that a provider reports, and those that the decoder finds. */
#include "envelope/notes.h"

static bool start_error(struct tenon_decoder *decoder)
{
    if (decoder->error)
        return false;
    decoder->error = TENON_FINISH_PROVIDER_ERROR;
    decoder->message.size = 0;
    /* An error's kind may have come in a header. */
    if (!tenon_decoder_has_error_status(decoder))
        decoder->reason.size = 0;
    return true;
}

void tenon_note_error(struct tenon_decoder *decoder, const char *reason, const char *message)
{
    if (!start_error(decoder))
        return;
    decoder->reason.size = 0;
    tenon_bytes_add(&decoder->reason, reason);
    tenon_bytes_add(&decoder->message, message);
}

void tenon_note_malformed(struct tenon_decoder *decoder, const char *message)
{
    tenon_note_error(decoder, "malformed_response", message);
}

bool tenon_is_still_open(struct tenon_decoder *decoder)
{
    if (decoder->ended)
        tenon_note_malformed(decoder, "the stream goes on after its end mark");
    return !decoder->error;
}

/* Takes the first of the keys that holds a string. */
static void decode_first(struct tenon_decoder *decoder, const struct tenon_span *error,
                         const char *const *keys, struct tenon_bytes *out)
{
    for (; *keys && out->size == 0; keys++)
        tenon_span_decode(tenon_value_at(decoder, error, *keys), out);
}

static void read_retry_info(struct tenon_decoder *decoder, const struct tenon_span *error)
{
    const struct tenon_span *details = tenon_value_at(decoder, error, "details");

    for (const struct tenon_span *detail = NULL; (detail = tenon_next_item(details, detail));) {
        const struct tenon_span *delay = tenon_value_at(decoder, detail, "retryDelay");

        if (tenon_span_has_type(delay, '"') && decoder->advice.delay_ms == 0)
            tenon_advise_delay(&decoder->advice, delay->text + 1, 1000);
    }
}

static bool has_kind(struct tenon_decoder *decoder, const struct tenon_span *error, const char *kind)
{
    return tenon_span_is(tenon_value_at(decoder, error, "code"), kind) ||
           tenon_span_is(tenon_value_at(decoder, error, "type"), kind);
}

void tenon_note_provider_error(struct tenon_decoder *decoder, const struct tenon_span *error)
{
    static const char *const kinds[] = {"status", "code", "type", NULL};
    static const char *const messages[] = {"message", "Message", "detail", NULL};
    unsigned status = decoder->envelope.provider_status.http_status;

    if (!error || !start_error(decoder))
        return;
    tenon_span_decode(error, &decoder->message);
    decode_first(decoder, error, messages, &decoder->message);
    decode_first(decoder, error, kinds, &decoder->reason);
    if (decoder->message.size == 0)
        tenon_bytes_append(&decoder->message, error->text, error->size);
    read_retry_info(decoder, error);
    for (const char *const *key = kinds; *key; key++)
        if (tenon_advise_by_kind(&decoder->advice, tenon_value_at(decoder, error, *key)))
            break;
    if (has_kind(decoder, error, "insufficient_quota"))
        decoder->advice.verdict = TENON_ADVICE_GIVE_UP;
    if (has_kind(decoder, error, "content_filter") &&
        (status == 400 || !tenon_decoder_has_error_status(decoder)))
        decoder->error = TENON_FINISH_CONTENT_FILTER;
}

void tenon_note_error_body(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    if (tenon_next_item(body, NULL))
        body = tenon_next_item(body, NULL);

    const struct tenon_span *error = tenon_value_at(decoder, body, "error");

    tenon_note_provider_error(decoder, error ? error : body);
}

void tenon_note_error_text(struct tenon_decoder *decoder, const char *text, size_t size)
{
    const struct tenon_span *body = tenon_view_read(&decoder->view, text, size);

    if (body)
        tenon_note_error_body(decoder, body);
    else if (start_error(decoder))
        tenon_bytes_append(&decoder->message, text, size);
}
