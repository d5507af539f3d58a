/*
 * Follows an answer as it arrives. NAME_stream_start and the like forward to these, and are inline, so a
 * program that does not stream links none of it. Programs get this through tenon.h.
 */
#ifndef TENON_STREAM_H
#define TENON_STREAM_H

#include "tenon/parser.h"

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_stream_state;

/* Hears of members and items as they close. */
struct tenon_listener {
    const char *at; /* a JSON Pointer in which the step "*" stands for any; NULL for everywhere */

    /*
     * The piece is a whole output that holds the one value at that path, and lives for this call. A list on
     * the way has only the item that leads there. It has passed no rule or hook.
     */
    void (*hear)(const struct tenon_listener *listener, const char *path, const void *piece);
    void *context;
    void (*typed)(void); /* what NAME_stream_listen was given, for its hear to call */
};

/* It owns nothing, so there is nothing to free. All of it is the runtime's own. */
struct tenon_stream {
    const struct tenon_definition *definition;
    struct tenon_parser *parser;
    struct tenon_stream_state *state;
    struct tenon_listener listener;
    size_t used; /* of the parser's memory, at the start */
    bool has_ended;
};

/* Takes all the parser's free memory, until tenon_stream_finish or tenon_parser_reset. */
void tenon_stream_start(const struct tenon_definition *definition, struct tenon_stream *stream,
                        struct tenon_parser *parser);

/* Forgets what was fed, ends the life of all that the stream has given, and keeps the listener. */
void tenon_stream_restart(struct tenon_stream *stream);

/* For what is fed from now on. The listener must not call the stream. */
void tenon_stream_listen(struct tenon_stream *stream, struct tenon_listener listener);

/* Copies the bytes. False once no continuation could be accepted: tenon_stream_finish then says why. */
bool tenon_stream_feed(struct tenon_stream *stream, const char *bytes, size_t size);

/*
 * Fills the output with what has arrived, which has passed no rule or hook and lives until the next peek.
 * False, with the output zeroed, while there is nothing to show, once the stream has stopped, or if memory is
 * short.
 */
bool tenon_stream_peek(struct tenon_stream *stream, void *so_far);

/* Whether the value at this JSON Pointer is as it will stay, so that a peek now shows all of it. */
bool tenon_stream_is_finished(const struct tenon_stream *stream, const char *path);

/* The bytes that were taken: after a stop, up to the one that caused it. They may be no UTF-8. */
const char *tenon_stream_text(const struct tenon_stream *stream, size_t *size);

/* As tenon_parse on all that was fed. After a stop, TENON_REJECTED with the violation that caused it. */
TENON_NODISCARD enum tenon_status tenon_stream_finish(struct tenon_stream *stream, void *out);

/* This much memory is enough to feed, peek at and finish any answer of that size. */
size_t tenon_stream_memory_bound(const struct tenon_definition *definition, size_t size);

#ifdef __cplusplus
}
#endif

#endif
