/*
 * A stream lies in the parser's free memory: its state, the text, the last peek, what is spare, and the
 * guide's levels. A peek leaves the text a third of what was spare to grow into.
 */
#include "guide/consult.h"
#include "guide/explain.h"
#include "guide/level.h"
#include "guide/plain.h"
#include "guide/progress.h"
#include "guide/show.h"
#include "guide/stride.h"

/* So that offsets fit their 32 bits. No definition allows more. */
#define LONGEST_TEXT (UINT32_C(1) << 30)

struct tenon_stream_state {
    uint32_t size; /* of the text; the guide may be a token behind */
    uint32_t room; /* for the text, without its padding; 0 once the guide has stopped */
    struct tenon_lookahead ahead;
    struct tenon_guide guide;
    struct tenon_course course;
    unsigned char *peeked; /* where the last peek starts, or NULL */
};

static uint32_t size_limit(const struct tenon_definition *definition, const struct tenon_parser *parser)
{
    size_t limit = definition->max_output_bytes;

    if (parser->max_output_bytes && parser->max_output_bytes < limit)
        limit = parser->max_output_bytes;
    return limit < LONGEST_TEXT ? (uint32_t)limit : LONGEST_TEXT;
}

static bool is_following(const struct tenon_stream *stream)
{
    return stream->state && !stream->has_ended && stream->state->guide.mode != TENON_STOPPED;
}

static unsigned char *end_of_room(const struct tenon_stream_state *state, size_t room)
{
    return (unsigned char *)state->course.text + tenon_aligned(room + TENON_GUIDE_PADDING);
}

static struct tenon_memory memory_after(const struct tenon_parser *parser, size_t used)
{
    struct tenon_memory memory = {parser->memory, parser->memory};

    used += (0 - ((uintptr_t)parser->memory + used)) % TENON_ALIGNMENT;
    if (used < parser->capacity) {
        memory.low += used;
        memory.high = memory.low + (parser->capacity - used) / TENON_ALIGNMENT * TENON_ALIGNMENT;
    }
    return memory;
}

void tenon_stream_restart(struct tenon_stream *stream)
{
    struct tenon_parser *parser = stream->parser;
    struct tenon_stream_state *state;
    struct tenon_memory memory;

    stream->state = NULL;
    stream->has_ended = false;
    if (!parser)
        return;
    tenon_parser_reset(parser);
    memory = memory_after(parser, stream->used);
    parser->used = parser->capacity;
    if (tenon_rules_misuse(stream->definition, parser) ||
        !(state = (struct tenon_stream_state *)tenon_keep(&memory, sizeof *state + TENON_GUIDE_PADDING)))
        return;
    memset(state, 0, sizeof *state + TENON_GUIDE_PADDING);
    state->course.definition = stream->definition;
    state->course.parser = parser;
    state->course.text = (char *)(state + 1);
    state->course.floor = memory.low;
    state->ahead.plain_end = state->course.text;
    if (tenon_guide_start(&state->guide, &state->course, memory.high))
        stream->state = state;
}

void tenon_stream_start(const struct tenon_definition *definition, struct tenon_stream *stream,
                        struct tenon_parser *parser)
{
    memset(stream, 0, sizeof *stream);
    stream->definition = definition;
    stream->parser = parser;
    stream->used = parser ? parser->used : 0;
    tenon_stream_restart(stream);
}

/* Brings the guide to the end of the text, from which a stride may have kept it. */
static bool catch_up(struct tenon_stream_state *state)
{
    state->ahead.free_end = 0;
    if (tenon_guide_follow(&state->guide, state->size))
        return true;
    state->room = 0;
    return false;
}

void tenon_stream_listen(struct tenon_stream *stream, struct tenon_listener listener)
{
    if (is_following(stream))
        catch_up(stream->state);
    stream->listener = listener;
}

/* Takes an eighth of what is spare as well. False without memory. */
static bool make_room(struct tenon_stream_state *state, uint32_t size, uint32_t limit)
{
    unsigned char *bound = state->peeked ? state->peeked : tenon_guide_top(&state->guide);
    size_t most = (size_t)(bound - end_of_room(state, 0));
    size_t room = size + (most - size) / 8;

    if (size > most)
        return false;
    state->room = room < limit ? (uint32_t)room : limit;
    if (!state->peeked)
        state->course.floor = end_of_room(state, state->room);
    return true;
}

static bool step_and_announce(struct tenon_stream *stream)
{
    struct tenon_guide *guide = &stream->state->guide;

    while (guide->size < stream->state->size) {
        if (!tenon_guide_step(guide, stream->state->size))
            return false;
        if (guide->mode == TENON_AT_COMMA && guide->level->last.end == guide->size &&
            !tenon_announce(guide, &stream->listener))
            return tenon_halt(guide, TENON_STOP_MEMORY);
    }
    return true;
}

/* Most chunks are a token or two, which a call of memcpy would cost more than the rest. */
TENON_INLINE void append_bytes(char *end, const char *bytes, size_t size)
{
    if (size > 8) {
        memcpy(end, bytes, size);
    } else if (size >= 4) {
        memcpy(end, bytes, 4);
        memcpy(end + size - 4, bytes + size - 4, 4);
    } else {
        for (size_t i = 0; i < size; i++)
            end[i] = bytes[i];
    }
    memset(end + size, 0, TENON_PLAIN_BLOCK + 1);
}

TENON_INLINE bool take_bytes(struct tenon_stream *stream, const char *bytes, uint32_t size)
{
    struct tenon_stream_state *state = stream->state;
    char *start = state->course.text + state->size, *end = start + size;

    append_bytes(start, bytes, size);
    state->size += size;
    if (state->size <= state->ahead.free_end && (state->ahead.plain_end = tenon_plain_end(start, end)) == end)
        return true;
    if (stream->listener.hear ? step_and_announce(stream)
                              : tenon_stride(&state->guide, state->size, &state->ahead))
        return true;
    state->room = 0;
    return false;
}

