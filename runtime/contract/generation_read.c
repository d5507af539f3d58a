/* Opens a stored generation. */
#include <string.h>

#include <openssl/crypto.h>

#include "generation.h"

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
    envelope->vocabulary_sha256 = record->has_vocabulary_sha256 ? record->vocabulary_sha256.data : NULL;
    envelope->reasoning_stripped = record->reasoning_stripped;
    envelope->merge.base_sha256 = record->has_merge ? record->merge.base_sha256.data : NULL;
    envelope->merge.reply = record->has_merge ? record->merge.reply.data : NULL;
    envelope->cached_tokens = (uint64_t)record->usage.cached_tokens;
    envelope->reasoning_tokens = (uint64_t)record->usage.reasoning_tokens;
    for (size_t i = 0; i < record->capabilities.count; i++)
        envelope->capabilities |= tenon_capability_named(record->capabilities.items[i].data);
    if (record->has_call) {
        envelope->call.response_sha256 = record->call.response_sha256.data;
        envelope->call.id = record->call.id.data;
        envelope->call.name = record->call.name.data;
    }
}

static bool read_hex(struct tenon_stored_generation *stored, const char *member, struct tenon_string hex,
                     struct tenon_string *out, struct tenon_error *error)
{
    size_t size = hex.size / 2;
    unsigned char *bytes;

    if (out->data)
        return tenon_fail(error, "not a generation: it has both %s and %s_hex", member, member);
    bytes = tenon_allocate(&stored->blocks, size + 1, 1, error);
    if (!bytes)
        return false;
    bytes[size] = '\0';
    *out = (struct tenon_string){(const char *)bytes, size};
    return OPENSSL_hexstr2buf_ex(bytes, size, NULL, hex.data, '\0') ||
           tenon_fail(error, "not a generation: %s_hex is not hex", member);
}

static bool read_calls(struct tenon_stored_generation *stored, struct tenon_generation_record_calls list,
                       struct tenon_error *error)
{
    struct tenon_tool_call *calls = tenon_allocate(&stored->blocks, list.count, sizeof *calls, error);

    for (size_t i = 0; calls && i < list.count; i++) {
        const struct tenon_generation_record_calls_item *item = &list.items[i];

        calls[i] = (struct tenon_tool_call){
            item->id.data,
            item->name.data,
            {item->has_arguments ? item->arguments.data : NULL, item->arguments.size}};
        if (TENON_HOLDS(*item, arguments_hex) &&
            !read_hex(stored, "arguments", item->arguments_hex, &calls[i].arguments, error))
            return false;
    }
    stored->generation.envelope.calls = calls;
    stored->generation.envelope.call_count = list.count;
    return calls != NULL;
}

static bool read_envelope(struct tenon_stored_generation *stored,
                          const struct tenon_generation_record *record, struct tenon_error *error)
{
    struct tenon_envelope *envelope = &stored->generation.envelope;

    *envelope = (struct tenon_envelope){
        .contract_sha256 = TENON_TEXT_OF(*record, contract_sha256),
        .route = tenon_route_named(record->route.data),
        .model_release = TENON_TEXT_OF(*record, model_release),
        .provider_request_id = TENON_TEXT_OF(*record, provider_request_id),
        .decoding_mode = tenon_decoding_mode_named(TENON_TEXT_OF(*record, decoding_mode)),
        .decoder_schema_sha256 = TENON_TEXT_OF(*record, decoder_schema_sha256),
        .finish_reason = tenon_finish_reason_named(TENON_TEXT_OF(*record, finish_reason)),
        .payload = {TENON_TEXT_OF(*record, payload), record->payload.size},
        .refusal = TENON_TEXT_OF(*record, refusal),
    };
    if (TENON_HOLDS(*record, route) && envelope->route == TENON_ROUTE_NONE)
        envelope->route = TENON_ROUTE_COUNT;
    read_optional_parts(record, envelope);
    return (!TENON_HOLDS(*record, payload_hex) ||
            read_hex(stored, "payload", record->payload_hex, &envelope->payload, error)) &&
           (record->calls.count == 0 || read_calls(stored, record->calls, error));
}

/*
 * Another program may record a payload's NUL as \u0000, which no generated parser takes. So a text with one
 * is read with a mark, U+0002, in its place. A digit follows each mark, and says what stood there: 0 or 2.
 */
