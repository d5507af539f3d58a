#include <string.h>

#include <openssl/crypto.h>

#include "digest.h"
#include "names.h"
#include "record.h"
#include "tenon/gen/scan.h"
#include "tenon/tenon_generation_record.h"

#define LARGEST_EXACT_COUNT ((UINT64_C(1) << 53) - 1)

struct stored_generation {
    struct tenon_generation generation;
    struct tenon_block *blocks;
};

static struct stored_generation *begin_generation(struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct stored_generation *stored = tenon_allocate(&blocks, 1, sizeof *stored, error);

    if (stored)
        *stored = (struct stored_generation){.blocks = blocks};
    return stored;
}

static struct tenon_generation *end_generation(struct stored_generation *stored, bool complete,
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
        tenon_free_blocks(((struct stored_generation *)generation)->blocks);
}

/* Recording */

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

static bool own_texts(struct stored_generation *stored, struct tenon_error *error)
{
    struct tenon_envelope *envelope = &stored->generation.envelope;
    const char **texts[] = {&envelope->contract_sha256,
                            &envelope->model_release,
                            &envelope->provider_request_id,
                            &envelope->decoder_schema_sha256,
                            &envelope->refusal,
                            &envelope->provider_status.reason,
                            &envelope->provider_status.message,
                            &envelope->grammar.compiler,
                            &envelope->grammar.options,
                            &envelope->grammar.tokenizer,
                            &envelope->merge.base_sha256,
                            &envelope->merge.reply,
                            NULL};
    size_t size = envelope->payload.data ? envelope->payload.size + 1 : 0;
    char *room;

    for (size_t i = 0; texts[i]; i++)
        size += *texts[i] ? strlen(*texts[i]) + 1 : 0;
    room = tenon_allocate(&stored->blocks, size, 1, error);
    if (!room)
        return false;
    for (size_t i = 0; texts[i]; i++)
        *texts[i] = copy_text(&room, tenon_valid_text(*texts[i]));
    envelope->payload.data = copy_text(&room, envelope->payload);
    return true;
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

    record->has_reasoning_stripped = record->reasoning_stripped = envelope->reasoning_stripped;
    record->has_merge = envelope->merge.base_sha256 && envelope->merge.reply;
    record->merge.base_sha256 = tenon_whole_text(envelope->merge.base_sha256);
    record->merge.reply = tenon_whole_text(envelope->merge.reply);
}

static bool write_generation(struct stored_generation *stored, const struct tenon_generation_record *record,
                             struct tenon_string *json, struct tenon_error *error)
{
    return tenon_record_write(&stored->blocks, tenon_generation_record_definition.root, record,
                              (record->payload.size + record->merge.reply.size) * 3 / 2 +
                                  record->payload_hex.size + 768,
                              json, error);
}

static bool record_payload_in_hex(struct stored_generation *stored, struct tenon_generation_record *record,
                                  struct tenon_error *error)
{
    struct tenon_string payload = record->payload;
    char *hex = tenon_allocate(&stored->blocks, payload.size + 1, 2, error);

    if (!hex)
        return false;
    tenon_hex((const unsigned char *)payload.data, payload.size, hex);
    TENON_SET_TEXT(*record, payload, NULL);
    TENON_SET_TEXT(*record, payload_hex, hex);
    return write_generation(stored, record, &stored->generation.record.json, error);
}

static bool is_text(struct tenon_string bytes)
{
    return !bytes.data || (!memchr(bytes.data, 0, bytes.size) &&
                           tenon_utf8_valid_size(bytes.data, bytes.size) == bytes.size);
}

static bool record_envelope(struct stored_generation *stored, struct tenon_error *error)
{
    const struct tenon_envelope *envelope = &stored->generation.envelope;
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
    return write_generation(stored, &record, &stored->generation.record.json, error) ||
           (!is_text(envelope->payload) && record_payload_in_hex(stored, &record, error));
}

struct tenon_generation *tenon_generation_new(const struct tenon_envelope *envelope,
                                              struct tenon_error *error)
{
    struct stored_generation *stored = begin_generation(error);

    if (!stored)
        return NULL;
    stored->generation.envelope = *envelope;
    return end_generation(stored, own_texts(stored, error) && record_envelope(stored, error), error);
}

/* Reading */

static void read_optional_parts(const struct tenon_generation_record *record, struct tenon_envelope *envelope)
{
    envelope->has_usage = TENON_HOLDS(*record, usage);
    envelope->input_tokens = (uint64_t)record->usage.input_tokens;
    envelope->output_tokens = (uint64_t)record->usage.output_tokens;
    envelope->provider_status.http_status = (unsigned)record->provider_status.http_status;
    envelope->provider_status.reason = TENON_TEXT_OF(record->provider_status, reason);
    envelope->provider_status.message = TENON_TEXT_OF(record->provider_status, message);
    envelope->grammar.compiler = TENON_TEXT_OF(record->grammar, compiler);
    envelope->grammar.options = TENON_TEXT_OF(record->grammar, options);
    envelope->grammar.tokenizer = TENON_TEXT_OF(record->grammar, tokenizer);
    envelope->reasoning_stripped = record->reasoning_stripped;
    envelope->merge.base_sha256 = record->has_merge ? record->merge.base_sha256.data : NULL;
    envelope->merge.reply = record->has_merge ? record->merge.reply.data : NULL;
}

