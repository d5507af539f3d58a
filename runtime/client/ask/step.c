/* Moves an ask on to the next thing that its program must do. */
#include "ask/chat.h"
#include "provider.h"

static void explain_provider_error(struct tenon_error *error, const struct tenon_envelope *envelope)
{
    unsigned status = envelope->provider_status.http_status;
    const char *reason = envelope->provider_status.reason, *message = envelope->provider_status.message;
    char http[24] = "";

    if (status != 0 && status / 100 != 2)
        snprintf(http, sizeof http, "HTTP %u: ", status);
    if (status / 100 == 3)
        message = "redirects are not followed, so that the key goes nowhere else; give the final URL";
    tenon_fail_with(error, TENON_ERROR_ANSWER, "%s%s%s%s%s", http,
                    message ? message : "the provider gave no message", reason ? " (" : "",
                    reason ? reason : "", reason ? ")" : "");
}

static void explain_verdict(struct tenon_chat *chat)
{
    struct tenon_report *report = &chat->report;
    const struct tenon_receipt *last = &report->attempts[report->attempt_count - 1].receipt;
    const struct tenon_envelope *envelope = &last->generation->envelope;
    const char *stop = tenon_repair_stop_meaning(report->repair_stop);
    struct tenon_error *error = &report->error;

    if (last->outcome == TENON_REJECTED)
        tenon_fail_with(error, TENON_ERROR_ANSWER, "the answer was rejected with %s, and %s",
                        last->violations[0].code, stop);
    else if (last->outcome == TENON_REFUSED)
        tenon_fail_with(error, TENON_ERROR_ANSWER, "the model refused: %s", envelope->refusal);
    else if (last->outcome == TENON_PROVIDER_ERROR)
        explain_provider_error(error, envelope);
    else if (last->outcome == TENON_NO_OUTPUT && report->repair_stop != TENON_REPAIR_ENVELOPE)
        tenon_fail_with(error, TENON_ERROR_ANSWER, "%s", stop);
    else if (last->outcome == TENON_NO_OUTPUT && chat->offering.choice == TENON_CHOICE_REQUIRED)
        tenon_fail_with(error, TENON_ERROR_ANSWER,
                        "the model called no tool, though a call was required: the server may ignore the "
                        "choice of tools, so also ask for the call in words");
    else if (last->outcome == TENON_NO_OUTPUT)
        tenon_fail_with(error, TENON_ERROR_ANSWER, "the model ended its turn without an answer (%s)",
                        envelope->provider_status.reason ? envelope->provider_status.reason
                                                         : "no candidates");
}

static struct tenon_step end_ask(struct tenon_chat *chat, enum tenon_status status)
{
    tenon_withdraw_tracks(&chat->ask.live);
    tenon_release_ask(chat);
    chat->offering.choice = TENON_CHOICE_FREE;
    chat->offering.required = NULL;
    return (struct tenon_step){.kind = TENON_STEP_DONE, .status = status};
}

static struct tenon_step end_in_error(struct tenon_chat *chat)
{
    return end_ask(chat, tenon_status_of_error(&chat->report.error));
}

/* Between two requests. */
static struct tenon_step give_up(struct tenon_chat *chat, enum tenon_repair_stop stop)
{
    chat->report.repair_stop = stop;
    tenon_fail_with(&chat->report.error, TENON_ERROR_ANSWER, "%s", tenon_repair_stop_meaning(stop));
    return end_ask(chat, stop == TENON_REPAIR_CANCELLED ? TENON_CANCELLED : TENON_NO_OUTPUT);
}

static struct tenon_step end_in_verdict(struct tenon_chat *chat)
{
    struct tenon_report *report = &chat->report;

    if (report->repair_stop == TENON_REPAIR_CANCELLED)
        return give_up(chat, TENON_REPAIR_CANCELLED);
    explain_verdict(chat);
    return end_ask(chat, report->attempts[report->attempt_count - 1].receipt.outcome);
}

