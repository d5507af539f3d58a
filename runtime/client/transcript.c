#include "transcript.h"

#include <openssl/evp.h>

#include "tenon/client.h"
#include "view.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

bool tenon_check_text(const char *text, const char *noun, struct tenon_error *error)
{
    return tenon_valid_text(text).size == tenon_whole_text(text).size ||
           tenon_fail(error, "the %s is not valid UTF-8: convert it", noun);
}

bool tenon_transcript_keep(struct tenon_transcript *transcript, struct tenon_string text,
                           struct tenon_string *kept, struct tenon_error *error)
{
    struct tenon_bytes readable = {0};

    tenon_bytes_add_readable(&readable, text.data, text.size);

    char *copy = readable.failed ? NULL : tenon_allocate(&transcript->blocks, readable.size + 1, 1, error);

    if (copy)
        *kept = (struct tenon_string){memcpy(copy, tenon_bytes_text(&readable), readable.size + 1),
                                      readable.size};
    tenon_bytes_free(&readable);
    return copy || tenon_fail_for_memory(error);
}

static bool add_turn(struct tenon_transcript *transcript, const struct tenon_conversation_turn *turn,
                     struct tenon_error *error)
{
    tenon_bytes_append(&transcript->turns, turn, sizeof *turn);
    transcript->record.turns.items = (const void *)transcript->turns.data;
    transcript->record.turns.count = transcript->turns.size / sizeof *turn;
    return !transcript->turns.failed || tenon_fail_for_memory(error);
}

bool tenon_transcript_add_text(struct tenon_transcript *transcript, enum tenon_conversation_turn_role role,
                               struct tenon_string text, struct tenon_error *error)
{
    struct tenon_conversation_turn turn = {.role = role, .has_text = true};

    return text.size == 0 ||
           (tenon_transcript_keep(transcript, text, &turn.text, error) && add_turn(transcript, &turn, error));
}

static const char *media_type_of(struct tenon_string bytes)
{
    static const struct {
        const char *media_type;
        size_t offset;
        const char *signature;
    } kinds[] = {{"image/png", 0, "\x89PNG\r\n"},
                 {"image/jpeg", 0, "\xFF\xD8\xFF"},
                 {"image/gif", 0, "GIF8"},
                 {"image/webp", 8, "WEBPVP8"},
                 {TENON_PDF, 0, "%PDF-"}};

    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++)
        if (bytes.size > kinds[i].offset &&
            tenon_has_prefix(bytes.data + kinds[i].offset, bytes.size - kinds[i].offset, kinds[i].signature))
            return kinds[i].media_type;
    return NULL;
}

bool tenon_transcript_attach(struct tenon_transcript *transcript, const char *name, struct tenon_string bytes,
                             struct tenon_error *error)
{
    struct tenon_conversation_turn turn = {.role = TENON_USER,
                                           .has_attachment = true,
                                           .attachment.media_type = tenon_whole_text(media_type_of(bytes))};

    if (!turn.attachment.media_type.data)
        return tenon_fail(
            error, "%s is no PNG, JPEG, GIF, WebP or PDF: convert it, or put its text in the prompt", name);
    if (bytes.size > TENON_MAX_ATTACHMENT_BYTES)
        return tenon_fail(error, "%s is larger than %zu bytes: make it smaller", name,
                          TENON_MAX_ATTACHMENT_BYTES);

    char *base64 = tenon_allocate(&transcript->blocks, bytes.size / 3 + 2, 4, error);

    if (!base64)
        return false;
    turn.attachment.base64.data = base64;
    turn.attachment.base64.size =
        (size_t)EVP_EncodeBlock((unsigned char *)base64, (const unsigned char *)bytes.data, (int)bytes.size);
    return tenon_transcript_keep(transcript, tenon_whole_text(name), &turn.attachment.name, error) &&
           add_turn(transcript, &turn, error);
}

static bool keep_calls(struct tenon_transcript *transcript, const struct tenon_envelope *response,
                       struct tenon_conversation_turn *turn, struct tenon_error *error)
{
    struct tenon_conversation_call *kept =
        tenon_allocate(&transcript->blocks, response->call_count, sizeof *kept, error);

    turn->calls = (struct tenon_conversation_call_list){kept, response->call_count};
    for (size_t i = 0; kept && i < response->call_count; i++) {
        const struct tenon_tool_call *call = &response->calls[i];

        kept[i] = (struct tenon_conversation_call){0};
        if (!tenon_transcript_keep(transcript, tenon_whole_text(call->id), &kept[i].id, error) ||
            !tenon_transcript_keep(transcript, tenon_whole_text(call->name), &kept[i].name, error) ||
            !tenon_transcript_keep(transcript, call->arguments, &kept[i].arguments, error))
            return false;
    }
    return kept != NULL;
}

bool tenon_transcript_add_response(struct tenon_transcript *transcript, const struct tenon_envelope *response,
                                   struct tenon_string original, struct tenon_error *error)
{
    struct tenon_conversation_turn turn = {.role = TENON_ASSISTANT,
                                           .has_text = response->payload.size > 0,
                                           .has_calls = response->call_count > 0,
                                           .has_original = original.size > 0 || response->call_count > 0,
                                           .original.has_json = original.size > 0,
                                           .original.route =
                                               tenon_whole_text(tenon_route_name(response->route))};

