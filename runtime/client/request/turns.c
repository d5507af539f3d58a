/* Groups the parts of a conversation into the route's turns. */
#include "request/sections.h"

enum {
    BEDROCK_MOST_IMAGES = 20,
    BEDROCK_MOST_DOCUMENTS = 5,
    BEDROCK_MAX_IMAGE_BYTES = 3840 << 10,
    BEDROCK_MAX_DOCUMENT_BYTES = 4608 << 10,
    MAX_CALL_ID_BYTES = 40 /* OpenAI's limit, which is the lowest */
};

/* Where each result is a turn of its own, and not a part of one. */
#define LONE_RESULTS (TENON_STYLE_CHAT | TENON_STYLE_RESPONSES | TENON_STYLE_OLLAMA)

struct speller {
    struct tenon_draft *draft;
    enum tenon_route route;
    const char *model;
    const struct tenon_provider *provider;
    enum tenon_style style;
    json_t *list;
    json_t *open_parts; /* of the last turn, while more of the user's may join it */
    size_t images, documents;
    size_t calls;        /* in the turns before this one */
    json_t *first_calls; /* for each id, the number of the first call that has it */
};

static void add_turn(struct speller *speller, json_t *turn)
{
    tenon_draft_append(speller->draft, speller->list, turn);
    speller->open_parts = NULL;
}

static void add_plain_turn(struct speller *speller, const char *role, json_t *text)
{
    add_turn(speller, json_pack("{s:s,s:o}", "role", role, "content", text));
}

/* The list at that key of the last turn, which is made if need be. */
static json_t *list_in_last_turn(struct speller *speller, const char *key)
{
    json_t *turn = json_array_get(speller->list, json_array_size(speller->list) - 1);

    if (!tenon_draft_get(turn, key))
        tenon_draft_set(speller->draft, turn, key, json_array());
    return tenon_draft_get(turn, key);
}

/* Starts a turn, and returns its list of parts. */
static json_t *start_parts(struct speller *speller, const char *role)
{
    const char *key = speller->provider->wording->parts;

    add_turn(speller, json_pack("{s:s}", "role", role));
    return list_in_last_turn(speller, key ? key : "content");
}

static void add_user_part(struct speller *speller, json_t *part)
{
    if (!speller->open_parts)
        speller->open_parts = start_parts(speller, "user");
    tenon_draft_append(speller->draft, speller->open_parts, part);
}

static json_t *text_part(struct speller *speller, struct tenon_string text)
{
    return tenon_text_part(speller->style, tenon_draft_string(text));
}

static void check_bedrock_limits(struct speller *speller,
                                 const struct tenon_conversation_attachment *attachment, bool is_document)
{
    size_t most = is_document ? BEDROCK_MOST_DOCUMENTS : BEDROCK_MOST_IMAGES;
    size_t max_bytes = is_document ? BEDROCK_MAX_DOCUMENT_BYTES : BEDROCK_MAX_IMAGE_BYTES;

    if ((is_document ? speller->documents : speller->images) > most ||
        attachment->base64.size / 4 * 3 > max_bytes)
        tenon_draft_fail(
            speller->draft,
            "the route bedrock takes %zu %s of up to %zu bytes, and so not %s: send fewer or smaller ones",
            most, is_document ? "documents" : "images", max_bytes, attachment->name.data);
}

static json_t *attachment_part(struct speller *speller,
                               const struct tenon_conversation_attachment *attachment)
{
    bool is_document = strcmp(attachment->media_type.data, TENON_PDF) == 0;

    speller->documents += is_document;
    speller->images += !is_document;
    for (const char *const *type = speller->provider->refused_media; *type; type++)
        if (strcmp(*type, attachment->media_type.data) == 0)
            tenon_draft_fail(
                speller->draft,
                "the route %s takes no %s, such as %s: convert it to PNG or JPEG, or take another route",
                tenon_route_name(speller->route), is_document ? "PDF" : *type, attachment->name.data);
    if (speller->route == TENON_ROUTE_BEDROCK)
        check_bedrock_limits(speller, attachment, is_document);
    return tenon_attachment_part(speller->style, attachment, speller->documents);
}

/* Ollama has no parts, and a server without vision may take none. */
static void add_joined_text(struct speller *speller, const struct tenon_conversation_turn *turns,
                            size_t count)
{
    struct tenon_bytes text = {0};

    for (size_t i = 0; i < count; i++) {
        tenon_bytes_add(&text, text.size > 0 && turns[i].has_text ? "\n\n" : "");
        tenon_bytes_append(&text, turns[i].text.data, turns[i].text.size);
    }
    add_plain_turn(speller, "user", tenon_take_string(&text));
}

static void add_user_turns(struct speller *speller, const struct tenon_conversation_turn *turns, size_t count)
{
    size_t attachments = 0, documents_before = speller->documents;

    for (size_t i = 0; i < count; i++)
        attachments += turns[i].has_attachment;

    bool is_plain = speller->style == TENON_STYLE_OLLAMA ||
                    (attachments == 0 && !speller->provider->wording->parts && !speller->open_parts);

    if (is_plain)
        add_joined_text(speller, turns, count);
    for (const struct tenon_conversation_turn *turn = turns; turn < turns + count; turn++)
        if (!is_plain)
            add_user_part(speller, turn->has_attachment ? attachment_part(speller, &turn->attachment)
                                                        : text_part(speller, turn->text));
        else if (turn->has_attachment)
            tenon_draft_append(speller->draft, list_in_last_turn(speller, "images"),
                               attachment_part(speller, &turn->attachment));
    if (speller->route == TENON_ROUTE_BEDROCK && attachments == count &&
        speller->documents > documents_before)
        tenon_draft_fail(speller->draft,
                         "the route bedrock takes a PDF only beside text: say something with it");
}

