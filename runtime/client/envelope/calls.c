/* Collects calls from the pieces that a family finds. */
#include <stdlib.h>

#include "envelope/notes.h"

/* A finish reason vouches only for what came before it. */
static void await_reason(struct tenon_decoder *decoder)
{
    if (decoder->finish == TENON_FINISH_STOP || decoder->finish == TENON_FINISH_NO_OUTPUT)
        decoder->finish = 0;
}

struct tenon_found_call *tenon_begin_call(struct tenon_decoder *decoder, uint64_t key)
{
    tenon_note_tool_use(decoder);
    if (decoder->call_count == TENON_MAX_CALLS)
        tenon_note_error(decoder, "response_too_large", "the response holds more than 1,024 calls");
    if (!tenon_is_still_open(decoder))
        return NULL;

    struct tenon_found_call *calls = realloc(decoder->calls, (decoder->call_count + 1) * sizeof *calls);

    if (!calls) {
        decoder->lacks_memory = true;
        return NULL;
    }
    await_reason(decoder);
    decoder->calls = calls;
    calls[decoder->call_count] = (struct tenon_found_call){.key = key};
    return &calls[decoder->call_count++];
}

struct tenon_found_call *tenon_find_call(struct tenon_decoder *decoder, uint64_t key,
                                         const struct tenon_span *id)
{
    bool has_id = id && !tenon_span_is(id, "");

    for (size_t i = decoder->call_count; i-- > 0;) {
        struct tenon_found_call *call = &decoder->calls[i];

        if (call->key == key &&
            (!has_id || call->id.size == 0 || tenon_span_equals(id, call->id.data, call->id.size)))
            return call;
    }
    return NULL;
}

void tenon_name_call(struct tenon_found_call *call, const struct tenon_span *id,
                     const struct tenon_span *name)
{
    if (call && call->id.size == 0)
        tenon_span_decode(id, &call->id);
    if (call && call->name.size == 0)
        tenon_span_decode(name, &call->name);
}

static void drop_arguments(struct tenon_found_call *call)
{
    call->arguments.size = 0;
    call->serial++;
}

void tenon_note_arguments(struct tenon_found_call *call, const struct tenon_span *value)
{
    if (!call)
        return;
    call->is_decoded = true;
    drop_arguments(call);
    tenon_bytes_append(&call->arguments, value ? value->text : "{}", value ? value->size : 2);
}

void tenon_note_arguments_piece(struct tenon_decoder *decoder, struct tenon_found_call *call,
                                const struct tenon_span *string)
{
    if (!call || !string || string->size == 2 || !tenon_is_still_open(decoder))
        return;
    if (call->is_decoded)
        drop_arguments(call);
    call->is_decoded = false;
    tenon_bytes_append(&call->arguments, string->text + 1, string->size - 2);
    await_reason(decoder);
}

static bool is_same(const struct tenon_bytes *a, const struct tenon_bytes *b)
{
    return a->size == b->size && memcmp(tenon_bytes_text(a), tenon_bytes_text(b), a->size) == 0;
}

/* A conversation's requests only grow, so their size keeps the ids of its turns apart. */
static void settle_id(struct tenon_decoder *decoder, size_t index)
{
    struct tenon_bytes *id = &decoder->calls[index].id;

    for (size_t i = 0; i < index; i++)
        if (is_same(id, &decoder->calls[i].id))
            id->size = 0;
    if (id->size == 0)
        tenon_bytes_printf(id, TENON_MADE_UP_ID "%zu_%zu", decoder->request_size, index + 1);
}

bool tenon_is_answer(const struct tenon_sent *sent, const struct tenon_found_call *call)
{
    return sent->forces_tool && (sent->tool.size == 0 || is_same(&sent->tool, &call->name));
}

static bool has_failed(const struct tenon_found_call *call)
{
    return call->id.failed || call->name.failed || call->arguments.failed || call->extra.failed;
}

struct tenon_found_call *tenon_settle_calls(struct tenon_decoder *decoder)
{
    struct tenon_found_call *answer = NULL;

    for (size_t i = 0; i < decoder->call_count; i++) {
        struct tenon_found_call *call = &decoder->calls[i];

        if (!call->is_decoded)
            tenon_bytes_unescape(&call->arguments, 0);
        call->is_decoded = true;
        settle_id(decoder, i);
        if (tenon_is_answer(&decoder->sent, call) && answer)
            tenon_note_malformed(decoder, "the response has more than one call that could be the answer");
        if (tenon_is_answer(&decoder->sent, call))
            answer = call;
        else if (strspn(tenon_bytes_text(&call->arguments), " \t\r\n") == call->arguments.size)
            tenon_note_arguments(call, NULL);
        decoder->lacks_memory = decoder->lacks_memory || has_failed(call);
    }
    return answer;
}

void tenon_drop_calls(struct tenon_decoder *decoder)
{
    for (size_t i = 0; i < decoder->call_count; i++) {
        tenon_bytes_free(&decoder->calls[i].id);
        tenon_bytes_free(&decoder->calls[i].name);
        tenon_bytes_free(&decoder->calls[i].arguments);
        tenon_bytes_free(&decoder->calls[i].extra);
    }
    free(decoder->calls);
    decoder->calls = NULL;
    decoder->call_count = 0;
}
