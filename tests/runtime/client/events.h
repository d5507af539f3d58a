/* A model's side of a stream, an event at a time, on any route. Texts are as they are, and not spelled. */
#ifndef TESTS_CLIENT_EVENTS_H
#define TESTS_CLIENT_EVENTS_H

#include "runtime/client/script.h"

struct events {
    struct arena *arena;
    enum tenon_route route;
    LIST(const char *) list;
    size_t blocks;
    bool has_call;
};

struct events begin_events(struct arena *arena, enum tenon_route route);

/* In pieces of that many bytes, which must not cut a character. Google and Ollama give a call whole. */
void add_text_events(struct events *events, const char *text, size_t piece_size);
void add_call_events(struct events *events, const char *name, const char *arguments, size_t piece_size);

/* As text, or as the call of the ticket's tool where the route forces one. */
void add_answer_events(struct events *events, const char *answer, size_t piece_size);

/* Spelled as in samples.h. */
void add_event(struct events *events, const char *event);

/* The finish reason and the end mark. */
void end_events(struct events *events);

const char *body_of(const struct events *events);

/* All of a stream with this answer. */
const char *answer_stream(struct arena *arena, enum tenon_route route, const char *answer, size_t piece_size);

#endif