#define MARK '\2'
#define ESCAPE_SIZE 6

/* The next \u0000, or with marks the next of that and \u0002, in a JSON text. NULL if there is none. */
static const char *find_escape(const char *text, const char *end, bool with_marks)
{
    for (; end - text >= ESCAPE_SIZE && (text = memchr(text, '\\', (size_t)(end - text - 5))); text += 2)
        if (memcmp(text, "\\u000", 5) == 0 && (text[5] == '0' || (with_marks && text[5] == '2')))
            return text;
    return NULL;
}

static bool put_marks(struct tenon_stored_generation *stored, struct tenon_string *json,
                      struct tenon_error *error)
{
    char *copy = tenon_allocate(&stored->blocks, json->size + json->size / ESCAPE_SIZE, 1, error),
         *out = copy;
    const char *at = json->data, *end = at + json->size;

    if (!copy)
        return false;
    for (const char *escape; (escape = find_escape(at, end, true)); at = escape + ESCAPE_SIZE) {
        memcpy(out, at, (size_t)(escape + 5 - at));
        out += escape + 5 - at;
        *out++ = '2';
        *out++ = escape[5];
    }
    memcpy(out, at, (size_t)(end - at));
    *json = (struct tenon_string){copy, (size_t)(out - copy) + (size_t)(end - at)};
    return true;
}

/* This and the next edit text in a block of ours: only the generation's structs call it const. */
static void unmark_json(struct tenon_string *json)
{
    const char *at = json->data, *end = at + json->size;
    char *out = (char *)at;

    for (const char *escape; (escape = find_escape(at, end, true)); at = escape + ESCAPE_SIZE + 1) {
        memmove(out, at, (size_t)(escape + 5 - at));
        out += escape + 5 - at;
        *out++ = escape[ESCAPE_SIZE];
    }
    memmove(out, at, (size_t)(end - at) + 1);
    json->size -= (size_t)(at - out);
}

/* Returns the new size. */
static size_t unmark_text(struct tenon_string text, char nul)
{
    char *out = (char *)text.data;

    if (!out)
        return 0;
    for (size_t i = 0; i < text.size; i++, out++) {
        *out = text.data[i];
        if (*out == MARK && text.data[++i] == '0')
            *out = nul;
    }
    *out = '\0';
    return (size_t)(out - text.data);
}

/* Only bytes that carry their size can hold a NUL, so any other text keeps the mark for it. */
static void unmark_envelope(struct tenon_envelope *envelope, const struct tenon_generation_record *record)
{
    struct tenon_texts texts = tenon_texts_of(envelope);

    for (size_t i = 0; i < TENON_TEXT_COUNT; i++)
        unmark_text(tenon_whole_text(*texts.at[i]), MARK);
    if (TENON_HOLDS(*record, payload))
        envelope->payload.size = unmark_text(envelope->payload, '\0');
    for (size_t i = 0; i < envelope->call_count; i++) {
        struct tenon_tool_call *call = (struct tenon_tool_call *)&envelope->calls[i];

        unmark_text(tenon_whole_text(call->id), MARK);
        unmark_text(tenon_whole_text(call->name), MARK);
        if (record->calls.items[i].has_arguments)
            call->arguments.size = unmark_text(call->arguments, '\0');
    }
}

static bool open_generation(struct tenon_stored_generation *stored, struct tenon_string json,
                            struct tenon_error *error)
{
    bool has_nul = json.size > 0 && find_escape(json.data, json.data + json.size, false);
    struct tenon_generation_record record;

    if ((has_nul && !put_marks(stored, &json, error)) ||
        !tenon_record_parse(&stored->blocks, &tenon_generation_record_definition, "not a generation", json,
                            &record, error) ||
        !read_envelope(stored, &record, error) || !tenon_write_generation(stored, &record, error))
        return false;
    if (has_nul) {
        unmark_json(&stored->generation.record.json);
        unmark_envelope(&stored->generation.envelope, &record);
    }
    return true;
}

struct tenon_generation *tenon_generation_read(const char *json, size_t size, struct tenon_error *error)
{
    struct tenon_stored_generation *stored = tenon_begin_generation(error);

    return stored ? tenon_end_generation(
                        stored, open_generation(stored, (struct tenon_string){json, size}, error), error)
                  : NULL;
}
