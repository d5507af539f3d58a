/* Takes a response in, and weighs all that was seen into one generation. */
#include "envelope/decoder.h"

#include <stdlib.h>
#include <strings.h>

enum {
    MAX_MESSAGE_BYTES = 1000,
    MAX_ERROR_BODY_BYTES = 1 << 20,
    MIN_SECRET_BYTES = 8,     /* anything shorter is a placeholder, and may be an ordinary word */
    MIN_ISSUED_KEY_BYTES = 24 /* anything shorter may be a phrase that an answer has good reason to hold */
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

struct tenon_decoder *tenon_decoder_new(const struct tenon_exchange *exchange, struct tenon_error *error)
{
    const struct tenon_provider *provider = tenon_provider_of(exchange->route, error);
    struct tenon_decoder *decoder = provider ? calloc(1, sizeof *decoder) : NULL;

    if (provider && !decoder)
        tenon_fail_for_memory(error);
    if (!decoder || !tenon_sent_read(&decoder->sent, exchange->route, exchange->request, error)) {
        tenon_decoder_free(decoder);
        return NULL;
    }
    decoder->family = family_of(provider->wording->style);
    decoder->secrets = "";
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
           tenon_view_failed(&decoder->view);
}

bool tenon_decoder_feed(struct tenon_decoder *decoder, const void *bytes, size_t size)
{
    bool is_error = tenon_decoder_has_error_status(decoder);
    size_t cap = is_error ? MAX_ERROR_BODY_BYTES : decoder->max_bytes;
    size_t taken = size < cap - decoder->received ? size : cap - decoder->received;

    if (taken > 0 && !decoder->failure)
        tenon_frame_bytes(decoder, bytes, taken);
    decoder->received += taken;
    if (taken < size && !is_error) {
        char message[96];

        snprintf(message, sizeof message, "the response is larger than the limit of %zu bytes", cap);
        tenon_note_fault(decoder, "response_too_large", message);
    }
    return taken == size && !decoder->failure && !ran_out_of_memory(decoder);
}

bool tenon_decoder_has_all(const struct tenon_decoder *decoder)
{
    return decoder->ended && decoder->framing != TENON_FRAMING_WHOLE;
}

void tenon_decoder_abort(struct tenon_decoder *decoder, const char *cause)
{
    if (!tenon_decoder_has_all(decoder))
        tenon_note_fault(decoder, "incomplete_response", cause);
}

static enum tenon_finish_reason weigh(struct tenon_decoder *decoder)
{
    if (!decoder->ended && !(decoder->family->ends_by_closing && decoder->finish))
        tenon_note_fault(decoder, "incomplete_response", "the stream ended before its end mark");
    if (!decoder->finish)
        tenon_note_malformed(decoder, "the response gives no finish reason: is the route the right one?");
    if (decoder->failure)
        return decoder->failure;
    if (decoder->finish == TENON_FINISH_PROVIDER_ERROR && decoder->message.size == 0)
        tenon_bytes_add(&decoder->message, "the finish reason is not one that ends a whole answer");
    if (decoder->finish == TENON_FINISH_PROVIDER_ERROR || decoder->finish == TENON_FINISH_CONTENT_FILTER)
        return decoder->finish;
    if (decoder->refusal.size > 0)
        return TENON_FINISH_REFUSAL;
    /* An answer that comes beside a call of the caller's tool was given without that call's result. */
    if (decoder->finish == TENON_FINISH_STOP && (decoder->text.size == 0 || decoder->has_other_call))
        return TENON_FINISH_NO_OUTPUT;
    return decoder->finish;
}

/* Overwrites the secret wherever it stands, and any long start of it that an error message quotes. */
static void redact(const char *secret, struct tenon_bytes *text)
{
    size_t size = strlen(secret);

    for (size_t at = 0; size >= MIN_SECRET_BYTES && at < text->size; at++) {
        size_t same = 0;

        while (same < size && at + same < text->size && text->data[at + same] == secret[same])
            same++;
        if (same == size || same >= (size_t)2 * MIN_SECRET_BYTES)
            memset(text->data + at, '*', same);
    }
}

static const char *recorded(const struct tenon_decoder *decoder, struct tenon_bytes *text, size_t most)
{
    for (const char *secret = decoder->secrets; *secret; secret += strlen(secret) + 1)
        redact(secret, text);
    text->size = text->size < most ? text->size : most;
    if (tenon_valid_text(tenon_bytes_text(text)).size < text->size) {
        struct tenon_bytes readable = {.failed = text->failed};

        tenon_bytes_add_readable(&readable, text->data, text->size);
        tenon_bytes_free(text);
        *text = readable;
    }
    return text->size > 0 ? tenon_bytes_text(text) : NULL;
}

/* A host without a reasoning parser leaves the model's thoughts in front of its answer. */
static struct tenon_string after_reasoning(struct tenon_string text)
{
    static const char opening[] = "<think>", closing[] = "</think>", space[] = " \t\r\n";
    const char *start = text.data + strspn(text.data, space);
    const char *end = strncmp(start, opening, strlen(opening)) == 0 ? strstr(start, closing) : NULL;

