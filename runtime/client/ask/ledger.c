/* What an ask holds, and what it leaves behind. */
#include <stdlib.h>

#include "ask/chat.h"

static bool check_turns(const struct tenon_transcript *transcript, struct tenon_error *error)
{
    struct tenon_conversation_turn_list turns = transcript->record.turns;
    const struct tenon_conversation_turn *last = turns.count > 0 ? &turns.items[turns.count - 1] : NULL;

    return !last || last->role == TENON_USER || last->calls.count > 0 || !last->has_text ||
           tenon_fail(error, "there is nothing to ask, since the assistant spoke last: say something first");
}

bool tenon_pose_question(const struct tenon_chat *chat, const struct tenon_protocol *protocol,
                         struct tenon_question *question, struct tenon_error *error)
{
    *question = (struct tenon_question){protocol,
                                        chat->route,
                                        chat->model,
                                        chat->client->request,
                                        chat->client->contract,
                                        .conversation = chat->transcript.record,
                                        .offering = chat->offering};
    if (chat->client->stop_early || tenon_has_viewer(&chat->client->viewer))
        question->options.stream = true;
    if (chat->spoiled.code)
        return tenon_fail_with(error, chat->spoiled.code, "%s", chat->spoiled.message);
    return check_turns(&chat->transcript, error);
}

/* NAME_next lets the client point into the report. */
static void hide_from_client(struct tenon_client *client, const struct tenon_report *report)
{
    if (client->attempts == report->attempts) {
        client->attempts = NULL;
        client->attempt_count = 0;
    }
    if (client->notice == report->notice)
        client->notice = NULL;
}

struct tenon_attempt *tenon_add_attempt(struct tenon_chat *chat)
{
    struct tenon_report *report = &chat->report;

    hide_from_client(chat->client, report);

    struct tenon_attempt *attempts =
        realloc(report->attempts, (report->attempt_count + 1) * sizeof *attempts);

    if (!attempts) {
        tenon_fail_for_memory(&report->error);
        return NULL;
    }
    report->attempts = attempts;
    attempts[report->attempt_count] = (struct tenon_attempt){0};
    return &attempts[report->attempt_count++];
}

void tenon_log_attempt(struct tenon_chat *chat, const struct tenon_attempt *attempt, const char *tool,
                       const char *stop)
{
    struct tenon_ask *ask = &chat->ask;
    struct tenon_log_entry entry = {ask->id,
                                    chat->model,
                                    attempt,
                                    ask->watch.progress.attempt,
                                    chat->offering.count > 0 ? ask->watch.progress.turn : 0,
                                    tool,
                                    stop,
                                    ask->dispatch.is_warm,
                                    chat->annotator};

    if (ask->log)
        tenon_log_append(ask->log, &ask->watch, &entry, &chat->report.log_error);
}

void tenon_release_ask(struct tenon_chat *chat)
{
    struct tenon_ask *ask = &chat->ask;

    tenon_decoder_free(ask->dispatch.post.decoder);
    tenon_request_free(ask->dispatch.request);
    tenon_log_leave(&chat->client->state->log, ask->log);
    tenon_repair_free(&ask->repair);
    tenon_live_free(&ask->live);
    if (!chat->series)
        tenon_target_free(&ask->target);
    *ask = (struct tenon_ask){0};
    chat->valid = NULL;
    chat->phase = TENON_PHASE_IDLE;
}

static void free_attempt(const struct tenon_attempt *attempt)
{
    tenon_verdict_free(attempt->verdict);
    tenon_generation_free(attempt->generation);
}

void tenon_clear_report(struct tenon_chat *chat)
{
    hide_from_client(chat->client, &chat->report);
    for (size_t i = 0; i < chat->report.attempt_count; i++)
        free_attempt(&chat->report.attempts[i]);
    free(chat->report.attempts);
    while (chat->judged) {
        struct tenon_judged_call *judged = chat->judged;

        chat->judged = judged->next;
        free_attempt(&judged->attempt);
        free(judged);
    }
    chat->judged_end = &chat->judged;
    tenon_bytes_free(&chat->notice);
    chat->report = (struct tenon_report){0};
}
