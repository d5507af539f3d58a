/* The rules for retries are those of OpenAI's and Anthropic's own libraries. */
#include "ask/call.h"

#include <time.h>

#include "envelope/decoder.h"

#define NS_PER_MS UINT64_C(1000000)

enum {
    FIRST_PAUSE_MS = 500,
    PAUSE_DOUBLINGS = 4,
    LONGEST_ASKED_PAUSE_MS = 120000,
    WATCH_MS = 90,
    NAP_MS = 25,
    LINGER_MS = 1000 /* for a stream that has ended, on a connection that stays open */
};

uint64_t tenon_now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 * NS_PER_MS + (uint64_t)now.tv_nsec;
}

static uint64_t ms_since(uint64_t ns)
{
    return (tenon_now_ns() - ns) / NS_PER_MS;
}

uint64_t tenon_call_ms_left(const struct tenon_call *call)
{
    uint64_t allowed = call->client->timeout_ms, elapsed = ms_since(call->started_ns);

    return allowed == 0 ? UINT64_MAX : allowed > elapsed ? allowed - elapsed : 0;
}

bool tenon_call_goes_on(struct tenon_call *call)
{
    const struct tenon_client *client = call->client;

    call->progress.elapsed_ms = ms_since(call->started_ns);
    call->watched_ns = tenon_now_ns();
    call->cancelled =
        call->cancelled || (client->watch && !client->watch(&call->progress, client->watch_context));
    call->timed_out = tenon_call_ms_left(call) == 0;
    return !call->cancelled && !call->timed_out;
}

static bool still_goes_on(struct tenon_call *call)
{
    if (call->cancelled)
        return false;
    return (ms_since(call->watched_ns) < WATCH_MS && tenon_call_ms_left(call) > 0) ||
           tenon_call_goes_on(call);
}

static bool keep_waiting(const struct tenon_post *post)
{
    struct tenon_call *call = post->call;
    bool has_all = tenon_decoder_has_all(post->decoder);

    call->progress.response_bytes = post->decoder->received;
    if (!has_all)
        call->heard_ns = tenon_now_ns();
    return still_goes_on(call) && !(has_all && ms_since(call->heard_ns) > LINGER_MS);
}

static enum tenon_delivery post_once(struct tenon_call *call, const struct tenon_request *request,
                                     struct tenon_decoder *decoder)
{
    struct tenon_post post = {tenon_bytes_text(&call->target->url),
                              call->target->header_list,
                              request->body,
                              decoder,
                              keep_waiting,
                              call};
    struct tenon_error cause = {"the transport failed", TENON_ERROR_SYSTEM};

    decoder->secrets = tenon_bytes_text(&call->target->headers.secrets);
    call->heard_ns = tenon_now_ns();

    enum tenon_delivery delivery = call->transport(&post, call->transport_context, &cause);

    if (delivery == TENON_DELIVERED || tenon_decoder_has_all(decoder))
        return TENON_DELIVERED;
    if (call->cancelled) {
        tenon_note_error(decoder, "cancelled", "the call was cancelled");
    } else if (call->timed_out) {
        tenon_fail(&cause, "no whole answer came within the deadline of %" PRIu64 " ms",
                   call->client->timeout_ms);
        tenon_note_error(decoder, "timeout", cause.message);
    } else {
        tenon_note_error(decoder, "connection_failed", cause.message);
    }
    return delivery;
}

static bool may_pass(const struct tenon_decoder *decoder, enum tenon_delivery delivery)
{
    unsigned status = decoder->envelope.provider_status.http_status;

    if (decoder->envelope.finish_reason != TENON_FINISH_PROVIDER_ERROR ||
        decoder->advice.verdict == TENON_ADVICE_GIVE_UP)
        return false;
    if (decoder->advice.verdict == TENON_ADVICE_RETRY)
        return true;
    if (tenon_decoder_has_error_status(decoder))
        return tenon_status_may_pass(status);
    /* A stream that has begun has been paid for, so only the provider's word gets it sent again. */
    return decoder->advice.failure_passes ||
           (delivery == TENON_INTERRUPTED && !(decoder->sent.stream && decoder->received > 0));
}

/* How long to wait before the next try; 0 if there is to be none. */
static uint64_t pause_after(const struct tenon_call *call, const struct tenon_decoder *decoder,
                            enum tenon_delivery delivery)
{
    unsigned retries = call->progress.retries;
    uint64_t backoff = (uint64_t)FIRST_PAUSE_MS << (retries < PAUSE_DOUBLINGS ? retries : PAUSE_DOUBLINGS);
    uint64_t jitter = tenon_now_ns() / 1000 % (backoff / 4);
    uint64_t pause = decoder->advice.delay_ms ? decoder->advice.delay_ms : backoff - jitter;

    if (call->cancelled || retries >= call->client->max_retries || !may_pass(decoder, delivery))
        return 0;
    return pause <= LONGEST_ASKED_PAUSE_MS && pause < tenon_call_ms_left(call) ? pause : 0;
}

static bool wait_out(struct tenon_call *call, uint64_t pause_ms)
{
    uint64_t start = tenon_now_ns();

    call->progress.pausing = true;
    for (uint64_t waited = 0; waited < pause_ms && still_goes_on(call); waited = ms_since(start)) {
        uint64_t nap = pause_ms - waited < NAP_MS ? pause_ms - waited : NAP_MS;

        nanosleep(&(struct timespec){.tv_nsec = (long)(nap * NS_PER_MS)}, NULL);
    }
    call->progress.pausing = false;
    return tenon_call_goes_on(call);
}

bool tenon_call_model(struct tenon_call *call, const struct tenon_request *request,
                      struct tenon_attempt *attempt, struct tenon_error *error)
{
    const struct tenon_question *question = call->question;
    struct tenon_exchange exchange = {question->route,
                                      request->body,
                                      question->contract,
                                      question->model,
                                      call->client->max_response_bytes,
                                      question->options.stream};
    uint64_t start = tenon_now_ns();
    bool again = true;

    for (call->progress.retries = 0; again; call->progress.retries += again) {
        struct tenon_decoder *decoder = tenon_decoder_new(&exchange, error);

        if (!decoder)
            return false;

        enum tenon_delivery delivery = post_once(call, request, decoder);
        const struct tenon_envelope *envelope = tenon_decoder_conclude(decoder, error);
        uint64_t pause_ms = envelope ? pause_after(call, decoder, delivery) : 0;

        again = pause_ms > 0 && wait_out(call, pause_ms);
        attempt->generation = envelope && !again ? tenon_generation_new(envelope, error) : NULL;
        attempt->response_bytes = decoder->received;
        tenon_decoder_free(decoder);
    }
    attempt->retries = call->progress.retries;
    attempt->request_bytes = request->body.size;
    attempt->call_ns = tenon_now_ns() - start;
    return attempt->generation != NULL;
}
