/*
 * What the files of this folder share. Each calls only those listed before it: advice, errors, answer, calls,
 * arrivals, turn, the families, batch, frames, framing, conclude and decoder. An absent value is passed over
 * everywhere.
 */
#ifndef TENON_CLIENT_NOTES_H
#define TENON_CLIENT_NOTES_H

#include "envelope/findings.h"

#define TENON_MAX_GROWTHS 7
#define TENON_NO_KEY UINT64_MAX

struct tenon_reason {
    const char *word;
    enum tenon_finish_reason finish;
};

/* How the pieces of a stream build one member of a block of the turn. */
struct tenon_growth {
    const char *path; /* of a piece in a delta */
    const char *member;
    enum {
        TENON_JOIN_TEXT,
        TENON_JOIN_JSON, /* strings that together spell an object */
        TENON_JOIN_LIST, /* items, or lists of them */
        TENON_JOIN_LAST
    } join;
    const char *wrapper; /* the keys, joined by dots, around a block that such a piece begins */
    const char *blank;   /* the member's value in such a block if no piece comes; NULL to leave it out */
};

typedef void tenon_document_reader(struct tenon_decoder *decoder, const struct tenon_span *document);

/* Providers whose responses have one shape. */
struct tenon_family {
    tenon_document_reader *read_body, *read_event;
    enum tenon_framing framing;
    const char *id, *model, *usage;                                               /* paths in a body */
    const char *input_tokens[TENON_MAX_COUNTS], *output_tokens[TENON_MAX_COUNTS]; /* counts that add up */
    const char *cached_tokens, *reasoning_tokens;
    const struct tenon_reason *reasons; /* ends with a NULL word; any other word is an error */
    bool ends_with_done;                /* [DONE] is an end mark */
    bool ends_by_closing;               /* so is a clean close after a finish reason */
    bool repeats_usage;    /* in every event, so that its finer counts can wait for the finish reason */
    bool streams_as_array; /* the events may come as one JSON array */

    const char *turn_opening; /* of a message, up to its list of blocks; NULL if each block is a turn */
    struct tenon_growth growths[TENON_MAX_GROWTHS];
    void (*write_calls)(struct tenon_decoder *decoder,
                        struct tenon_bytes *out); /* as a member of the block */
};

extern const struct tenon_family tenon_chat_family, tenon_responses_family, tenon_anthropic_family,
    tenon_google_family, tenon_bedrock_family, tenon_ollama_family;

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

/* The index of a block or call, which is a name and no position. TENON_NO_KEY unless it is a count. */
static inline uint64_t tenon_key_at(struct tenon_decoder *decoder, const struct tenon_span *object,
                                    const char *path)
{
    uint64_t key = TENON_NO_KEY;

    tenon_span_count(tenon_value_at(decoder, object, path), &key);
    return key;
}

/* advice.c */

void tenon_advise_by_header(struct tenon_retry_advice *advice, const char *name, const char *value);

/* From an error's code or kind, or a finish reason. True if it is a status, which settles the matter. */
bool tenon_advise_by_kind(struct tenon_retry_advice *advice, const struct tenon_span *kind);

/* From a decimal number at the start of the text. False if there is none. */
bool tenon_advise_delay(struct tenon_retry_advice *advice, const char *text, uint64_t unit_ms);

/* errors.c */

void tenon_note_malformed(struct tenon_decoder *decoder, const char *message);

/* The provider reports an error: a string, or an object that describes one. */
void tenon_note_provider_error(struct tenon_decoder *decoder, const struct tenon_span *error);

/* The same, from a whole body that holds the error or is one. */
void tenon_note_error_body(struct tenon_decoder *decoder, const struct tenon_span *body);

/* The same, from a text that need not be JSON. */
void tenon_note_error_text(struct tenon_decoder *decoder, const char *text, size_t size);

/* False after an error, which it is to go on after the end mark. */
bool tenon_is_still_open(struct tenon_decoder *decoder);

/* answer.c */

