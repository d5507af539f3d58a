/* Judges a response, logs it, adds it to the conversation, and says what follows. */
#include "ask/chat.h"
#include "envelope/decoder.h"
#include "repair/mend.h"

#define ASK_FOR_ANSWER "Now give your final answer."

/* Anthropic's word for a turn that its own tools have not finished, and that is to be sent back. */
static bool is_paused(const struct tenon_envelope *envelope)
{
    return envelope->finish_reason == TENON_FINISH_NO_OUTPUT && envelope->provider_status.reason &&
           strcmp(envelope->provider_status.reason, "pause_turn") == 0;
}

static struct tenon_generation *record_response(struct tenon_chat *chat)
{
    struct tenon_envelope envelope = *chat->ask.dispatch.envelope;

    if (!tenon_may_answer(chat) && envelope.finish_reason == TENON_FINISH_STOP) {
        envelope.finish_reason = TENON_FINISH_NO_OUTPUT;
        envelope.payload = (struct tenon_string){0};
    }
    return tenon_generation_new(&envelope, &chat->report.error);
}

static bool judge(struct tenon_chat *chat, struct tenon_attempt *attempt)
{
    struct tenon_ask *ask = &chat->ask;
    struct tenon_error *error = &chat->report.error;
    uint64_t start = tenon_now_ns();

    if (!ask->repair.rejected ||
        tenon_mend(ask->repair.rejected, &attempt->generation, &ask->repair.lost_content, error))
        attempt->verdict = tenon_verdict_new(ask->question.protocol, ask->dispatch.contract,
                                             attempt->generation, chat->client->context, error);
    attempt->validation_ns = tenon_now_ns() - start;
    if (attempt->verdict)
        attempt->receipt = attempt->verdict->receipt;
    else
        attempt->receipt = (struct tenon_receipt){.outcome = tenon_status_of_error(error),
                                                  .contract = ask->dispatch.contract,
                                                  .generation = attempt->generation};
    return attempt->verdict != NULL;
}

/* NULL if the response could not even be recorded. */
static struct tenon_attempt *make_attempt(struct tenon_chat *chat)
{
    const struct tenon_dispatch *dispatch = &chat->ask.dispatch;
    struct tenon_generation *generation = dispatch->envelope ? record_response(chat) : NULL;
    struct tenon_attempt *attempt = generation ? tenon_add_attempt(chat) : NULL;

    if (!attempt) {
        tenon_generation_free(generation);
        return NULL;
    }
    *attempt = (struct tenon_attempt){.generation = generation,
                                      .retries = chat->ask.watch.progress.retries,
                                      .request_bytes = dispatch->request->body.size,
                                      .response_bytes = dispatch->post.decoder->received,
                                      .call_ns = tenon_now_ns() - dispatch->started_ns};
    return attempt;
}

static bool add_text(struct tenon_chat *chat, enum tenon_conversation_turn_role role, const char *text)
{
    return tenon_transcript_add_text(&chat->transcript, role, tenon_whole_text(text), &chat->report.error);
}

/* A turn is signed for what came before it, so the turns of a repair that it replies to stay too. */
static bool keep_turn(struct tenon_chat *chat)
{
    struct tenon_ask *ask = &chat->ask;
    const struct tenon_decoder *decoder = ask->dispatch.post.decoder;
    struct tenon_string original = tenon_decoder_turn(decoder);

    if (ask->repair.rejected && (!add_text(chat, TENON_ASSISTANT, tenon_bytes_text(&ask->repair.candidate)) ||
                                 !add_text(chat, TENON_USER, tenon_bytes_text(&ask->repair.correction))))
        return false;
    ask->repair.rejected = NULL;
    ask->tool_bytes += original.size;
    /* An answer that came as a call beside others was not taken, and would be a call without a result. */
    if (decoder->call_count > ask->dispatch.envelope->call_count)
        original.size = 0;
    return tenon_transcript_add_response(&chat->transcript, ask->dispatch.envelope, original,
                                         &chat->report.error);
}

/* One that was repaired, or was a tool's input and would need a result, stays as plain text. */
static bool keep_answer(struct tenon_chat *chat, const struct tenon_generation *answer)
{
    if (chat->is_single)
        return true;
    if (chat->ask.repair.rejected || chat->ask.dispatch.post.decoder->sent.forces_tool)
        return add_text(chat, TENON_ASSISTANT, answer->envelope.payload.data);
    return keep_turn(chat);
}

static enum tenon_sequel weigh_answer(struct tenon_chat *chat, const struct tenon_attempt *attempt)
{
    struct tenon_watch *watch = &chat->ask.watch;
    enum tenon_repair_stop *stop = &chat->report.repair_stop;

    if (attempt->receipt.outcome == TENON_REJECTED)
        tenon_goes_on(watch);