static bool is_verbatim(const struct speller *speller, const struct tenon_conversation_turn *turn)
{
    return turn->original.has_json &&
           strcmp(turn->original.route.data, tenon_route_name(speller->route)) == 0;
}

static bool is_first_with_id(struct speller *speller, const char *id, size_t number)
{
    if (!speller->first_calls)
        speller->first_calls = json_object();
    if (!json_object_get(speller->first_calls, id) &&
        json_object_set_new(speller->first_calls, id, json_integer((json_int_t)number)) != 0)
        tenon_draft_fail_for_memory(speller->draft);
    return json_integer_value(json_object_get(speller->first_calls, id)) == (json_int_t)number;
}

/* Some servers write ids such as "functions.dim:0", or use one again in each turn, and others refuse those.
 */
static struct tenon_conversation_call call_as_sent(struct speller *speller,
                                                   const struct tenon_conversation_turn *turn, size_t index,
                                                   char id[MAX_CALL_ID_BYTES + 1])
{
    struct tenon_conversation_call call = turn->calls.items[index];
    size_t number = speller->calls + index + 1;
    bool fits = call.id.size > 0 && call.id.size <= MAX_CALL_ID_BYTES &&
                strspn(call.id.data, TENON_NAME_CHARACTERS) == call.id.size &&
                is_first_with_id(speller, call.id.data, number);

    if (!fits && !is_verbatim(speller, turn)) {
        snprintf(id, MAX_CALL_ID_BYTES + 1, TENON_MADE_UP_ID "%zu", number);
        call.id = tenon_whole_text(id);
    }
    return call;
}

/* For a turn that the program wrote, or that another route sent. */
static void spell_assistant_turn(struct speller *speller, const struct tenon_conversation_turn *turn)
{
    const struct tenon_wording *wording = speller->provider->wording;
    json_t *calls = speller->list;

    if (wording->parts || (speller->style == TENON_STYLE_ANTHROPIC && turn->calls.count > 0)) {
        calls = start_parts(speller, wording->assistant);
        if (turn->text.size > 0)
            tenon_draft_append(speller->draft, calls, text_part(speller, turn->text));
    } else if (turn->text.size > 0 || speller->style != TENON_STYLE_RESPONSES) {
        add_plain_turn(speller, wording->assistant,
                       turn->has_text ? tenon_draft_string(turn->text) : json_string(""));
        if (turn->calls.count > 0 && speller->style != TENON_STYLE_RESPONSES)
            calls = list_in_last_turn(speller, "tool_calls");
    }
    for (size_t i = 0; i < turn->calls.count; i++) {
        char id[MAX_CALL_ID_BYTES + 1];
        struct tenon_conversation_call call = call_as_sent(speller, turn, i, id);

        tenon_draft_append(speller->draft, calls, tenon_call_part(speller->draft, speller->style, &call));
    }
}

/* Bedrock's mark for a tool that failed is refused by other models. */
static bool takes_status(const struct speller *speller)
{
    return speller->route == TENON_ROUTE_BEDROCK &&
           (strstr(speller->model, "claude-") || strstr(speller->model, "nova-"));
}

static bool has_result(struct speller *speller, const struct tenon_conversation_call *call)
{
    if (!call->has_result)
        tenon_draft_fail(speller->draft, "the call %s of %s has no result: answer it first", call->id.data,
                         call->name.data);
    return call->has_result;
}

static void add_assistant_turn(struct speller *speller, const struct tenon_conversation_turn *turn)
{
    if (is_verbatim(speller, turn))
        add_turn(speller, tenon_verbatim(turn->original.json.data, turn->original.json.size));
    else if (turn->text.size > 0 || turn->calls.count > 0)
        spell_assistant_turn(speller, turn);
    for (size_t i = 0; i < turn->calls.count && has_result(speller, &turn->calls.items[i]); i++) {
        char id[MAX_CALL_ID_BYTES + 1];
        struct tenon_conversation_call call = call_as_sent(speller, turn, i, id);
        json_t *result = tenon_result_part(speller->draft, speller->style, &call);

        if (call.failed && takes_status(speller))
            tenon_draft_set(speller->draft, result, "toolResult.status", json_string("error"));
        if (speller->style & LONE_RESULTS)
            add_turn(speller, result);
        else
            add_user_part(speller, result);
    }
    speller->calls += turn->calls.count;
    /* Gemini takes nothing beside results, while the others want the roles to alternate. */
    if (speller->style == TENON_STYLE_GOOGLE)
        speller->open_parts = NULL;
}

void tenon_write_turns(struct tenon_draft *draft, const struct tenon_question *question, json_t *list,
                       struct tenon_conversation_turn_list turns)
{
    const struct tenon_provider *provider = tenon_provider_of(question->route, NULL);
    struct speller speller = {draft,    question->route,          question->model,
                              provider, provider->wording->style, .list = list};

    for (size_t start = 0, end; start < turns.count && !draft->failed; start = end) {
        bool is_users = turns.items[start].role == TENON_USER;

        for (end = start + 1; is_users && end < turns.count && turns.items[end].role == TENON_USER;)
            end++;
        if (is_users)
            add_user_turns(&speller, &turns.items[start], end - start);
        else
            add_assistant_turn(&speller, &turns.items[start]);
    }
    json_decref(speller.first_calls);
}
