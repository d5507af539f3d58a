/* Makes a generation from an envelope. */
#include "generation.h"

#include <limits.h>
#include <string.h>

#include "tenon/gen/scan.h"

#define LARGEST_EXACT_COUNT ((UINT64_C(1) << 53) - 1)
#define CAPABILITY_BITS (sizeof(unsigned) * CHAR_BIT)

struct tenon_stored_generation *tenon_begin_generation(struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct tenon_stored_generation *stored = tenon_allocate(&blocks, 1, sizeof *stored, error);

    if (stored)
        *stored = (struct tenon_stored_generation){.blocks = blocks};
    return stored;
}

struct tenon_generation *tenon_end_generation(struct tenon_stored_generation *stored, bool complete,
                                              struct tenon_error *error)
{
    struct tenon_generation *generation = &stored->generation;
    struct tenon_string json = generation->record.json, payload = generation->envelope.payload;

    if (complete && (!tenon_sha256(json.data, json.size, generation->record.sha256) ||
                     (payload.data && !tenon_sha256(payload.data, payload.size, generation->payload_sha256))))
        complete = tenon_fail_to_digest(error);
    if (!complete)
        tenon_free_blocks(stored->blocks);
    return complete ? generation : NULL;
}

void tenon_generation_free(struct tenon_generation *generation)
{
    if (generation)
        tenon_free_blocks(((struct tenon_stored_generation *)generation)->blocks);
}

static const char *copy_text(char **room, struct tenon_string text)
{
    char *copy = *room;

    if (!text.data)
        return NULL;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    *room += text.size + 1;
    return copy;
}

struct tenon_texts tenon_texts_of(struct tenon_envelope *envelope)
{
    return (struct tenon_texts){
        {&envelope->contract_sha256, &envelope->model_release, &envelope->provider_request_id,
         &envelope->decoder_schema_sha256, &envelope->refusal, &envelope->provider_status.reason,
         &envelope->provider_status.message, &envelope->grammar.compiler, &envelope->grammar.options,
         &envelope->grammar.tokenizer, &envelope->merge.base_sha256, &envelope->merge.reply,
         &envelope->call.response_sha256, &envelope->call.id, &envelope->call.name,
         &envelope->vocabulary_sha256}};
}

static bool own_texts(struct tenon_stored_generation *stored, struct tenon_error *error)
{
    struct tenon_envelope *envelope = &stored->generation.envelope;
    struct tenon_texts texts = tenon_texts_of(envelope);
    size_t size = envelope->payload.data ? envelope->payload.size + 1 : 0;
    char *room;

    for (size_t i = 0; i < TENON_TEXT_COUNT; i++)
        size += *texts.at[i] ? strlen(*texts.at[i]) + 1 : 0;
    room = tenon_allocate(&stored->blocks, size, 1, error);
    if (!room)
        return false;
    for (size_t i = 0; i < TENON_TEXT_COUNT; i++)
        if (*texts.at[i])
            *texts.at[i] = copy_text(&room, tenon_valid_text(*texts.at[i]));
    envelope->payload.data = copy_text(&room, envelope->payload);
    return true;
}

static bool own_call(struct tenon_stored_generation *stored, struct tenon_tool_call *call,
                     struct tenon_error *error)
{
    struct tenon_string id = tenon_valid_text(call->id ? call->id : "");
    struct tenon_string name = tenon_valid_text(call->name ? call->name : "");
    char *room = tenon_allocate(&stored->blocks, id.size + name.size + call->arguments.size + 3, 1, error);

    if (!room)
        return false;
    call->id = copy_text(&room, id);
    call->name = copy_text(&room, name);
    call->arguments.data = copy_text(&room, call->arguments);
    return true;
}

static bool own_calls(struct tenon_stored_generation *stored, struct tenon_error *error)
{
    struct tenon_envelope *envelope = &stored->generation.envelope;

    if (envelope->call_count == 0) {
        envelope->calls = NULL;
        return true;
    }

    struct tenon_tool_call *calls =
        tenon_allocate(&stored->blocks, envelope->call_count, sizeof *calls, error);

    for (size_t i = 0; calls && i < envelope->call_count; i++) {
        calls[i] = envelope->calls[i];
        if (!own_call(stored, &calls[i], error))
            return false;
    }
    envelope->calls = calls;
    return calls != NULL;
}

static int64_t exact_count(uint64_t count)
{
    return (int64_t)(count < LARGEST_EXACT_COUNT ? count : LARGEST_EXACT_COUNT);
}