    enum tenon_repair_plan plan = tenon_plan_repair(
        &chat->ask.repair, chat->client, &attempt->verdict->receipt,
        (struct tenon_patience){tenon_ms_left(watch), watch->cancelled, watch->timed_out}, stop);

    tenon_log_attempt(chat, attempt, NULL, plan == TENON_PLAN_STOP ? tenon_repair_stop_name(*stop) : NULL);
    if (plan == TENON_PLAN_REPAIR)
        return TENON_SEQUEL_SEND;
    if (plan == TENON_PLAN_NO_MEMORY)
        tenon_fail_for_memory(&chat->report.error);
    else if (attempt->receipt.outcome != TENON_ACCEPTED || keep_answer(chat, attempt->generation))
        return TENON_SEQUEL_VERDICT;
    return TENON_SEQUEL_ERROR;
}

/* Why the calls of this response are not even judged; TENON_REPAIR_NOT_NEEDED if nothing stands in the way.
 */
static enum tenon_repair_stop obstacle_to_calls(struct tenon_chat *chat)
{
    struct tenon_ask *ask = &chat->ask;

    if (!tenon_goes_on(&ask->watch))
        return ask->watch.cancelled ? TENON_REPAIR_CANCELLED : TENON_REPAIR_OUT_OF_TIME;
    if (ask->watch.progress.turn > chat->client->max_turns)
        return TENON_REPAIR_OUT_OF_TURNS;
    if (ask->tool_bytes + tenon_decoder_turn(ask->dispatch.post.decoder).size > chat->client->max_tool_bytes)
        return TENON_REPAIR_OUT_OF_TOOL_BYTES;
    return TENON_REPAIR_NOT_NEEDED;
}

static void log_calls(struct tenon_chat *chat, const struct tenon_judged_call *judged)
{
    for (; judged && judged->attempt.verdict; judged = judged->next)
        tenon_log_attempt(chat, &judged->attempt, judged->tool->name, NULL);
}

static enum tenon_sequel weigh_calls(struct tenon_chat *chat, const struct tenon_attempt *attempt)
{
    struct tenon_judged_call *const *judged = chat->judged_end;
    enum tenon_repair_stop stop = obstacle_to_calls(chat);
    bool failed = !stop && (!keep_turn(chat) || !tenon_judge_calls(chat, attempt->generation));

    if (!stop && !failed && attempt->generation->envelope.call_count > 0) {
        chat->ask.failed_turns = chat->valid ? 0 : chat->ask.failed_turns + 1;
        if (chat->ask.failed_turns > chat->client->max_failed_turns)
            stop = TENON_REPAIR_INVALID_CALLS;
    }
    chat->report.repair_stop = stop;
    tenon_log_attempt(chat, attempt, NULL, stop ? tenon_repair_stop_name(stop) : NULL);
    log_calls(chat, *judged);
    if (failed || stop)
        return failed ? TENON_SEQUEL_ERROR : TENON_SEQUEL_VERDICT;
    chat->ask.watch.progress.turn++;
    return chat->valid ? TENON_SEQUEL_CALLS : TENON_SEQUEL_SEND;
}

/* The model has called all that it wants, so the next request has the answer's format and no tools. */
static enum tenon_sequel ask_for_answer(struct tenon_chat *chat, const struct tenon_attempt *attempt)
{
    bool has_spoken = chat->ask.dispatch.envelope->payload.size > 0;

    tenon_log_attempt(chat, attempt, NULL, NULL);
    chat->offering.choice = TENON_CHOICE_NONE;
    chat->ask.watch.progress.turn++;
    return !has_spoken || (keep_turn(chat) && add_text(chat, TENON_USER, ASK_FOR_ANSWER))
               ? TENON_SEQUEL_SEND
               : TENON_SEQUEL_ERROR;
}

enum tenon_sequel tenon_weigh_response(struct tenon_chat *chat)
{
    struct tenon_attempt *attempt = make_attempt(chat);

    if (!attempt)
        return TENON_SEQUEL_ERROR;
    if (!judge(chat, attempt)) {
        tenon_log_attempt(chat, attempt, NULL, NULL); /* it has been paid for */
        return TENON_SEQUEL_ERROR;
    }

    const struct tenon_envelope *envelope = &attempt->generation->envelope;

    if (chat->offering.count == 0 || attempt->receipt.outcome != TENON_NO_OUTPUT)
        return weigh_answer(chat, attempt);
    if (envelope->call_count > 0 || is_paused(envelope))
        return weigh_calls(chat, attempt);
    if (tenon_request_awaits_calls(chat->ask.dispatch.request) && chat->offering.choice == TENON_CHOICE_FREE)
        return ask_for_answer(chat, attempt);
    return weigh_answer(chat, attempt);
}
