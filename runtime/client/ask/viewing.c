/* Tells the client's viewer what a chat's responses are about, and what became of them. */
#include "ask/chat.h"
#include "repair/mend.h"

static bool find_answer(const struct tenon_chat *chat, struct tenon_subject *subject)
{
    subject->protocol = chat->ask.question.protocol;
    subject->contract = chat->ask.dispatch.contract;
    return tenon_may_answer(chat);
}

static bool find_call(struct tenon_chat *chat, const char *name, struct tenon_subject *subject)
{
    const struct tenon_offered_tool *offered = tenon_offering_find(&chat->offering, name);

    if (!offered)
        return false;
    subject->protocol = offered->tool->protocol;
    subject->contract = tenon_loose_contract(&chat->client->state->contracts, subject->protocol,
                                             chat->client->contract, NULL);
    subject->route = offered->dialect.route;
    subject->tool = offered->tool->name;
    return subject->contract != NULL;
}

static bool find_subject(void *context, size_t index, const char *name, struct tenon_subject *subject)
{
    struct tenon_chat *chat = context;

    *subject = (struct tenon_subject){.route = chat->route, .chat = chat, .call = index};
    return index == TENON_ANSWER_TRACK ? find_answer(chat, subject) : find_call(chat, name, subject);
}

/* Text may be commentary while a call can follow it, and a merge may leave a reply's violation behind. */
static bool violation_is_certain(const struct tenon_chat *chat, const struct tenon_sent *sent)
{
    const struct tenon_receipt *rejected = chat->ask.repair.rejected;
    bool call_may_follow = sent->capabilities & TENON_CAPABILITY_TOOLS && !sent->forces_tool &&
                           (chat->offering.count == 0 || chat->offering.choice != TENON_CHOICE_NONE);

    return !call_may_follow && !(rejected && tenon_is_whole_json(rejected));
}

void tenon_view_response(struct tenon_chat *chat, struct tenon_decoder *decoder)
{
    struct tenon_live *live = &chat->ask.live;

    live->viewer = chat->client->viewer;
    live->may_stop = chat->client->stop_early && violation_is_certain(chat, &decoder->sent);
    live->find_subject = find_subject;
    live->context = chat;
    tenon_follow_decoder(live, decoder);
}

void tenon_confirm_answer(struct tenon_chat *chat, const struct tenon_receipt *receipt)
{
    struct tenon_string payload = receipt->generation->envelope.payload;

    if (receipt->outcome == TENON_ACCEPTED)
        tenon_confirm_track(&chat->ask.live, TENON_ANSWER_TRACK, NULL,
                            receipt->fence_stripped ? tenon_inside_fence(payload) : payload);
}

void tenon_confirm_calls(struct tenon_chat *chat)
{
    size_t count;
    const struct tenon_conversation_call *calls = tenon_transcript_last_calls(&chat->transcript, &count);

    for (const struct tenon_judged_call *valid = chat->valid; valid; valid = valid->next_valid)
        tenon_confirm_track(&chat->ask.live, TENON_ANSWER_TRACK + 1 + (size_t)(valid->call - calls),
                            valid->call->name.data, valid->attempt.generation->envelope.payload);
}
