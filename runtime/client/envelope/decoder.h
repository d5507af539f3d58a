/*
 * A response on its way to becoming a generation. The framing cuts a body into JSON documents, the route's
 * family says what each one holds, and the decoder weighs all that was seen.
 */
#ifndef TENON_CLIENT_DECODER_H
#define TENON_CLIENT_DECODER_H

#include <jansson.h>

#include "sent.h"
#include "view.h"

#define TENON_MAX_COUNTS 3

enum tenon_framing {
    TENON_FRAMING_WHOLE,
    TENON_FRAMING_EVENTS, /* server-sent events */
    TENON_FRAMING_LINES,
    TENON_FRAMING_BINARY /* Amazon's event stream */
};

struct tenon_reason {
    const char *word;
    enum tenon_finish_reason finish;
};

typedef void tenon_document_reader(struct tenon_decoder *decoder, const struct tenon_span *document);

/* Providers whose responses have one shape. */
struct tenon_family {
    tenon_document_reader *read_body, *read_event;
    enum tenon_framing framing;
    const char *id, *model, *usage;                                               /* paths in a body */
    const char *input_tokens[TENON_MAX_COUNTS], *output_tokens[TENON_MAX_COUNTS]; /* counts that add up */
    const struct tenon_reason *reasons; /* ends with a NULL word; any other word is an error */
    bool ends_with_done;                /* [DONE] is an end mark */
    bool ends_by_closing;               /* so is a clean close after a finish reason */
    bool streams_as_array;              /* the events may come as one JSON array */
};

extern const struct tenon_family tenon_chat_family, tenon_responses_family, tenon_anthropic_family,
    tenon_google_family, tenon_bedrock_family, tenon_ollama_family;

/* What the response says about trying again. */
struct tenon_retry_advice {
    enum {
        TENON_ADVICE_NONE,
        TENON_ADVICE_RETRY,
        TENON_ADVICE_GIVE_UP
    } verdict;
    bool failure_passes; /* by what the body says of it */
    uint64_t delay_ms;   /* 0 if it names none */
    bool delay_is_precise;
};

struct tenon_decoder {
    const struct tenon_family *family;
    struct tenon_sent sent;
    struct tenon_envelope envelope;
    char contract_sha256[TENON_SHA256_TEXT_SIZE];
    const char *secrets; /* strings up to an empty one, kept out of all that is recorded */
    bool keeps_turn;     /* set before the body, for tenon_decoder_turn */
    size_t received, max_bytes;
    struct tenon_view view;

    /* The framing's. */
    enum tenon_framing framing;
    struct tenon_bytes pending, data;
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
    bool text_is_decoded;
    bool started, ended, has_tool_input, has_other_call, message_is_open;
    uint64_t tool_block;
    json_t *items; /* the set of Responses items that have been read */
    struct tenon_bytes item;
    uint64_t input_counts[TENON_MAX_COUNTS], output_counts[TENON_MAX_COUNTS];
    enum tenon_finish_reason finish; /* 0 until a reason is given */

    /* As the provider said them. */
    struct tenon_bytes id, model, header_id, reason, message, batch_id;
    enum tenon_finish_reason failure; /* 0 until there is one; the first is final */
    struct tenon_retry_advice advice;
};

/* A status of 0 is none at all. */
static inline bool tenon_decoder_has_error_status(const struct tenon_decoder *decoder)
{
    unsigned status = decoder->envelope.provider_status.http_status;

    return status != 0 && status / 100 != 2;
}

/* Whether a stream has reached its end mark, so that the connection's fate no longer matters. */
bool tenon_decoder_has_all(const struct tenon_decoder *decoder);

/* What tenon_decoder_finish records. It lives in the decoder, and is NULL for lack of memory. */
const struct tenon_envelope *tenon_decoder_conclude(struct tenon_decoder *decoder, struct tenon_error *error);

/*
 * After tenon_decoder_conclude: the assistant's turn as it came, as JSON values joined by commas, to append
 * to the next request's list of turns. Responses has one for each item, and the others one message. A chat
 * call has its made-up id there, while Google's and Ollama's stay without. Empty unless the response ended
 * well.
 */
