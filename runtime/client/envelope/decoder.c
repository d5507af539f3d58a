/* Takes a response in, and hands a generation out. */
#include "envelope/decoder.h"

#include <stdlib.h>
#include <strings.h>

#include "envelope/notes.h"

enum {
    MAX_ERROR_BODY_BYTES = 1 << 20
};

static const struct tenon_family *family_of(enum tenon_style style)
{
    switch (style) {
    case TENON_STYLE_CHAT:
        break;
    case TENON_STYLE_RESPONSES:
        return &tenon_responses_family;
    case TENON_STYLE_ANTHROPIC:
        return &tenon_anthropic_family;
    case TENON_STYLE_GOOGLE:
        return &tenon_google_family;
    case TENON_STYLE_BEDROCK:
        return &tenon_bedrock_family;
    case TENON_STYLE_OLLAMA:
        return &tenon_ollama_family;
    }
    return &tenon_chat_family;
}

struct tenon_decoder *tenon_decoder_for(const struct tenon_exchange *exchange, const struct tenon_sent *sent,
                                        struct tenon_error *error)
{
    const struct tenon_provider *provider = tenon_provider_of(exchange->route, error);
    struct tenon_decoder *decoder = provider ? calloc(1, sizeof *decoder) : NULL;

    if (provider && !decoder)
        tenon_fail_for_memory(error);
    if (!decoder || !(sent ? tenon_sent_copy(&decoder->sent, sent, error)
                           : tenon_sent_read(&decoder->sent, exchange->route, exchange->request, error))) {
        tenon_decoder_free(decoder);
        return NULL;
    }
    decoder->family = family_of(provider->wording->style);
    decoder->secrets = "";
    decoder->request_size = exchange->request.size;
    decoder->sent.stream = decoder->sent.stream || exchange->stream;
    decoder->envelope.route = exchange->route;
    decoder->max_bytes =
        exchange->max_response_bytes ? exchange->max_response_bytes : TENON_DEFAULT_MAX_RESPONSE_BYTES;
    if (exchange->contract)
        memcpy(decoder->contract_sha256, exchange->contract->record.sha256, TENON_SHA256_TEXT_SIZE);
    if (exchange->model && decoder->sent.model.size == 0)
        tenon_bytes_add(&decoder->sent.model, exchange->model);
    tenon_decoder_status(decoder, 0);
    return decoder;
}

struct tenon_decoder *tenon_decoder_new(const struct tenon_exchange *exchange, struct tenon_error *error)
{
    return tenon_decoder_for(exchange, NULL, error);
}

void tenon_decoder_status(struct tenon_decoder *decoder, unsigned http_status)
{
    decoder->envelope.provider_status.http_status = http_status;
    /* A request that fails is answered with a plain body. */
    decoder->framing = decoder->sent.stream && !tenon_decoder_has_error_status(decoder)
                           ? decoder->family->framing
                           : TENON_FRAMING_WHOLE;
}

void tenon_decoder_header(struct tenon_decoder *decoder, const char *name, const char *value)
{
    static const char *const id_headers[] = {"x-request-id", "request-id", "apim-request-id",
                                             "x-amzn-requestid", NULL};

    for (const char *const *header = id_headers; *header && decoder->header_id.size == 0; header++)
        if (strcasecmp(name, *header) == 0)
            tenon_bytes_add(&decoder->header_id, value);
    if (strcasecmp(name, "x-amzn-errortype") == 0 && decoder->reason.size == 0)
        tenon_bytes_append(&decoder->reason, value, strcspn(value, ":"));
    tenon_advise_by_header(&decoder->advice, name, value);
}

static bool ran_out_of_memory(const struct tenon_decoder *decoder)
{
    return decoder->pending.failed || decoder->data.failed || decoder->text.failed ||
           decoder->refusal.failed || decoder->id.failed || decoder->model.failed ||
           decoder->header_id.failed || decoder->sent.model.failed || decoder->reason.failed ||
           decoder->message.failed || decoder->item.failed || decoder->batch_id.failed ||
           decoder->server.failed || decoder->turn.failed || decoder->stopped_answer.failed ||
           decoder->lacks_memory || tenon_view_failed(&decoder->view);
}

bool tenon_decoder_feed(struct tenon_decoder *decoder, const void *bytes, size_t size)
{
    bool is_error = tenon_decoder_has_error_status(decoder);
    size_t cap = is_error ? MAX_ERROR_BODY_BYTES : decoder->max_bytes;
    size_t taken = size < cap - decoder->received ? size : cap - decoder->received;

    if (taken > 0 && !decoder->error)
        tenon_frame_bytes(decoder, bytes, taken);
    decoder->received += taken;
    if (taken < size && !is_error) {
        char message[96];

        snprintf(message, sizeof message, "the response is larger than the limit of %zu bytes", cap);
        tenon_note_error(decoder, "response_too_large", message);
    }
    return taken == size && !decoder->error && !ran_out_of_memory(decoder);
}

bool tenon_decoder_has_all(const struct tenon_decoder *decoder)
{
    return decoder->ended && decoder->framing != TENON_FRAMING_WHOLE;
}

void tenon_decoder_abort(struct tenon_decoder *decoder, const char *cause)
{
    if (!tenon_decoder_has_all(decoder))
        tenon_note_error(decoder, "incomplete_response", cause);
}

const struct tenon_envelope *tenon_decoder_conclude(struct tenon_decoder *decoder, struct tenon_error *error)
{
    decoder->onlooker.look = NULL;
    if (!decoder->error)
        tenon_frame_end(decoder);
    tenon_fill_envelope(decoder);
    return !ran_out_of_memory(decoder) || tenon_fail_for_memory(error) ? &decoder->envelope : NULL;
}

struct tenon_generation *tenon_decoder_finish(struct tenon_decoder *decoder, struct tenon_error *error)
{
    const struct tenon_envelope *envelope = tenon_decoder_conclude(decoder, error);

    return envelope ? tenon_generation_new(envelope, error) : NULL;
}

void tenon_decoder_free(struct tenon_decoder *decoder)
{
    if (!decoder)
        return;

    struct tenon_bytes *owned[] = {
        &decoder->pending,  &decoder->data,      &decoder->text,   &decoder->refusal,       &decoder->id,
        &decoder->model,    &decoder->header_id, &decoder->reason, &decoder->message,       &decoder->item,
        &decoder->batch_id, &decoder->server,    &decoder->turn,   &decoder->stopped_answer};

    tenon_decoder_free(decoder->deltas);
    tenon_drop_calls(decoder);
    tenon_drop_turn(decoder);
    free(decoder->listed_calls);
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        tenon_bytes_free(owned[i]);
    json_decref(decoder->items);
    tenon_sent_free(&decoder->sent);
    tenon_view_free(&decoder->view);
    free(decoder);
}
