/* Posts a request, and again while that may help, by the rules of OpenAI's and Anthropic's own libraries. */
#include "ask/chat.h"
#include "envelope/decoder.h"

enum {
    FIRST_PAUSE_MS = 500,
    PAUSE_DOUBLINGS = 4,
    LONGEST_ASKED_PAUSE_MS = 120000,
    LINGER_MS = 1000 /* for a stream that has ended, on a connection that stays open */
};

static bool keep_waiting(const struct tenon_post *post)
{
    struct tenon_ask *ask = post->call;
    bool has_all = tenon_decoder_has_all(post->decoder);

    ask->watch.progress.response_bytes = post->decoder->received;
    if (!has_all)
        ask->dispatch.heard_ns = tenon_now_ns();
    return tenon_still_goes_on(&ask->watch) &&
           !(has_all && tenon_ms_since(ask->dispatch.heard_ns) > LINGER_MS);
}

static bool is_warm(const struct tenon_chat *chat)
{
    const struct tenon_client_state *state = chat->client->state;

    for (const struct tenon_pairing *known = state->warm; known < state->warm + TENON_WARM_PAIRINGS; known++)
        if (known->protocol == chat->ask.question.protocol && known->route == chat->route &&
            strcmp(known->model, chat->model) == 0)
            return true;
    return false;
}

static void warm_up(const struct tenon_chat *chat)
{
    struct tenon_client_state *state = chat->client->state;
    struct tenon_pairing *oldest = &state->warm[state->warm_count++ % TENON_WARM_PAIRINGS];

    oldest->protocol = chat->ask.question.protocol;
    oldest->route = chat->route;
    snprintf(oldest->model, sizeof oldest->model, "%s", chat->model);
}

bool tenon_open_post(struct tenon_chat *chat)
{
    struct tenon_ask *ask = &chat->ask;
    struct tenon_dispatch *dispatch = &ask->dispatch;
    struct tenon_exchange exchange = {
        chat->route, dispatch->request->body,          dispatch->contract,
        chat->model, chat->client->max_response_bytes, ask->question.options.stream};
    struct tenon_decoder *decoder =
        tenon_decoder_for(&exchange, tenon_request_as_sent(dispatch->request), &chat->report.error);

    tenon_decoder_free(dispatch->post.decoder);
    dispatch->post = (struct tenon_post){tenon_bytes_text(&ask->target.url),
                                         ask->target.header_list,
                                         dispatch->request->body,
                                         decoder,
                                         keep_waiting,
                                         ask};
    if (!decoder)
        return false;
    decoder->secrets = tenon_bytes_text(&ask->target.headers.secrets);
    decoder->keeps_turn = !chat->is_single;
    if (tenon_request_awaits_calls(dispatch->request))
        decoder->sent.forces_tool = false;
    tenon_view_response(chat, decoder);
    dispatch->heard_ns = tenon_now_ns();
    dispatch->is_warm = is_warm(chat);
    chat->phase = TENON_PHASE_SENT;
    return true;
}

static void note_no_delivery(const struct tenon_watch *watch, struct tenon_decoder *decoder,
                             const char *cause)
{
    char late[96];

    snprintf(late, sizeof late, "no whole answer came within the deadline of %" PRIu64 " ms",
             watch->client->timeout_ms);
    if (watch->cancelled)
        tenon_note_error(decoder, "cancelled", "the call was cancelled");
    else if (watch->timed_out)
        tenon_note_error(decoder, "timeout", late);
    else
        tenon_note_error(decoder, "connection_failed", cause && *cause ? cause : "the transport failed");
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
    return decoder->advice.error_passes ||
           (delivery == TENON_INTERRUPTED && !(decoder->sent.stream && decoder->received > 0));
}

/* How long to wait before the next try; 0 if there is to be none. */
static uint64_t pause_after(const struct tenon_watch *watch, const struct tenon_decoder *decoder,
                            enum tenon_delivery delivery)
{
    unsigned retries = watch->progress.retries;
    uint64_t backoff = (uint64_t)FIRST_PAUSE_MS << (retries < PAUSE_DOUBLINGS ? retries : PAUSE_DOUBLINGS);
    uint64_t jitter = tenon_now_ns() / 1000 % (backoff / 4);
    uint64_t pause = decoder->advice.delay_ms ? decoder->advice.delay_ms : backoff - jitter;

    if (watch->cancelled || retries >= watch->client->max_retries || !may_pass(decoder, delivery))
        return 0;
    return pause <= LONGEST_ASKED_PAUSE_MS && pause < tenon_ms_left(watch) ? pause : 0;
}

void tenon_chat_receive(struct tenon_chat *chat, enum tenon_delivery delivery, const char *cause)
{
    if (!chat || chat->phase != TENON_PHASE_SENT)
        return;

    struct tenon_watch *watch = &chat->ask.watch;
    struct tenon_dispatch *dispatch = &chat->ask.dispatch;
    struct tenon_decoder *decoder = dispatch->post.decoder;

    if (tenon_decoder_has_all(decoder))
        delivery = TENON_DELIVERED;
    if (delivery != TENON_DELIVERED) {
        watch->timed_out = tenon_ms_left(watch) == 0;
        note_no_delivery(watch, decoder, cause);
    }
    dispatch->envelope = tenon_decoder_conclude(decoder, &chat->report.error);
    if (decoder->envelope.finish_reason != TENON_FINISH_PROVIDER_ERROR && !is_warm(chat))
        warm_up(chat);

    uint64_t pause_ms = dispatch->envelope ? pause_after(watch, decoder, delivery) : 0;

    if (pause_ms > 0)
        tenon_withdraw_tracks(&chat->ask.live);
    dispatch->resume_ns = tenon_now_ns() + pause_ms * TENON_NS_PER_MS;
    watch->progress.pausing = pause_ms > 0;
    chat->phase = pause_ms > 0 ? TENON_PHASE_PAUSING : TENON_PHASE_RECEIVED;
}

uint64_t tenon_pause_ms_left(const struct tenon_dispatch *dispatch)
{
    uint64_t now = tenon_now_ns();

    return now < dispatch->resume_ns ? (dispatch->resume_ns - now - 1) / TENON_NS_PER_MS + 1 : 0;
}