struct tenon_string tenon_decoder_turn(const struct tenon_decoder *decoder);

/* framing.c and frames.c */
void tenon_frame_bytes(struct tenon_decoder *decoder, const char *bytes, size_t size);
void tenon_frame_end(struct tenon_decoder *decoder);
void tenon_read_event(struct tenon_decoder *decoder, const char *text, size_t size);

/* Reads the whole frames at the start of the bytes, and returns their size. */
size_t tenon_read_frames(struct tenon_decoder *decoder, const char *bytes, size_t size);

/* batch.c: the response inside a line of a batch's results, or the document itself if it is no such line. */
const struct tenon_span *tenon_unwrap_batch_line(struct tenon_decoder *decoder,
                                                 const struct tenon_span *line);

/* failure.c */

/* The response cannot be trusted. The reason is a word of tenon's own. */
void tenon_note_fault(struct tenon_decoder *decoder, const char *reason, const char *message);
void tenon_note_malformed(struct tenon_decoder *decoder, const char *message);

/* The provider reports an error: a string, or an object that describes one. */
void tenon_note_error(struct tenon_decoder *decoder, const struct tenon_span *error);

/* The same, from a whole body that holds the error or is one. */
void tenon_note_error_body(struct tenon_decoder *decoder, const struct tenon_span *body);

/* The same, from a text that need not be JSON. */
void tenon_note_error_text(struct tenon_decoder *decoder, const char *text, size_t size);

/* answer.c: what the families call. An absent value is passed over. */

/* The id, model and usage, from where the family keeps them. */
void tenon_note_identity(struct tenon_decoder *decoder, const struct tenon_span *body);
void tenon_note_reason(struct tenon_decoder *decoder, const struct tenon_span *word);
void tenon_note_finish(struct tenon_decoder *decoder, const struct tenon_span *word,
                       enum tenon_finish_reason finish);
void tenon_note_text(struct tenon_decoder *decoder, const struct tenon_span *string);
void tenon_note_refusal(struct tenon_decoder *decoder, const struct tenon_span *string);

/* A tool was used, so the text before it was commentary. */
void tenon_note_tool_use(struct tenon_decoder *decoder);

/* A call of the named tool. True if it is the forced one, whose input is the answer. */
bool tenon_note_tool_call(struct tenon_decoder *decoder, const struct tenon_span *name);
void tenon_note_tool_input(struct tenon_decoder *decoder, const struct tenon_span *input);
void tenon_note_tool_piece(struct tenon_decoder *decoder, const struct tenon_span *block,
                           const struct tenon_span *string);

/* The one of several choices or candidates whose index is 0. */
const struct tenon_span *tenon_first_choice(struct tenon_decoder *decoder, const struct tenon_span *body,
                                            const char *path);

static inline const struct tenon_span *tenon_value_at(struct tenon_decoder *decoder,
                                                      const struct tenon_span *object, const char *path)
{
    return tenon_find(&decoder->view, object, path);
}

static inline const struct tenon_span *tenon_string_at(struct tenon_decoder *decoder,
                                                       const struct tenon_span *object, const char *path)
{
    return tenon_find_typed(&decoder->view, object, path, '"');
}

static inline const struct tenon_span *tenon_array_at(struct tenon_decoder *decoder,
                                                      const struct tenon_span *object, const char *path)
{
    return tenon_find_typed(&decoder->view, object, path, '[');
}

/* advice.c */
void tenon_advise_by_header(struct tenon_retry_advice *advice, const char *name, const char *value);

/* From an error's code or kind, or a finish reason. True if it is a status, which settles the matter. */
bool tenon_advise_by_kind(struct tenon_retry_advice *advice, const struct tenon_span *kind);
bool tenon_status_may_pass(uint64_t http_status);

/* From a decimal number at the start of the text. False if there is none. */
bool tenon_advise_delay(struct tenon_retry_advice *advice, const char *text, uint64_t unit_ms);

#endif
