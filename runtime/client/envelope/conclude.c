/* Weighs all that was seen into one envelope. */
#include <stdlib.h>

#include "envelope/notes.h"

enum {
    MAX_MESSAGE_BYTES = 1000,
    MIN_SECRET_BYTES = 8 /* anything shorter is a placeholder, and may be an ordinary word */
};

static enum tenon_finish_reason weigh(struct tenon_decoder *decoder, const struct tenon_bytes *answer)
{
    if (!decoder->ended && !(decoder->family->ends_by_closing && decoder->finish))
        tenon_note_error(decoder, "incomplete_response", "the stream ended before its end mark");
    if (!decoder->finish)
        tenon_note_malformed(decoder, "the response gives no finish reason: is the route the right one?");
    if (decoder->error)
        return decoder->error;
    if (decoder->finish == TENON_FINISH_PROVIDER_ERROR && decoder->message.size == 0)
        tenon_bytes_add(&decoder->message, "the finish reason is not one that ends a whole answer");
    if (decoder->finish == TENON_FINISH_PROVIDER_ERROR || decoder->finish == TENON_FINISH_CONTENT_FILTER)
        return decoder->finish;
    if (decoder->refusal.size > 0)
        return TENON_FINISH_REFUSAL;
    /* An answer that comes beside a call of the caller's tool was given without that call's result. */
    if (decoder->finish == TENON_FINISH_STOP &&
        (answer->size == 0 || (decoder->sent.forces_tool && decoder->call_count > 1)))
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

static struct tenon_string after_reasoning(struct tenon_string text)
{
    static const char opening[] = TENON_REASONING_OPENING, closing[] = TENON_REASONING_CLOSING,
                      space[] = " \t\r\n";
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
        if (strlen(secret) >= TENON_MIN_ISSUED_KEY_BYTES && strstr(text, secret))
            return true;
    return false;
}

static bool says_a_key(const struct tenon_decoder *decoder, const char *answer)
{
    for (size_t i = 0; i < decoder->call_count; i++)
        if (quotes_a_key(decoder, tenon_bytes_text(&decoder->calls[i].arguments)))
            return true;
    return quotes_a_key(decoder, answer) || quotes_a_key(decoder, tenon_bytes_text(&decoder->turn));
}

/* A gateway can report a bad key as if the model had spoken. What a model says is never edited. */
static void refuse_keys(struct tenon_decoder *decoder, const char *answer)
{
    if (says_a_key(decoder, answer)) {
        tenon_note_malformed(decoder, "the answer quotes the API key, so it was not kept");
        decoder->envelope.finish_reason = TENON_FINISH_PROVIDER_ERROR;
    }
}

static bool ended_well(const struct tenon_envelope *envelope)
{
    return envelope->finish_reason == TENON_FINISH_STOP || envelope->finish_reason == TENON_FINISH_NO_OUTPUT;
}

static void describe_payload(struct tenon_decoder *decoder, const struct tenon_bytes *text)
{
    struct tenon_envelope *envelope = &decoder->envelope;
    struct tenon_string answer = after_reasoning((struct tenon_string){tenon_bytes_text(text), text->size});

    envelope->reasoning_stripped = answer.size < text->size;
    refuse_keys(decoder, answer.data);
    if (answer.size == 0 && envelope->finish_reason == TENON_FINISH_STOP)
        envelope->finish_reason = TENON_FINISH_NO_OUTPUT;
    else if (envelope->finish_reason != TENON_FINISH_PROVIDER_ERROR)
        envelope->payload = answer;
}

static void list_calls(struct tenon_decoder *decoder, const struct tenon_found_call *answer)
{
    struct tenon_envelope *envelope = &decoder->envelope;

    envelope->calls = decoder->listed_calls = calloc(decoder->call_count, sizeof *envelope->calls);
    decoder->lacks_memory = decoder->lacks_memory || !envelope->calls;
    for (size_t i = 0; envelope->calls && i < decoder->call_count; i++) {
        struct tenon_found_call *call = &decoder->calls[i];
        const char *id = recorded(decoder, &call->id, SIZE_MAX),
                   *name = recorded(decoder, &call->name, SIZE_MAX);

        decoder->lacks_memory = decoder->lacks_memory || call->id.failed || call->name.failed;
        if (call == answer)
            decoder->answer_call_id = id;
        else
            decoder->listed_calls[envelope->call_count++] = (struct tenon_tool_call){
                id, name ? name : "", {tenon_bytes_text(&call->arguments), call->arguments.size}};
    }
}

static void describe_answer(struct tenon_decoder *decoder, struct tenon_envelope *envelope)
{
    const struct tenon_found_call *call = tenon_settle_calls(decoder);
    const struct tenon_bytes *answer = decoder->error == TENON_FINISH_STOPPED_EARLY ? &decoder->stopped_answer
                                       : call                                       ? &call->arguments
                                                                                    : &decoder->text;
    /* Some hosts send every call and the end mark, but no reason. Those calls are listed, and never offered.
     */
    bool lacks_only_reason = decoder->framing == TENON_FRAMING_EVENTS && decoder->ended && !decoder->error &&
                             !decoder->finish && decoder->reason.size == 0 && !says_a_key(decoder, "");

    tenon_bytes_unescape(&decoder->text, 0);
    envelope->finish_reason = weigh(decoder, answer);
    if (ended_well(envelope))
        tenon_finish_turn(decoder);
    if (envelope->finish_reason == TENON_FINISH_REFUSAL) {
        tenon_bytes_unescape(&decoder->refusal, 0);
        envelope->refusal = recorded(decoder, &decoder->refusal, SIZE_MAX);
        envelope->refusal = envelope->refusal ? envelope->refusal : "the model declined without explanation";
    } else if (envelope->finish_reason == TENON_FINISH_NO_OUTPUT) {
        refuse_keys(decoder, "");
    } else if (envelope->finish_reason != TENON_FINISH_PROVIDER_ERROR) {
        describe_payload(decoder, answer);
    }
    if (!ended_well(envelope))
        tenon_drop_turn(decoder);
    if (decoder->call_count > 0 && (ended_well(envelope) || lacks_only_reason))
        list_calls(decoder, call);
}

static const char *identity(const struct tenon_decoder *decoder, struct tenon_bytes *first,
                            struct tenon_bytes *second)
{
    return recorded(decoder, first->size > 0 ? first : second, TENON_MAX_IDENTITY_BYTES + 1);
}

/* The server compiles a grammar, and may say which build it is. */
static void describe_grammar(struct tenon_decoder *decoder, struct tenon_envelope *envelope)
{
    struct tenon_bytes build = decoder->server;

    decoder->server = (struct tenon_bytes){.failed = build.failed};
    tenon_bytes_printf(&decoder->server, "%s%s%s", tenon_route_name(envelope->route),
                       build.size > 0 ? " " : "", tenon_bytes_text(&build));
    tenon_bytes_free(&build);
    envelope->grammar.compiler = recorded(decoder, &decoder->server, TENON_MAX_IDENTITY_BYTES);
    envelope->grammar.options = recorded(decoder, &decoder->sent.grammar_options, SIZE_MAX);
}

void tenon_fill_envelope(struct tenon_decoder *decoder)
{
    struct tenon_envelope *envelope = &decoder->envelope;

    describe_answer(decoder, envelope);
    envelope->capabilities |=
        decoder->sent.capabilities | (decoder->sent.stream ? TENON_CAPABILITY_STREAM : 0);
    if (decoder->sent.mode == TENON_DECODING_GRAMMAR)
        describe_grammar(decoder, envelope);
    envelope->contract_sha256 = decoder->contract_sha256[0] ? decoder->contract_sha256 : NULL;
    envelope->decoding_mode = decoder->sent.mode;
    envelope->decoder_schema_sha256 = decoder->sent.sha256[0] ? decoder->sent.sha256 : NULL;
    envelope->model_release = identity(decoder, &decoder->model, &decoder->sent.model);
    envelope->provider_request_id = identity(decoder, &decoder->id, &decoder->header_id);
    envelope->provider_status.reason = recorded(decoder, &decoder->reason, TENON_MAX_KEY_BYTES);
    envelope->provider_status.message = recorded(decoder, &decoder->message, MAX_MESSAGE_BYTES);
}