static bool read_hex_payload(struct stored_generation *stored, struct tenon_string hex,
                             struct tenon_error *error)
{
    struct tenon_string *payload = &stored->generation.envelope.payload;
    size_t size = hex.size / 2;
    unsigned char *bytes;

    if (payload->data)
        return tenon_fail(error, "not a generation: it has both payload and payload_hex");
    bytes = tenon_allocate(&stored->blocks, size + 1, 1, error);
    if (!bytes)
        return false;
    bytes[size] = '\0';
    *payload = (struct tenon_string){(const char *)bytes, size};
    return OPENSSL_hexstr2buf_ex(bytes, size, NULL, hex.data, '\0') ||
           tenon_fail(error, "not a generation: payload_hex is not hex");
}

static bool read_generation(struct stored_generation *stored, struct tenon_string json,
                            struct tenon_error *error)
{
    struct tenon_envelope *envelope = &stored->generation.envelope;
    struct tenon_generation_record record;

    if (!tenon_record_parse(&stored->blocks, &tenon_generation_record_definition, "not a generation", json,
                            &record, error))
        return false;
    *envelope = (struct tenon_envelope){
        .contract_sha256 = TENON_TEXT_OF(record, contract_sha256),
        .route = tenon_route_named(record.route.data),
        .model_release = TENON_TEXT_OF(record, model_release),
        .provider_request_id = TENON_TEXT_OF(record, provider_request_id),
        .decoding_mode = tenon_decoding_mode_named(TENON_TEXT_OF(record, decoding_mode)),
        .decoder_schema_sha256 = TENON_TEXT_OF(record, decoder_schema_sha256),
        .finish_reason = tenon_finish_reason_named(TENON_TEXT_OF(record, finish_reason)),
        .payload = {TENON_TEXT_OF(record, payload), record.payload.size},
        .refusal = TENON_TEXT_OF(record, refusal),
    };
    if (TENON_HOLDS(record, route) && envelope->route == TENON_ROUTE_NONE)
        envelope->route = TENON_ROUTE_COUNT;
    read_optional_parts(&record, envelope);
    return (!TENON_HOLDS(record, payload_hex) || read_hex_payload(stored, record.payload_hex, error)) &&
           write_generation(stored, &record, &stored->generation.record.json, error);
}

/* The last digit of the next \u0000 in a JSON text, or NULL. */
static const char *find_escaped_nul(const char *text, const char *end)
{
    for (; end - text >= 6 && (text = memchr(text, '\\', (size_t)(end - text - 5))); text += 2)
        if (memcmp(text, "\\u0000", 6) == 0)
            return text + 5;
    return NULL;
}

static bool read_with_stand_in(struct stored_generation *stored, struct tenon_string json, char digit,
                               struct tenon_error *error)
{
    char *copy = tenon_allocate(&stored->blocks, json.size, 1, error);
    const char *end = json.data + json.size;

    if (!copy)
        return false;
    memcpy(copy, json.data, json.size);
    for (const char *nul = json.data; (nul = find_escaped_nul(nul, end));)
        copy[nul - json.data] = digit;
    return read_generation(stored, (struct tenon_string){copy, json.size}, error);
}

static void restore_differences(struct tenon_string text, struct tenon_string other, char original)
{
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != other.data[i])
            ((char *)text.data)[i] = original;
}

/*
 * Another program may record a payload's NUL as \u0000, which no generated parser takes. So the text is read
 * with two different stand-ins, and where the results differ there was a NUL.
 */
static bool read_despite_nul(struct stored_generation *stored, struct tenon_string json,
                             struct tenon_error *error)
{
    struct tenon_generation first;

    if (!read_with_stand_in(stored, json, '1', error))
        return false;
    first = stored->generation;
    if (!read_with_stand_in(stored, json, '2', error))
        return false;
    restore_differences(stored->generation.record.json, first.record.json, '0');
    restore_differences(stored->generation.envelope.payload, first.envelope.payload, '\0');
    return true;
}

struct tenon_generation *tenon_generation_read(const char *json, size_t size, struct tenon_error *error)
{
    struct stored_generation *stored = begin_generation(error);
    struct tenon_string text = {json, size};

    if (!stored)
        return NULL;
    return end_generation(stored,
                          size && find_escaped_nul(json, json + size) ? read_despite_nul(stored, text, error)
                                                                      : read_generation(stored, text, error),
                          error);
}