static void record_optional_parts(const struct tenon_envelope *envelope,
                                  struct tenon_generation_record *record)
{
    record->has_usage = envelope->has_usage;
    record->usage.input_tokens = exact_count(envelope->input_tokens);
    record->usage.output_tokens = exact_count(envelope->output_tokens);
    record->usage.cached_tokens = exact_count(envelope->cached_tokens);
    record->usage.has_cached_tokens = envelope->cached_tokens > 0;
    record->usage.reasoning_tokens = exact_count(envelope->reasoning_tokens);
    record->usage.has_reasoning_tokens = envelope->reasoning_tokens > 0;

    record->has_provider_status = envelope->provider_status.http_status || envelope->provider_status.reason ||
                                  envelope->provider_status.message;
    record->provider_status.has_http_status = envelope->provider_status.http_status != 0;
    record->provider_status.http_status = envelope->provider_status.http_status;
    TENON_SET_TEXT(record->provider_status, reason, envelope->provider_status.reason);
    TENON_SET_TEXT(record->provider_status, message, envelope->provider_status.message);

    record->has_grammar =
        envelope->grammar.compiler || envelope->grammar.options || envelope->grammar.tokenizer;
    TENON_SET_TEXT(record->grammar, compiler, envelope->grammar.compiler);
    TENON_SET_TEXT(record->grammar, options, envelope->grammar.options);
    TENON_SET_TEXT(record->grammar, tokenizer, envelope->grammar.tokenizer);
    record->has_vocabulary_sha256 = envelope->vocabulary_sha256 != NULL;
    record->vocabulary_sha256 = tenon_whole_text(envelope->vocabulary_sha256);

    record->has_reasoning_stripped = record->reasoning_stripped = envelope->reasoning_stripped;
    record->has_merge = envelope->merge.base_sha256 && envelope->merge.reply;
    record->merge.base_sha256 = tenon_whole_text(envelope->merge.base_sha256);
    record->merge.reply = tenon_whole_text(envelope->merge.reply);

    record->has_call = envelope->call.response_sha256 && envelope->call.id && envelope->call.name;
    record->call.response_sha256 = tenon_whole_text(envelope->call.response_sha256);
    record->call.id = tenon_whole_text(envelope->call.id);
    record->call.name = tenon_whole_text(envelope->call.name);
}

static void record_capabilities(unsigned set, struct tenon_string names[CAPABILITY_BITS],
                                struct tenon_generation_record *record)
{
    for (unsigned bit = 1; bit && bit <= set; bit <<= 1)
        if ((set & bit) && tenon_capability_name(bit))
            names[record->capabilities.count++] = tenon_whole_text(tenon_capability_name(bit));
    record->capabilities.items = names;
    record->has_capabilities = record->capabilities.count > 0;
}

bool tenon_write_generation(struct tenon_stored_generation *stored,
                            const struct tenon_generation_record *record, struct tenon_error *error)
{
    size_t escaped = record->payload.size + record->merge.reply.size;

    for (size_t i = 0; i < record->calls.count; i++)
        escaped += record->calls.items[i].arguments.size + 128;
    return tenon_record_write(&stored->blocks, tenon_generation_record_definition.root, record,
                              escaped * 3 / 2 + record->payload_hex.size + 960,
                              &stored->generation.record.json, error);
}

static bool is_text(struct tenon_string bytes)
{
    return !bytes.data || (!memchr(bytes.data, 0, bytes.size) &&
                           tenon_utf8_valid_size(bytes.data, bytes.size) == bytes.size);
}

static const char *in_hex(struct tenon_stored_generation *stored, struct tenon_string bytes,
                          struct tenon_error *error)
{
    char *hex = tenon_allocate(&stored->blocks, bytes.size + 1, 2, error);

    if (hex)
        tenon_hex((const unsigned char *)bytes.data, bytes.size, hex);
    return hex;
}

static bool record_payload_in_hex(struct tenon_stored_generation *stored,
                                  struct tenon_generation_record *record, struct tenon_error *error)
{
    const char *hex = in_hex(stored, record->payload, error);

    TENON_SET_TEXT(*record, payload, NULL);
    TENON_SET_TEXT(*record, payload_hex, hex);
    return hex && tenon_write_generation(stored, record, error);
}