    if (!end)
        return text;
    end += strlen(closing);
    end += strspn(end, space);
    return (struct tenon_string){end, text.size - (size_t)(end - text.data)};
}

static bool quotes_a_key(const struct tenon_decoder *decoder, const char *text)
{
    for (const char *secret = decoder->secrets; *secret; secret += strlen(secret) + 1)
        if (strlen(secret) >= MIN_ISSUED_KEY_BYTES && strstr(text, secret))
            return true;
    return false;
}

/* A gateway can report a bad key as if the model had spoken. A payload is never edited, so this is none. */
static void describe_payload(struct tenon_decoder *decoder, struct tenon_envelope *envelope)
{
    if (!decoder->text_is_decoded)
        tenon_bytes_unescape(&decoder->text, 0);

    struct tenon_string answer =
        after_reasoning((struct tenon_string){tenon_bytes_text(&decoder->text), decoder->text.size});

    envelope->reasoning_stripped = answer.size < decoder->text.size;
    if (quotes_a_key(decoder, answer.data)) {
        tenon_note_malformed(decoder, "the answer quotes the API key, so it was not kept");
        envelope->finish_reason = TENON_FINISH_PROVIDER_ERROR;
    } else if (answer.size == 0 && envelope->finish_reason == TENON_FINISH_STOP) {
        envelope->finish_reason = TENON_FINISH_NO_OUTPUT;
    } else {
        envelope->payload = answer;
    }
}

static void describe_answer(struct tenon_decoder *decoder, struct tenon_envelope *envelope)
{
    enum tenon_finish_reason finish = envelope->finish_reason = weigh(decoder);

    if (finish == TENON_FINISH_REFUSAL) {
        tenon_bytes_unescape(&decoder->refusal, 0);
        envelope->refusal = recorded(decoder, &decoder->refusal, SIZE_MAX);
        envelope->refusal = envelope->refusal ? envelope->refusal : "the model declined without explanation";
    } else if (finish != TENON_FINISH_PROVIDER_ERROR && finish != TENON_FINISH_NO_OUTPUT) {
        describe_payload(decoder, envelope);
    }
}

static const char *identity(const struct tenon_decoder *decoder, struct tenon_bytes *first,
                            struct tenon_bytes *second)
{
    return recorded(decoder, first->size > 0 ? first : second, TENON_MAX_IDENTITY_BYTES + 1);
}

const struct tenon_envelope *tenon_decoder_conclude(struct tenon_decoder *decoder, struct tenon_error *error)
{
    struct tenon_envelope *envelope = &decoder->envelope;

    if (!decoder->failure)
        tenon_frame_end(decoder);
    describe_answer(decoder, envelope);
    envelope->contract_sha256 = decoder->contract_sha256[0] ? decoder->contract_sha256 : NULL;
    envelope->decoding_mode = decoder->sent.mode;
    envelope->decoder_schema_sha256 = decoder->sent.sha256[0] ? decoder->sent.sha256 : NULL;
    envelope->model_release = identity(decoder, &decoder->model, &decoder->sent.model);
    envelope->provider_request_id = identity(decoder, &decoder->id, &decoder->header_id);
    envelope->provider_status.reason = recorded(decoder, &decoder->reason, TENON_MAX_KEY_BYTES);
    envelope->provider_status.message = recorded(decoder, &decoder->message, MAX_MESSAGE_BYTES);
    return !ran_out_of_memory(decoder) || tenon_fail_for_memory(error) ? envelope : NULL;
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

    struct tenon_bytes *owned[] = {&decoder->pending, &decoder->data,  &decoder->text,      &decoder->refusal,
                                   &decoder->id,      &decoder->model, &decoder->header_id, &decoder->reason,
                                   &decoder->message, &decoder->item,  &decoder->batch_id};

    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++)
        tenon_bytes_free(owned[i]);
    json_decref(decoder->items);
    tenon_sent_free(&decoder->sent);
    tenon_view_free(&decoder->view);
    free(decoder);
}
