/* The client, and the loop that blocks: NAME_next, and NAME_ask, which is a chat of one question. */
#include <stdlib.h>
#include <time.h>

#include "ask/chat.h"

enum {
    NAP_MS = 25 /* so that a pause can be cancelled */
};

void tenon_client_init(struct tenon_client *client)
{
    *client = (struct tenon_client){.timeout_ms = TENON_DEFAULT_TIMEOUT_MS,
                                    .max_retries = TENON_DEFAULT_MAX_RETRIES,
                                    .max_response_bytes = TENON_DEFAULT_MAX_RESPONSE_BYTES,
                                    .max_repairs = TENON_DEFAULT_MAX_REPAIRS,
                                    .max_repair_bytes = TENON_DEFAULT_MAX_REPAIR_BYTES,
                                    .max_turns = TENON_DEFAULT_MAX_TURNS,
                                    .max_failed_turns = TENON_DEFAULT_MAX_FAILED_TURNS,
                                    .max_tool_bytes = TENON_DEFAULT_MAX_TOOL_BYTES};
}

static void show_report(struct tenon_client *client, const struct tenon_report *report)
{
    client->repair_stop = report->repair_stop;
    client->attempts = report->attempts;
    client->attempt_count = report->attempt_count;
    client->notice = report->notice;
    client->error = report->error;
    client->log_error = report->log_error;
}

void tenon_client_free(struct tenon_client *client)
{
    show_report(client, &(struct tenon_report){0});
    if (!client->state)
        return;
    tenon_chat_free(client->state->last_asked);
    tenon_contracts_free(&client->state->contracts);
    tenon_http_close(&client->state->http);
    free(client->state);
    client->state = NULL;
}

static void deliver(struct tenon_chat *chat, const struct tenon_post *post)
{
    struct tenon_client *client = chat->client;
    struct tenon_error cause = {0};
    enum tenon_delivery delivery = client->transport
                                       ? client->transport(post, client->transport_context, &cause)
                                       : tenon_http_post(post, &client->state->http, &cause);

    tenon_chat_receive(chat, delivery, cause.message);
}

static void nap(uint64_t ms)
{
    nanosleep(&(struct timespec){.tv_nsec = (long)((ms < NAP_MS ? ms : NAP_MS) * TENON_NS_PER_MS)}, NULL);
}

enum tenon_status tenon_chat_next(const struct tenon_protocol *protocol, struct tenon_chat *chat, void *out)
{
    /* A post that the program took and never ended would be waited for in vain. */
    tenon_chat_receive(chat, TENON_UNDELIVERABLE, "the post was never ended with tenon_chat_receive");

    struct tenon_step step = tenon_chat_step(chat, protocol, out);

    if (!chat)
        return step.status;
    for (; step.kind == TENON_STEP_SEND || step.kind == TENON_STEP_PAUSE;
         step = tenon_chat_step(chat, protocol, out))
        if (step.kind == TENON_STEP_SEND)
            deliver(chat, step.post);
        else
            nap(step.wait_ms);
    show_report(chat->client, &chat->report);
    return step.status;
}

enum tenon_status tenon_ask(const struct tenon_protocol *protocol, struct tenon_client *client,
                            enum tenon_route route, const char *model, const char *prompt, void *out)
{
    struct tenon_chat *chat = tenon_chat_new(client, route, model);

    if (chat)
        chat->is_single = true;
    tenon_chat_say(chat, prompt);

    enum tenon_status status = tenon_chat_next(protocol, chat, out);

    show_report(client, tenon_chat_report(chat));
    /* Only now, since the settings may point into what it found. */
    if (client->state) {
        tenon_chat_free(client->state->last_asked);
        client->state->last_asked = chat;
    }
    return status;
}