static struct tenon_step post(struct tenon_chat *chat)
{
    if (!tenon_open_post(chat))
        return end_in_error(chat);
    return (struct tenon_step){.kind = TENON_STEP_SEND,
                               .post = &chat->ask.dispatch.post,
                               .wait_ms = tenon_ms_left(&chat->ask.watch)};
}

static bool note_notice(struct tenon_chat *chat, const char *notice)
{
    if (!notice || strstr(tenon_bytes_text(&chat->notice), notice))
        return true;
    tenon_bytes_printf(&chat->notice, "%s%s", chat->notice.size > 0 ? "; " : "", notice);
    chat->report.notice = chat->notice.failed ? NULL : tenon_bytes_text(&chat->notice);
    return !chat->notice.failed || tenon_fail_for_memory(&chat->report.error);
}

/* For the conversation as it stands now. */
static bool write_request(struct tenon_chat *chat)
{
    struct tenon_ask *ask = &chat->ask;
    struct tenon_dispatch *dispatch = &ask->dispatch;
    struct tenon_question question = ask->question;
    struct tenon_error *error = &chat->report.error;

    question.conversation = chat->transcript.record;
    question.offering = chat->offering;
    question.candidate = ask->repair.rejected ? tenon_bytes_text(&ask->repair.candidate) : NULL;
    question.correction = ask->repair.rejected ? tenon_bytes_text(&ask->repair.correction) : NULL;
    tenon_request_free(dispatch->request);
    dispatch->request =
        chat->series && !ask->repair.rejected
            ? tenon_cast_request(&chat->series->mould, question.conversation.turns.items[0].text, error)
            : tenon_request_for(&question, error);
    if (!dispatch->request)
        return false;
    dispatch->contract =
        tenon_request_awaits_calls(dispatch->request)
            ? tenon_loose_contract(&chat->client->state->contracts, question.protocol, NULL, error)
            : question.contract;
    dispatch->started_ns = tenon_now_ns();
    ask->watch.progress =
        (struct tenon_progress){.attempt = ask->repair.count + 1, .turn = ask->watch.progress.turn};
    return dispatch->contract && note_notice(chat, dispatch->request->notice);
}

static struct tenon_step send_next(struct tenon_chat *chat)
{
    if (chat->ask.tool_bytes > chat->client->max_tool_bytes)
        return give_up(chat, TENON_REPAIR_OUT_OF_TOOL_BYTES);
    return write_request(chat) ? post(chat) : end_in_error(chat);
}

static struct tenon_step hand_out_calls(struct tenon_chat *chat)
{
    chat->offering.choice = TENON_CHOICE_FREE;
    chat->offering.required = NULL;
    chat->phase = TENON_PHASE_CALLING;
    chat->report.ms_left = tenon_ms_left(&chat->ask.watch);
    return (struct tenon_step){
        .kind = TENON_STEP_CALLS, .wait_ms = chat->report.ms_left, .status = TENON_CALLED};
}

/* All that can be found wrong before anything is sent. */
static bool prepare(struct tenon_chat *chat, const struct tenon_protocol *protocol, bool has_saved_calls)
{
    struct tenon_client *client = chat->client;
    struct tenon_ask *ask = &chat->ask;
    struct tenon_error *error = &chat->report.error;

    *ask = (struct tenon_ask){.watch = {client, {.attempt = 1, .turn = 1}, .started_ns = tenon_now_ns()}};
    if (chat->series)
        ask->target = chat->series->target;
    return tenon_pose_question(chat, protocol, &ask->question, error) &&
           (client->contract ||
            (ask->question.contract = tenon_default_contract(&client->state->contracts, protocol, error))) &&
           (has_saved_calls ? tenon_provider_of(chat->route, error) != NULL : write_request(chat)) &&
           (chat->series || tenon_target_find(&ask->target, client, &ask->question, error)) &&
           (!client->log_path || (tenon_make_ask_id(ask->id, error) &&
                                  (ask->log = tenon_log_join(&client->state->log, client->log_path, error))));
}

static struct tenon_step begin_ask(struct tenon_chat *chat, const struct tenon_protocol *protocol)
{
    bool has_saved_calls = tenon_transcript_waiting_call(&chat->transcript) != NULL;

