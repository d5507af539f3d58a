#include "live/preview.h"

#include <stdlib.h>
#include <string.h>

#include "record.h"

enum {
    LEAST_ROOM = 1024,
    /* A peek costs a parse of all that has come, so it waits for that to grow by one part in so many. */
    PEEK_PARTS = 256
};

void tenon_begin_preview(struct tenon_preview *preview, const struct tenon_subject *subject,
                         const struct tenon_viewer *viewer)
{
    const struct tenon_protocol *protocol = subject->protocol;

    *preview = (struct tenon_preview){.viewer = *viewer,
                                      .partial = {.chat = subject->chat,
                                                  .definition = protocol->definition,
                                                  .tool = subject->tool,
                                                  .call = subject->call}};
    tenon_parser_init(&preview->parser, NULL, 0);
    preview->definition =
        tenon_prepare_to_judge(&preview->parser, protocol, subject->contract, subject->route);
}

static void relay_piece(const struct tenon_listener *listener, const char *path, const void *piece)
{
    struct tenon_preview *preview = listener->context;
    struct tenon_partial partial = preview->partial;

    partial.value = piece;
    partial.path = path;
    preview->is_visible = true;
    preview->viewer.hear(&partial, preview->viewer.context);
}

/* Starts again in more memory, and catches up before it listens, so that nothing is heard twice. */
static bool make_room(struct tenon_preview *preview, struct tenon_string payload)
{
    size_t room = 2 * payload.size + LEAST_ROOM, value_size = preview->definition.size;
    size_t capacity = tenon_stream_memory_bound(&preview->definition, room);
    unsigned char *memory = capacity < SIZE_MAX - value_size ? malloc(value_size + capacity) : NULL;

    if (!memory)
        return false;
    free(preview->memory);
    preview->memory = memory;
    preview->room = room;
    preview->parser.memory = memory + value_size;
    preview->parser.capacity = capacity;
    preview->parser.used = 0;
    tenon_stream_start(&preview->definition, &preview->stream, &preview->parser);

    bool has_caught_up = tenon_stream_feed(&preview->stream, payload.data, preview->fed);

    if (preview->viewer.hear)
        tenon_stream_listen(&preview->stream,
                            (struct tenon_listener){preview->viewer.at, relay_piece, preview, NULL});
    return has_caught_up;
}

void tenon_flush_preview(struct tenon_preview *preview)
{
    struct tenon_partial partial = preview->partial;

    if (!preview->viewer.show || preview->state != TENON_PREVIEW_FOLLOWING || preview->peeked == preview->fed)
        return;
    preview->peeked = preview->fed;
    if (!tenon_stream_peek(&preview->stream, preview->memory))
        return;
    partial.value = preview->memory;
    partial.stream = &preview->stream;
    preview->is_visible = true;
    preview->viewer.show(&partial, preview->viewer.context);
}

void tenon_extend_preview(struct tenon_preview *preview, struct tenon_string payload)
{
    if (preview->state != TENON_PREVIEW_FOLLOWING || payload.size == preview->fed)
        return;
    if (payload.size > preview->room && !make_room(preview, payload))
        preview->state = TENON_PREVIEW_LACKS_MEMORY;
    else if (!tenon_stream_feed(&preview->stream, payload.data + preview->fed, payload.size - preview->fed))
        preview->state = TENON_PREVIEW_AT_VIOLATION;
    preview->fed = payload.size;
    if (preview->state != TENON_PREVIEW_FOLLOWING)
        tenon_withdraw_preview(preview);
    else if (preview->fed - preview->peeked > preview->fed / PEEK_PARTS)
        tenon_flush_preview(preview);
}

bool tenon_preview_leads_to(const struct tenon_preview *preview, struct tenon_string payload)
{
    size_t size;
    const char *text = tenon_stream_text(&preview->stream, &size);

    return preview->state == TENON_PREVIEW_FOLLOWING && size <= payload.size &&
           memcmp(text, payload.data, size) == 0;
}

void tenon_withdraw_preview(struct tenon_preview *preview)
{
    if (preview->is_visible && preview->viewer.withdraw)
        preview->viewer.withdraw(&preview->partial, preview->viewer.context);
    preview->is_visible = false;
}

void tenon_end_preview(struct tenon_preview *preview)
{
    free(preview->memory);
    *preview = (struct tenon_preview){0};
}