/* The id, model and usage, from where the family keeps them. */
void tenon_note_identity(struct tenon_decoder *decoder, const struct tenon_span *body);
void tenon_note_reason(struct tenon_decoder *decoder, const struct tenon_span *word);
void tenon_note_finish(struct tenon_decoder *decoder, const struct tenon_span *word,
                       enum tenon_finish_reason finish);
void tenon_note_text(struct tenon_decoder *decoder, const struct tenon_span *string);
void tenon_note_refusal(struct tenon_decoder *decoder, const struct tenon_span *string);

/* A tool was used, so the text before it was commentary. */
void tenon_note_tool_use(struct tenon_decoder *decoder);

/* The one of several choices or candidates whose index is 0. */
const struct tenon_span *tenon_first_choice(struct tenon_decoder *decoder, const struct tenon_span *body,
                                            const char *path);

/* calls.c: the caller's tools, and the one whose input is the answer. A call may be NULL. */

/* NULL after an error. The result lives until the next call begins. */
struct tenon_found_call *tenon_begin_call(struct tenon_decoder *decoder, uint64_t key);

/* The latest with that key whose id is not another than this one. */
struct tenon_found_call *tenon_find_call(struct tenon_decoder *decoder, uint64_t key,
                                         const struct tenon_span *id);

/* Keeps the first id and the first name that are not empty. */
void tenon_name_call(struct tenon_found_call *call, const struct tenon_span *id,
                     const struct tenon_span *name);

/* The arguments as a value; NULL stands for {}. Pieces that follow replace it. */
void tenon_note_arguments(struct tenon_found_call *call, const struct tenon_span *value);
void tenon_note_arguments_piece(struct tenon_decoder *decoder, struct tenon_found_call *call,
                                const struct tenon_span *string);

bool tenon_is_answer(const struct tenon_sent *sent, const struct tenon_found_call *call);

/* Decodes all arguments, and gives each call an id of its own. Returns the forced tool's call, or NULL. */
struct tenon_found_call *tenon_settle_calls(struct tenon_decoder *decoder);
void tenon_drop_calls(struct tenon_decoder *decoder);

/* turn.c: all of it does nothing unless the decoder keeps the turn. */

/* A block that came whole. */
void tenon_keep_block(struct tenon_decoder *decoder, const struct tenon_span *block);

/* Begins one with these members, inside the wrapper's keys if there are any. */
void tenon_begin_block(struct tenon_decoder *decoder, uint64_t key, const char *wrapper,
                       const struct tenon_span *members);

/* Adds the pieces that the family's growths find, to a block that need not have begun. */
void tenon_grow_block(struct tenon_decoder *decoder, uint64_t key, const struct tenon_span *delta);

/* The same, where the whole turn is one message. */
void tenon_grow_message(struct tenon_decoder *decoder, const struct tenon_span *delta);

/* Appends the text if it is a JSON object, and else {}: servers refuse a history that they cannot parse. */
void tenon_add_arguments(struct tenon_decoder *decoder, const struct tenon_bytes *text,
                         struct tenon_bytes *out);
void tenon_finish_turn(struct tenon_decoder *decoder);
void tenon_drop_turn(struct tenon_decoder *decoder);

/* batch.c: the response inside a line of a batch's results, or the document itself if it is no such line. */
const struct tenon_span *tenon_unwrap_batch_line(struct tenon_decoder *decoder,
                                                 const struct tenon_span *line);

/* frames.c: puts the first frame's event in the decoder's data. Returns its size, or 0 if it is not whole. */
size_t tenon_take_frame(struct tenon_decoder *decoder, const char *bytes, size_t size);

/* framing.c */

void tenon_frame_bytes(struct tenon_decoder *decoder, const char *bytes, size_t size);
void tenon_frame_end(struct tenon_decoder *decoder);

/* conclude.c: weighs all that was seen, and fills in the envelope. */
void tenon_fill_envelope(struct tenon_decoder *decoder);

#endif
