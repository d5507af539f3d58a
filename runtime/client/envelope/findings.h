/* What a decoder has found in a response so far. Each part of the decoder reads and adds to it. */
#ifndef TENON_CLIENT_FINDINGS_H
#define TENON_CLIENT_FINDINGS_H

#include <jansson.h>

#include "sent.h"
#include "view.h"

#define TENON_MAX_COUNTS 3
#define TENON_MAX_CALLS 1024 /* in one response */

/* Anything shorter may be a phrase that an answer has good reason to hold. */
#define TENON_MIN_ISSUED_KEY_BYTES 24

/* A host without a reasoning parser leaves the model's thoughts in front of its answer, between these. */
#define TENON_REASONING_OPENING "<think>"
#define TENON_REASONING_CLOSING "</think>"

enum tenon_framing {
    TENON_FRAMING_WHOLE,
    TENON_FRAMING_EVENTS, /* server-sent events */
    TENON_FRAMING_LINES,
    TENON_FRAMING_BINARY /* Amazon's event stream */
};

/* What the response says about trying again. */
struct tenon_retry_advice {
    enum {
        TENON_ADVICE_NONE,
        TENON_ADVICE_RETRY,
        TENON_ADVICE_GIVE_UP
    } verdict;
    bool error_passes, is_throttled; /* by what the body says of it */
    uint64_t delay_ms;               /* 0 if it names none */
    bool delay_is_precise;
};

/* A call while it arrives. */
struct tenon_found_call {
    uint64_t key; /* by which a stream's later pieces name it */
    struct tenon_bytes id, name, arguments;
    bool is_decoded;          /* else the arguments are the inside of a string */
    struct tenon_bytes extra; /* what a chat host wants back with it */
    size_t serial;            /* changes when the arguments are replaced */
};

/* Looks at the decoder after each event of a stream. */
struct tenon_onlooker {
    void (*look)(struct tenon_decoder *decoder, void *context);
    void *context;
};

struct tenon_decoder {
    const struct tenon_family *family;
    struct tenon_sent sent;
    struct tenon_envelope envelope;
    char contract_sha256[TENON_SHA256_TEXT_SIZE];
    bool keeps_turn;     /* set before the body, for tenon_decoder_turn */
    const char *secrets; /* strings up to an empty one, kept out of all that is recorded */
    struct tenon_onlooker onlooker;
    size_t request_size, received, max_bytes;
    struct tenon_view view;

    /* The framing's. */
    struct tenon_bytes pending, data;
    enum tenon_framing framing;
    enum {
        TENON_EVENT_ANSWER,
        TENON_EVENT_ERROR,
        TENON_EVENT_OTHER
    } event;
    bool after_return, is_batch_line;
    size_t event_count;
    uint32_t crc_table[256];

    /* The answer so far. Text stays escaped until the end, since a piece may end between two surrogates. */
    struct tenon_bytes text, refusal;
    uint64_t input_counts[TENON_MAX_COUNTS], output_counts[TENON_MAX_COUNTS];
    enum tenon_finish_reason finish;   /* 0 until a reason is given */
    size_t text_serial;                /* changes when the text is dropped */
    struct tenon_bytes stopped_answer; /* decoded; it stands for the answer after tenon_decoder_stop */
    bool started, ended;

    /* The calls so far, and then those of the envelope. */
    struct tenon_found_call *calls;
    size_t call_count;
    struct tenon_tool_call *listed_calls;
    const char *answer_call_id; /* of the forced tool's call, once concluded; else NULL */

    /* The turn so far: what came whole, and what a stream builds up. */
    struct tenon_bytes turn;
    struct tenon_turn_block *blocks;
    size_t block_count;

    /* Of Responses. */
    json_t *items; /* the set of items that have been read, and of the ids of those that were streamed */
    struct tenon_bytes item;
    size_t begun_call_count;
    bool message_is_open, has_unfinished_call, is_in_commentary;
    struct tenon_decoder *deltas; /* collects their text and calls, for the onlooker alone */

    /* As the provider said them. */
    struct tenon_bytes id, model, header_id, server, reason, message, batch_id;
    enum tenon_finish_reason error; /* 0 until there is one; the first is final */
    bool lacks_memory;              /* for something other than the bytes above */
    struct tenon_retry_advice advice;
};

/* A status of 0 is none at all. */
static inline bool tenon_decoder_has_error_status(const struct tenon_decoder *decoder)
{
    unsigned status = decoder->envelope.provider_status.http_status;

    return status != 0 && status / 100 != 2;
}

/* Whether the provider says that it has too many requests for now. */
static inline bool tenon_decoder_is_throttled(const struct tenon_decoder *decoder)
{
    return decoder->advice.verdict != TENON_ADVICE_GIVE_UP &&
           (decoder->advice.is_throttled || decoder->envelope.provider_status.http_status == 429);
}

/*
 * After tenon_decoder_conclude: the assistant's turn as it came, as JSON values joined by commas, to append
 * to the next request's list of turns. Responses has one for each item, and the others one message. A chat
 * call has its made-up id there, while Google's and Ollama's stay without. Empty unless the response ended
 * well.
 */
struct tenon_string tenon_decoder_turn(const struct tenon_decoder *decoder);

/* The response cannot be trusted. The reason is a word of tenon's own. */
void tenon_note_error(struct tenon_decoder *decoder, const char *reason, const char *message);

bool tenon_status_may_pass(uint64_t http_status);

#endif
