/* The turns of a conversation, kept as the record that is saved: schemas/conversation.yaml. */
#ifndef TENON_CLIENT_TRANSCRIPT_H
#define TENON_CLIENT_TRANSCRIPT_H

#include "buffer.h"
#include "tenon/tenon_conversation.h"

#define TENON_PDF "application/pdf"
#define TENON_USER TENON_CONVERSATION_TURN_ROLE_USER
#define TENON_ASSISTANT TENON_CONVERSATION_TURN_ROLE_ASSISTANT

/* Zeroed, it is empty. It owns all that the record points at. */
struct tenon_transcript {
    struct tenon_conversation record;
    struct tenon_bytes turns;
    struct tenon_block *blocks;
};

/* False, with an error about the noun, unless the text is NULL or UTF-8. */
bool tenon_check_text(const char *text, const char *noun, struct tenon_error *error);

/* Copies any bytes, with U+FFFD for what JSON cannot carry. */
bool tenon_transcript_keep(struct tenon_transcript *transcript, struct tenon_string text,
                           struct tenon_string *kept, struct tenon_error *error);

/* Passes over empty text. */
bool tenon_transcript_add_text(struct tenon_transcript *transcript, enum tenon_conversation_turn_role role,
                               struct tenon_string text, struct tenon_error *error);

bool tenon_transcript_attach(struct tenon_transcript *transcript, const char *name, struct tenon_string bytes,
                             struct tenon_error *error);

/* The assistant's payload and calls. The original is the turn as it came, or empty. */
bool tenon_transcript_add_response(struct tenon_transcript *transcript, const struct tenon_envelope *response,
                                   struct tenon_string original, struct tenon_error *error);

/* The calls of the last turn, whose results may be filled in. */
struct tenon_conversation_call *tenon_transcript_last_calls(struct tenon_transcript *transcript,
                                                            size_t *count);

/* The first call of the last turn that has no result, or NULL. */
const struct tenon_conversation_call *
tenon_transcript_waiting_call(const struct tenon_transcript *transcript);

/* Where the last turn came from. TENON_ROUTE_NONE if a user or the program wrote it. */
enum tenon_route tenon_transcript_last_route(const struct tenon_transcript *transcript);

/* The caller frees the text with free. */
char *tenon_transcript_save(const struct tenon_transcript *transcript, struct tenon_error *error);

/* The transcript must be empty. */
bool tenon_transcript_open(struct tenon_transcript *transcript, struct tenon_string json,
                           struct tenon_error *error);

void tenon_transcript_free(struct tenon_transcript *transcript);

#endif