    return (!turn.has_text || tenon_transcript_keep(transcript, response->payload, &turn.text, error)) &&
           (!turn.has_calls || keep_calls(transcript, response, &turn, error)) &&
           (!turn.original.has_json ||
            tenon_transcript_keep(transcript, original, &turn.original.json, error)) &&
           add_turn(transcript, &turn, error);
}

static struct tenon_conversation_call_list last_calls(const struct tenon_transcript *transcript)
{
    struct tenon_conversation_turn_list turns = transcript->record.turns;

    return turns.count > 0 ? turns.items[turns.count - 1].calls : (struct tenon_conversation_call_list){0};
}

struct tenon_conversation_call *tenon_transcript_last_calls(struct tenon_transcript *transcript,
                                                            size_t *count)
{
    *count = last_calls(transcript).count;
    /* They lie in a block of ours: only the generated struct calls them const. */
    return (struct tenon_conversation_call *)last_calls(transcript).items;
}

const struct tenon_conversation_call *tenon_transcript_waiting_call(const struct tenon_transcript *transcript)
{
    struct tenon_conversation_call_list calls = last_calls(transcript);

    for (size_t i = 0; i < calls.count; i++)
        if (!calls.items[i].has_result)
            return &calls.items[i];
    return NULL;
}

enum tenon_route tenon_transcript_last_route(const struct tenon_transcript *transcript)
{
    struct tenon_conversation_turn_list turns = transcript->record.turns;

    return turns.count > 0 && turns.items[turns.count - 1].has_original
               ? tenon_route_named(turns.items[turns.count - 1].original.route.data)
               : TENON_ROUTE_NONE;
}

char *tenon_transcript_save(const struct tenon_transcript *transcript, struct tenon_error *error)
{
    struct tenon_conversation record = transcript->record;
    struct tenon_block *blocks = NULL;
    struct tenon_string json;
    char *copy = NULL;

    record.schema_version = TENON_RECORD_VERSION;
    if (tenon_record_write(&blocks, tenon_conversation_definition.root, &record, 0, &json, error) &&
        !(copy = strdup(json.data)))
        tenon_fail_for_memory(error);
    tenon_free_blocks(blocks);
    return copy;
}

/* It is sent verbatim, so it must stay within the list of turns. */
static bool check_original(struct tenon_string json, size_t index, struct tenon_error *error)
{
    struct tenon_bytes list = {0};
    struct tenon_view view = {0};

    tenon_bytes_printf(&list, "[%s]", json.data);

    bool is_json = tenon_next_item(tenon_view_read(&view, list.data, list.size), NULL) != NULL;

    if (list.failed || tenon_view_failed(&view))
        tenon_fail_for_memory(error);
    else if (!is_json)
        tenon_fail(error,
                   "not a conversation: /turns/%zu/original/json: expected JSON values, joined by commas",
                   index);
    tenon_view_free(&view);
    tenon_bytes_free(&list);
    return is_json;
}

static bool check_turn(const struct tenon_conversation_turn *turn, size_t index, bool is_last,
                       struct tenon_error *error)
{
    bool is_users = !turn->has_calls && !turn->has_original && turn->has_attachment != (turn->text.size > 0);
    bool is_assistants =
        !turn->has_attachment && (turn->text.size > 0 || turn->calls.count > 0 || turn->original.has_json);

    if (!(turn->role == TENON_USER ? is_users : is_assistants))
        return tenon_fail(error,
                          "not a conversation: /turns/%zu: expected the user's text or attachment, or the "
                          "assistant's text or calls",
                          index);
    for (size_t i = 0; i < turn->calls.count && !is_last; i++)
        if (!turn->calls.items[i].has_result)
            return tenon_fail(
                error, "not a conversation: /turns/%zu/calls/%zu: expected a result, since turns follow",
                index, i);
    return !turn->original.has_json || check_original(turn->original.json, index, error);
}

bool tenon_transcript_open(struct tenon_transcript *transcript, struct tenon_string json,
                           struct tenon_error *error)
{
    size_t skipped = tenon_has_prefix(json.data, json.size, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    struct tenon_conversation saved;

    if (!tenon_record_parse(&transcript->blocks, &tenon_conversation_definition, "not a conversation",
                            (struct tenon_string){json.data + skipped, json.size - skipped}, &saved, error))
        return false;
    transcript->record.system = saved.system;
    transcript->record.has_system = saved.has_system;
    for (size_t i = 0; i < saved.turns.count; i++)
        if (!check_turn(&saved.turns.items[i], i, i + 1 == saved.turns.count, error) ||
            !add_turn(transcript, &saved.turns.items[i], error))
            return false;
    return true;
}

void tenon_transcript_free(struct tenon_transcript *transcript)
{
    tenon_bytes_free(&transcript->turns);
    tenon_free_blocks(transcript->blocks);
}
