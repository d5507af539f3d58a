/* Judges calls. A valid one waits to be taken, and any other is given its error as its result. */
#include <stdlib.h>

#include "ask/chat.h"

static void name_tools(struct tenon_bytes *out, const struct tenon_offering *offering)
{
    for (size_t i = 0; i < offering->count; i++)
        tenon_bytes_printf(out, "%s%s", i > 0 ? ", " : "", offering->tools[i].name);
}

/* Leaves the text empty if the model may call that tool, which is NULL if it is unknown. */
static void word_refusal(struct tenon_bytes *out, const struct tenon_offering *offering,
                         const struct tenon_offered_tool *offered)
{
    if (offering->choice == TENON_CHOICE_NONE) {
        tenon_bytes_add(out, "No tool may be called now. Give your answer.");
    } else if (!offered) {
        tenon_bytes_add(out, "There is no such tool. The tools are: ");
        name_tools(out, offering);
    } else if (offering->required && offering->required != offered->tool) {
        tenon_bytes_printf(out, "The tool was not run, since %s must be called first.",
                           tenon_required_name(offering));
    }
}

static struct tenon_judged_call *judge(struct tenon_chat *chat, const struct tenon_generation *response,
                                       size_t index, const struct tenon_offered_tool *offered)
{
    struct tenon_error *error = &chat->report.error;
    const struct tenon_protocol *protocol = offered->tool->protocol;
    struct tenon_offer offer = {.contract = tenon_loose_contract(&chat->client->state->contracts, protocol,
                                                                 chat->client->contract, error),
                                .schema_sha256 = offered->dialect.schema_sha256,
                                .is_strict = offered->is_strict};
    struct tenon_judged_call *judged = offer.contract ? calloc(1, sizeof *judged) : NULL;
    uint64_t start = tenon_now_ns();

    if (!judged) {
        if (offer.contract)
            tenon_fail_for_memory(error);
        return NULL;
    }
    judged->tool = offered->tool;
    *chat->judged_end = judged;
    chat->judged_end = &judged->next;

    struct tenon_attempt *attempt = &judged->attempt;
    struct tenon_generation in_dialect = *response;

    /* The route says which shapes the parser undoes, and a tool's dialect may be another route's, or none. */
    in_dialect.envelope.route = offered->dialect.route;
    if (!(attempt->generation = tenon_generation_of_call(&in_dialect, index, &offer, error)) ||
        !(attempt->verdict =
              tenon_verdict_new(protocol, offer.contract, attempt->generation, chat->client->context, error)))
        return NULL;
    attempt->receipt = attempt->verdict->receipt;
    attempt->validation_ns = tenon_now_ns() - start;
    return judged;
}

/* Frees the text. */
static bool turn_down(struct tenon_chat *chat, struct tenon_conversation_call *call, struct tenon_bytes *text)
{
    struct tenon_error *error = &chat->report.error;

    call->has_result =
        text->failed ? tenon_fail_for_memory(error)
                     : tenon_transcript_keep(&chat->transcript, (struct tenon_string){text->data, text->size},
                                             &call->result, error);
    call->failed = call->has_failed = call->has_result;
    chat->ask.tool_bytes += text->size;
    tenon_bytes_free(text);
    return call->has_result;
}

bool tenon_judge_calls(struct tenon_chat *chat, const struct tenon_generation *response)
{
    struct tenon_judged_call **end = &chat->valid;
    size_t count;
    struct tenon_conversation_call *calls = tenon_transcript_last_calls(&chat->transcript, &count);

    *end = NULL;
    for (size_t i = 0; i < count; i++) {
        const struct tenon_offered_tool *offered = tenon_offering_find(&chat->offering, calls[i].name.data);
        struct tenon_judged_call *judged = NULL;
        struct tenon_bytes text = {0};

        if (calls[i].has_result)
            continue;
        word_refusal(&text, &chat->offering, offered);
        if (text.size == 0 && !text.failed && !(judged = judge(chat, response, i, offered)))
            return false;
        if (judged && judged->attempt.receipt.outcome == TENON_ACCEPTED) {
            judged->call = &calls[i];
            *end = judged;
            end = &judged->next_valid;
            continue;
        }
        if (judged)
            tenon_word_rejected_call(&text, &judged->attempt.receipt);
        if (!turn_down(chat, &calls[i], &text))
            return false;
    }
    return true;
}

bool tenon_judge_saved_calls(struct tenon_chat *chat)
{
    /* Arguments stay in the dialect that they were written in, whichever route the chat has now. */
    enum tenon_route origin = tenon_transcript_last_route(&chat->transcript);
    struct tenon_envelope envelope = {.route = origin ? origin : chat->route,
                                      .finish_reason = TENON_FINISH_NO_OUTPUT};
    const struct tenon_conversation_call *saved =
        tenon_transcript_last_calls(&chat->transcript, &envelope.call_count);
    struct tenon_tool_call *calls = calloc(envelope.call_count, sizeof *calls);

    if (!calls)
        return tenon_fail_for_memory(&chat->report.error);
    for (size_t i = 0; i < envelope.call_count; i++)
        calls[i] = (struct tenon_tool_call){saved[i].id.data, saved[i].name.data, saved[i].arguments};
    envelope.calls = calls;
    tenon_choose_dialects(&chat->offering, envelope.route, false);

    struct tenon_generation *response = tenon_generation_new(&envelope, &chat->report.error);
    bool are_judged = response && tenon_judge_calls(chat, response);

    tenon_generation_free(response);
    free(calls);
    return are_judged;
}

/* The tool's index in the set, or the set's count. */
static size_t index_in(const struct tenon_toolset *toolset, const struct tenon_tool *tool)
{
    size_t index = 0;

    while (index < toolset->count && &toolset->tools[index] != tool)
        index++;
    return index;
}

size_t tenon_chat_take_call(struct tenon_chat *chat, const struct tenon_toolset *tools, const char **id,
                            void *arguments)
{
    *id = NULL;
    if (!chat || chat->ask.watch.cancelled)
        return 0;
    for (struct tenon_judged_call **link = &chat->valid, *judged; (judged = *link) != NULL;
         link = &judged->next_valid) {
        size_t index = index_in(tools, judged->tool);

        if (index == tools->count)
            continue;
        *link = judged->next_valid;
        *id = judged->call->id.data;
        memcpy(arguments, judged->attempt.verdict->value, judged->tool->protocol->definition->size);
        return index + 1;
    }
    return 0;
}
