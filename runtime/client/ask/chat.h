/*
 * A conversation as a state machine. An ask runs from a question to its verdict, and takes any number of
 * responses: those with calls, an answer, and its repairs.
 *
 *     IDLE -> SENT -> RECEIVED -> IDLE          a verdict
 *             SENT -> PAUSING -> SENT           a retry
 *                     RECEIVED -> SENT          a repair
 *                     RECEIVED -> CALLING -> SENT
 */
#ifndef TENON_CLIENT_CHAT_H
#define TENON_CLIENT_CHAT_H

#include "ask/services.h"
#include "live/live.h"
#include "repair/repair.h"
#include "target/target.h"

#define TENON_WARM_PAIRINGS 32

/* The first request of each pays for the connection, and for the provider's work on a new schema. */
struct tenon_pairing {
    const struct tenon_protocol *protocol;
    enum tenon_route route;
    char model[TENON_MAX_IDENTITY_BYTES + 1];
};

struct tenon_client_state {
    struct tenon_http http;
    struct tenon_contracts contracts;
    struct tenon_log *log;
    struct tenon_pairing warm[TENON_WARM_PAIRINGS]; /* the latest that have had a response */
    size_t warm_count;
    struct tenon_chat *last_asked; /* NAME_ask's, which holds its results */
};

enum tenon_phase {
    TENON_PHASE_IDLE,
    TENON_PHASE_SENT,
    TENON_PHASE_PAUSING,
    TENON_PHASE_RECEIVED,
    TENON_PHASE_CALLING
};

/* One request, which is sent again while that may help. */
struct tenon_dispatch {
    struct tenon_request *request;
    const struct tenon_contract *contract;
    struct tenon_post post;
    const struct tenon_envelope
        *envelope; /* in the post's decoder, once it is received; NULL for lack of memory */
    uint64_t started_ns, heard_ns, resume_ns;
    bool is_warm; /* when it was posted */
};

/* A call that has been judged. */
struct tenon_judged_call {
    struct tenon_judged_call *next;
    struct tenon_attempt attempt;
    const struct tenon_tool *tool;
    struct tenon_conversation_call *call; /* in the transcript */
    struct tenon_judged_call *next_valid; /* of the same response, while it has not been taken */
};

struct tenon_ask {
    struct tenon_question question;
    struct tenon_target target; /* borrowed, in a series */
    struct tenon_watch watch;
    struct tenon_log *log; /* NULL without one */
    char id[TENON_ASK_ID_SIZE];
    struct tenon_dispatch dispatch;
    struct tenon_repair repair;
    struct tenon_live live;
    size_t failed_turns, tool_bytes;
};

/* What chats share that differ only in their one prompt. It outlives them. */
struct tenon_series {
    struct tenon_mould mould;
    struct tenon_target target;
};

struct tenon_chat {
    struct tenon_client *client;
    enum tenon_route route;
    const char *model;
    struct tenon_transcript transcript;
    struct tenon_offering offering;
    struct tenon_error spoiled; /* the first error of what builds the conversation */
    bool is_single;             /* it ends with its first answer, so no turn of the assistant's is kept */
    const struct tenon_series *series; /* may be NULL */
    struct tenon_annotator annotator;

    enum tenon_phase phase;
    struct tenon_ask ask; /* unless it is idle */

    /* What the last ask leaves. */
    struct tenon_report report;
    struct tenon_bytes notice;
    struct tenon_judged_call *judged, **judged_end;
    struct tenon_judged_call *valid; /* those that wait to be taken */
};

static inline enum tenon_status tenon_status_of_error(const struct tenon_error *error)
{
    return error->code == TENON_ERROR_MEMORY ? TENON_OUT_OF_MEMORY : TENON_MISUSE;
}

/* Text is no answer unless it was held to the answer's format, nor in place of a call that is required. */
static inline bool tenon_may_answer(const struct tenon_chat *chat)
{
    return !tenon_request_awaits_calls(chat->ask.dispatch.request) &&
           chat->offering.choice != TENON_CHOICE_REQUIRED;
}

/* ledger.c: what an ask holds and what it leaves. */

/* The conversation as it stands, without a repair. False if it cannot be sent. */
bool tenon_pose_question(const struct tenon_chat *chat, const struct tenon_protocol *protocol,
                         struct tenon_question *question, struct tenon_error *error);

/* Adds a zeroed attempt to the report. NULL for lack of memory. */
struct tenon_attempt *tenon_add_attempt(struct tenon_chat *chat);

/* The tool is NULL for a response, and the stop unless the ask ends with it. */
void tenon_log_attempt(struct tenon_chat *chat, const struct tenon_attempt *attempt, const char *tool,
                       const char *stop);

/* Frees what only an ask that is under way needs, and leaves the chat idle. */
void tenon_release_ask(struct tenon_chat *chat);

void tenon_clear_report(struct tenon_chat *chat);

/* viewing.c */

/* Follows the response for the client's viewer, and to stop it early. */
void tenon_view_response(struct tenon_chat *chat, struct tenon_decoder *decoder);

/* Of the answer, if it was accepted, and of the calls that wait to be taken. */
void tenon_confirm_answer(struct tenon_chat *chat, const struct tenon_receipt *receipt);
void tenon_confirm_calls(struct tenon_chat *chat);

/* dispatch.c */

/* Makes the post for the dispatch's request, with a new decoder. */
bool tenon_open_post(struct tenon_chat *chat);

/* What is left of the pause before a retry; 0 once it is over. */
uint64_t tenon_pause_ms_left(const struct tenon_dispatch *dispatch);

/* calls.c */

/* Judges each call of the response, which is the transcript's last turn, that has no result yet. */
bool tenon_judge_calls(struct tenon_chat *chat, const struct tenon_generation *response);

/* The same for the calls of a conversation that was opened, which are in a log already. */
bool tenon_judge_saved_calls(struct tenon_chat *chat);

/* response.c: what follows from the response that has been received. */

enum tenon_sequel {
    TENON_SEQUEL_SEND,
    TENON_SEQUEL_CALLS,
    TENON_SEQUEL_VERDICT, /* the last attempt's, with the report's repair_stop */
    TENON_SEQUEL_ERROR    /* the report's */
};

enum tenon_sequel tenon_weigh_response(struct tenon_chat *chat);

#endif