    tenon_clear_report(chat);
    if (!prepare(chat, protocol, has_saved_calls))
        return end_in_error(chat);
    if (!tenon_goes_on(&chat->ask.watch) && chat->ask.watch.cancelled)
        return give_up(chat, TENON_REPAIR_CANCELLED);
    if (!has_saved_calls)
        return post(chat);
    if (chat->offering.count == 0)
        tenon_fail(&chat->report.error,
                   "the conversation ends in calls that have no result: offer their tools, or answer them");
    else if (tenon_judge_saved_calls(chat))
        return chat->valid ? hand_out_calls(chat) : send_next(chat);
    return end_in_error(chat);
}

static struct tenon_step follow_response(struct tenon_chat *chat)
{
    enum tenon_sequel sequel = tenon_weigh_response(chat);

    if (sequel == TENON_SEQUEL_CALLS)
        tenon_confirm_calls(chat);
    else if (sequel == TENON_SEQUEL_VERDICT)
        tenon_confirm_answer(chat, &chat->report.attempts[chat->report.attempt_count - 1].receipt);
    tenon_withdraw_tracks(&chat->ask.live);
    switch (sequel) {
    case TENON_SEQUEL_SEND:
        return send_next(chat);
    case TENON_SEQUEL_CALLS:
        return hand_out_calls(chat);
    case TENON_SEQUEL_VERDICT:
        return end_in_verdict(chat);
    default:
        return end_in_error(chat);
    }
}

static struct tenon_step follow_pause(struct tenon_chat *chat)
{
    struct tenon_watch *watch = &chat->ask.watch;
    uint64_t left_ms = tenon_pause_ms_left(&chat->ask.dispatch);

    if (left_ms > 0 && tenon_still_goes_on(watch))
        return (struct tenon_step){.kind = TENON_STEP_PAUSE, .wait_ms = left_ms};
    watch->progress.pausing = false;
    if (!tenon_goes_on(watch))
        return follow_response(chat);
    watch->progress.retries++;
    return post(chat);
}

static struct tenon_step follow_calls(struct tenon_chat *chat)
{
    struct tenon_watch *watch = &chat->ask.watch;

    if (!tenon_goes_on(watch))
        return give_up(chat, watch->cancelled ? TENON_REPAIR_CANCELLED : TENON_REPAIR_OUT_OF_TIME);
    return send_next(chat);
}

static struct tenon_step advance(struct tenon_chat *chat, const struct tenon_protocol *protocol)
{
    if (chat->phase == TENON_PHASE_IDLE)
        return begin_ask(chat, protocol);
    /* The post's decoder must outlive its transfer, so nothing ends the ask now. */
    if (chat->phase == TENON_PHASE_SENT)
        return (struct tenon_step){.kind = TENON_STEP_PAUSE, .wait_ms = tenon_ms_left(&chat->ask.watch)};
    if (chat->spoiled.code)
        chat->report.error = chat->spoiled;
    else if (protocol != chat->ask.question.protocol)
        tenon_fail(&chat->report.error, "the question was put for %s: keep to one type until its answer",
                   chat->ask.question.protocol->definition->name);
    else if (chat->phase == TENON_PHASE_PAUSING)
        return follow_pause(chat);
    else
        return chat->phase == TENON_PHASE_CALLING ? follow_calls(chat) : follow_response(chat);
    return end_in_error(chat);
}

struct tenon_step tenon_chat_step(struct tenon_chat *chat, const struct tenon_protocol *protocol, void *out)
{
    struct tenon_step step =
        chat ? advance(chat, protocol)
             : (struct tenon_step){.kind = TENON_STEP_DONE, .status = TENON_OUT_OF_MEMORY};

    if (step.kind == TENON_STEP_DONE && step.status == TENON_ACCEPTED)
        memcpy(out, chat->report.attempts[chat->report.attempt_count - 1].verdict->value,
               protocol->definition->size);
    else
        memset(out, 0, protocol->definition->size);
    return step;
}

void tenon_chat_cancel(struct tenon_chat *chat)
{
    if (chat && chat->phase != TENON_PHASE_IDLE)
        chat->ask.watch.cancelled = true;
}
