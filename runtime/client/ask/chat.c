/* Builds a conversation. */
#include "ask/chat.h"

#include <stdlib.h>

struct tenon_chat *tenon_chat_new(struct tenon_client *client, enum tenon_route route, const char *model)
{
    size_t size = tenon_whole_text(model).size;

    if (!client->state)
        client->state = calloc(1, sizeof *client->state);

    struct tenon_chat *chat = client->state ? calloc(1, sizeof *chat + size + 1) : NULL;

    if (!chat)
        return NULL;
    chat->client = client;
    chat->route = route;
    chat->model = memcpy(chat + 1, model ? model : "", size);
    return chat;
}

void tenon_chat_free(struct tenon_chat *chat)
{
    if (!chat)
        return;
    tenon_release_ask(chat);
    tenon_clear_report(chat);
    tenon_transcript_free(&chat->transcript);
    free(chat->offering.tools);
    free(chat);
}

static bool is_sound(const struct tenon_chat *chat)
{
    return chat && !chat->spoiled.code;
}

/* While a request is out, the conversation must stay what was sent. */
static bool may_change(struct tenon_chat *chat)
{
    return is_sound(chat) &&
           (chat->phase == TENON_PHASE_IDLE || chat->phase == TENON_PHASE_CALLING ||
            tenon_fail(&chat->spoiled,
                       "the chat waits for a response: change it once a step gives calls or a verdict"));
}

static bool may_add_turn(struct tenon_chat *chat)
{
    const struct tenon_conversation_call *waiting =
        may_change(chat) ? tenon_transcript_waiting_call(&chat->transcript) : NULL;

    if (waiting)
        tenon_fail(&chat->spoiled, "the call %s of %s has no result: answer it before the next turn",
                   waiting->id.data, waiting->name.data);
    return is_sound(chat);
}

bool tenon_chat_instruct(struct tenon_chat *chat, const char *text)
{
    if (!may_change(chat) || !tenon_check_text(text, "system prompt", &chat->spoiled))
        return false;
    chat->transcript.record.has_system = text && *text;
    return tenon_transcript_keep(&chat->transcript, tenon_whole_text(text), &chat->transcript.record.system,
                                 &chat->spoiled);
}

bool tenon_chat_say(struct tenon_chat *chat, const char *text)
{
    return may_add_turn(chat) && tenon_check_text(text, "prompt", &chat->spoiled) &&
           tenon_transcript_add_text(&chat->transcript, TENON_USER, tenon_whole_text(text), &chat->spoiled);
}

bool tenon_chat_show(struct tenon_chat *chat, const char *text)
{
    return may_add_turn(chat) && tenon_check_text(text, "assistant's turn", &chat->spoiled) &&
           tenon_transcript_add_text(&chat->transcript, TENON_ASSISTANT, tenon_whole_text(text),
                                     &chat->spoiled);
}

bool tenon_chat_attach(struct tenon_chat *chat, const char *name, const void *bytes, size_t size)
{
    return may_add_turn(chat) &&
           tenon_transcript_attach(&chat->transcript, name && *name ? name : "attachment",
                                   (struct tenon_string){bytes, size}, &chat->spoiled);
}

bool tenon_chat_offer(struct tenon_chat *chat, const struct tenon_toolset *tools)
{
    return may_change(chat) && tenon_offering_add(&chat->offering, tools, &chat->spoiled);
}

bool tenon_chat_require(struct tenon_chat *chat, const char *tool)
{
    if (!may_change(chat))
        return false;

    struct tenon_offering *offering = &chat->offering;

    offering->choice = TENON_CHOICE_REQUIRED;
    offering->required = NULL;
    for (size_t i = 0; tool && i < offering->count; i++)
        if (strcmp(offering->tools[i].tool->name, tool) == 0)
            offering->required = offering->tools[i].tool;
    return (tool ? offering->required != NULL : offering->count > 0) ||
           tenon_fail(&chat->spoiled, "%s is required, but not offered: offer it first",
                      tool ? tool : "a tool");
}

bool tenon_chat_conclude(struct tenon_chat *chat)
{
    if (!may_change(chat))
        return false;
    chat->offering.choice = TENON_CHOICE_NONE;
    chat->offering.required = NULL;
    return true;
}

/* A call that is answered need not be taken any more. */
static void withdraw(struct tenon_chat *chat, const struct tenon_conversation_call *call)
{
    struct tenon_judged_call **link = &chat->valid;

    while (*link && (*link)->call != call)
        link = &(*link)->next_valid;
    if (*link)
        *link = (*link)->next_valid;
}

static bool give_result(struct tenon_chat *chat, const char *id, const char *text, bool failed)
{
    size_t count = 0;
    struct tenon_conversation_call *call =
        may_change(chat) ? tenon_transcript_last_calls(&chat->transcript, &count) : NULL;

    if (!is_sound(chat))
        return false;
    for (; count > 0 && (call->has_result || !id || strcmp(call->id.data, id) != 0); count--)
        call++;
    if (count == 0)
        return tenon_fail(&chat->spoiled, "no call with the id %s waits for a result: answer each call once",
                          id ? id : "NULL");
    withdraw(chat, call);
    call->failed = call->has_failed = failed;
    call->has_result =
        tenon_transcript_keep(&chat->transcript, tenon_whole_text(text), &call->result, &chat->spoiled);
    chat->ask.tool_bytes += call->result.size;
    return call->has_result;
}

bool tenon_chat_answer(struct tenon_chat *chat, const char *call_id, const char *result)
{
    return give_result(chat, call_id, result, false);
}

bool tenon_chat_fail(struct tenon_chat *chat, const char *call_id, const char *message)
{
    return give_result(chat, call_id, message, true);
}

char *tenon_chat_save(const struct tenon_chat *chat, struct tenon_error *error)
{
    if (is_sound(chat))
        return tenon_transcript_save(&chat->transcript, error);
    if (chat)
        tenon_fail_with(error, chat->spoiled.code, "%s", chat->spoiled.message);
    else
        tenon_fail_for_memory(error);
    return NULL;
}

bool tenon_chat_open(struct tenon_chat *chat, const char *json, size_t size)
{
    if (!may_change(chat))
        return false;
    if (chat->transcript.record.turns.count > 0 || chat->transcript.record.has_system)
        return tenon_fail(&chat->spoiled, "the chat has turns already: open a conversation in a new one");
    return tenon_transcript_open(&chat->transcript, (struct tenon_string){json, size}, &chat->spoiled);
}

struct tenon_request *tenon_chat_request(struct tenon_chat *chat, const struct tenon_protocol *protocol,
                                         struct tenon_error *error)
{
    struct tenon_question question;

    if (!chat)
        tenon_fail_for_memory(error);
    return chat && tenon_pose_question(chat, protocol, &question, error) ? tenon_request_for(&question, error)
                                                                         : NULL;
}

const struct tenon_report *tenon_chat_report(struct tenon_chat *chat)
{
    static const struct tenon_report no_chat = {.error = {"out of memory", TENON_ERROR_MEMORY}};

    if (chat && chat->spoiled.code)
        chat->report.error = chat->spoiled;
    return chat ? &chat->report : &no_chat;
}