/* Bytes past the limit on size are not taken, but for the first, which shows the fault. */
TENON_OUT_OF_LINE static bool feed_past_room(struct tenon_stream *stream, const char *bytes, size_t size)
{
    struct tenon_stream_state *state = stream->state;
    uint32_t limit, taken;

    if (!is_following(stream) || !size)
        return is_following(stream);
    limit = size_limit(stream->definition, stream->parser);
    taken = size < limit - state->size ? (uint32_t)size : limit - state->size;
    if (!make_room(state, state->size + taken, limit)) {
        state->room = 0;
        return tenon_halt(&state->guide, TENON_STOP_MEMORY);
    }
    if (!take_bytes(stream, bytes, taken) || taken == size)
        return is_following(stream);
    state->course.text[limit] = bytes[taken];
    state->guide.size = limit + 1;
    state->room = 0;
    return tenon_halt(&state->guide, TENON_STOP_TEXT);
}

bool tenon_stream_feed(struct tenon_stream *stream, const char *bytes, size_t size)
{
    const struct tenon_stream_state *state = stream->state;

    if (!TENON_LIKELY(state && state->room && size - 1 < state->room - state->size))
        return feed_past_room(stream, bytes, size);
    return take_bytes(stream, bytes, (uint32_t)size);
}

static bool peek_at(struct tenon_stream_state *state, void *so_far)
{
    struct tenon_memory memory = {end_of_room(state, state->room), tenon_guide_top(&state->guide)};
    size_t growth = (size_t)(memory.high - memory.low) / 3;
    size_t most = size_limit(state->course.definition, state->course.parser) - state->room;
    const struct tenon_open_value *document;
    unsigned char *peeked;

    state->peeked = NULL;
    state->course.floor = memory.low;
    tenon_keep(&memory, growth < most ? growth : most);
    peeked = memory.low;
    if (!(document = tenon_trace(&state->guide, &memory)) ||
        tenon_show(&state->guide, document, TENON_SHOW_ALL, &memory, so_far) != TENON_SHOWN)
        return false;
    state->peeked = peeked;
    state->course.floor = memory.low;
    return true;
}

bool tenon_stream_peek(struct tenon_stream *stream, void *so_far)
{
    if (is_following(stream) && catch_up(stream->state) && peek_at(stream->state, so_far))
        return true;
    memset(so_far, 0, stream->definition->size);
    return false;
}

bool tenon_stream_is_finished(const struct tenon_stream *stream, const char *path)
{
    return is_following(stream) && tenon_has_finished(&stream->state->guide, path);
}

const char *tenon_stream_text(const struct tenon_stream *stream, size_t *size)
{
    const struct tenon_stream_state *state = stream->state;

    *size = !state ? 0 : state->guide.mode == TENON_STOPPED ? state->guide.size : state->size;
    return state ? state->course.text : "";
}

static enum tenon_status reject_for_stop(const struct tenon_guide *guide, struct tenon_parser *parser)
{
    struct tenon_judgement judgement = tenon_guide_judgement(guide, parser, tenon_spare_memory(guide));
    size_t used = parser->used;

    tenon_explain_stop(guide, &judgement);
    if (judgement.out_of_memory)
        tenon_parser_reset(parser);
    parser->used = judgement.out_of_memory ? used : (size_t)(judgement.memory.low - parser->memory);
    return judgement.out_of_memory ? TENON_OUT_OF_MEMORY : TENON_REJECTED;
}

/* A parse with no memory finds any misuse, or else says that memory has run out. */
static enum tenon_status judge_stream(const struct tenon_stream *stream, void *out)
{
    struct tenon_stream_state *state = stream->state;
    enum tenon_stop stop = state ? (enum tenon_stop)state->guide.stop : TENON_STOP_MEMORY;
    size_t size = 0;
    const char *text = stop == TENON_STOP_MEMORY ? "" : tenon_stream_text(stream, &size);

    if (state && !state->peeked)
        state->course.floor = end_of_room(state, size);
    if (stop != TENON_STOP_MEMORY)
        stream->parser->used = (size_t)(state->course.floor - stream->parser->memory);
    if (stop <= TENON_STOP_TEXT || !out)
        return tenon_parse(stream->definition, stream->parser, text, size, out);
    memset(out, 0, stream->definition->size);
    return reject_for_stop(&state->guide, stream->parser);
}

enum tenon_status tenon_stream_finish(struct tenon_stream *stream, void *out)
{
    struct tenon_parser *parser = stream->parser;
    enum tenon_status status;

    if (!parser)
        return tenon_parse(stream->definition, NULL, "", 0, out);
    if (stream->has_ended) {
        parser->violation_count = 0;
        parser->misuse = "the stream has been finished already";
        if (out)
            memset(out, 0, stream->definition->size);
        return TENON_MISUSE;
    }
    status = judge_stream(stream, out);
    stream->has_ended = true;
    if (stream->state)
        stream->state->room = 0;
    else
        parser->used = stream->used;
    return status;
}

size_t tenon_stream_memory_bound(const struct tenon_definition *definition, size_t size)
{
    size_t parse = tenon_memory_bound(definition, size);
    size_t fixed = sizeof(struct tenon_stream_state) + TENON_GUIDE_PADDING + definition->size +
                   2 * tenon_guide_memory_bound(definition, size);

    /* The text, a peek, and a parse of any part of the text. The fourth, like the levels' double, is the
     * margin of their division. */
    return parse <= (SIZE_MAX - fixed) / 4 ? 4 * parse + fixed : SIZE_MAX;
}