static bool record_calls(struct tenon_stored_generation *stored, struct tenon_generation_record *record,
                         struct tenon_error *error)
{
    const struct tenon_envelope *envelope = &stored->generation.envelope;
    struct tenon_generation_record_calls_item *items =
        tenon_allocate(&stored->blocks, envelope->call_count, sizeof *items, error);

    for (size_t i = 0; items && i < envelope->call_count; i++) {
        const struct tenon_tool_call *call = &envelope->calls[i];
        bool needs_hex = !is_text(call->arguments);

        items[i] = (struct tenon_generation_record_calls_item){
            .id = tenon_whole_text(call->id),
            .name = tenon_whole_text(call->name),
            .arguments = call->arguments,
            .has_arguments = call->arguments.data && !needs_hex,
            .arguments_hex = tenon_whole_text(needs_hex ? in_hex(stored, call->arguments, error) : NULL),
            .has_arguments_hex = needs_hex};
        if (needs_hex && !items[i].arguments_hex.data)
            return false;
    }
    record->calls = (struct tenon_generation_record_calls){items, envelope->call_count};
    record->has_calls = true;
    return items != NULL;
}

static bool record_envelope(struct tenon_stored_generation *stored, struct tenon_error *error)
{
    const struct tenon_envelope *envelope = &stored->generation.envelope;
    struct tenon_string capabilities[CAPABILITY_BITS];
    struct tenon_generation_record record = {.schema_version = TENON_RECORD_VERSION,
                                             .payload = envelope->payload,
                                             .has_payload = true,
                                             .payload_is_null = !envelope->payload.data};

    TENON_SET_TEXT(record, contract_sha256, envelope->contract_sha256);
    TENON_SET_TEXT(record, route,
                   (unsigned)envelope->route < TENON_ROUTE_COUNT ? tenon_route_name(envelope->route)
                                                                 : "unknown");
    TENON_SET_TEXT(record, model_release, envelope->model_release);
    TENON_SET_TEXT(record, provider_request_id, envelope->provider_request_id);
    TENON_SET_TEXT(record, decoding_mode, tenon_decoding_mode_name(envelope->decoding_mode));
    TENON_SET_TEXT(record, decoder_schema_sha256, envelope->decoder_schema_sha256);
    TENON_SET_TEXT(record, finish_reason, tenon_finish_reason_name(envelope->finish_reason));
    TENON_SET_TEXT(record, refusal, envelope->refusal);
    record_optional_parts(envelope, &record);
    record_capabilities(envelope->capabilities, capabilities, &record);
    if (envelope->call_count > 0 && !record_calls(stored, &record, error))
        return false;
    return tenon_write_generation(stored, &record, error) ||
           (!is_text(envelope->payload) && record_payload_in_hex(stored, &record, error));
}

struct tenon_generation *tenon_generation_new(const struct tenon_envelope *envelope,
                                              struct tenon_error *error)
{
    struct tenon_stored_generation *stored = tenon_begin_generation(error);

    if (!stored)
        return NULL;
    stored->generation.envelope = *envelope;
    return tenon_end_generation(
        stored, own_texts(stored, error) && own_calls(stored, error) && record_envelope(stored, error),
        error);
}

struct tenon_generation *tenon_generation_of_call(const struct tenon_generation *response, size_t index,
                                                  const struct tenon_offer *offer, struct tenon_error *error)
{
    const struct tenon_envelope *whole = &response->envelope;
    bool ended_well =
        whole->finish_reason == TENON_FINISH_STOP || whole->finish_reason == TENON_FINISH_NO_OUTPUT;

    if (index >= whole->call_count || !ended_well) {
        tenon_fail(error, ended_well ? "the response has no such call"
                                     : "the response did not end well, so none of its calls may be used");
        return NULL;
    }

    const struct tenon_tool_call *call = &whole->calls[index];

    return tenon_generation_new(
        &(struct tenon_envelope){
            .contract_sha256 = offer->contract ? offer->contract->record.sha256 : NULL,
            .route = whole->route,
            .model_release = whole->model_release,
            .provider_request_id = whole->provider_request_id,
            .decoding_mode = offer->is_strict ? TENON_DECODING_STRICT_SCHEMA : TENON_DECODING_UNCONSTRAINED,
            .decoder_schema_sha256 = offer->schema_sha256,
            .finish_reason = TENON_FINISH_STOP,
            .payload = call->arguments,
            .capabilities = whole->capabilities,
            .call = {response->record.sha256, call->id, call->name},
        },
        error);
}
