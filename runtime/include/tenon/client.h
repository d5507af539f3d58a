/*
 * From a prompt to a struct: requests, responses, conversations, tools, retries, repair and the log.
 * Link with pkg-config's tenon-client.
 */
#ifndef TENON_CLIENT_H
#define TENON_CLIENT_H

#include "tenon/contract.h"

#define TENON_DEFAULT_TIMEOUT_MS 600000
#define TENON_DEFAULT_MAX_RETRIES 2
#define TENON_DEFAULT_MAX_REPAIRS 1
#define TENON_DEFAULT_MAX_TOKENS 8192 /* only where a request must state a cap */
#define TENON_DEFAULT_MAX_RESPONSE_BYTES ((size_t)64 << 20)
#define TENON_DEFAULT_MAX_REPAIR_BYTES ((size_t)256 << 10)
#define TENON_DEFAULT_MAX_TURNS 20
#define TENON_DEFAULT_MAX_FAILED_TURNS 3
#define TENON_DEFAULT_MAX_TOOL_BYTES ((size_t)8 << 20)
#define TENON_MAX_ATTACHMENT_BYTES ((size_t)128 << 20)

#ifdef __cplusplus
extern "C" {
#endif

/* Requests */

/* How the model is held to the definition. */
enum tenon_method {
    TENON_METHOD_AUTO, /* the best that the route and the model's id allow */
    TENON_METHOD_SCHEMA,
    TENON_METHOD_GRAMMAR,     /* llama-cpp and vllm */
    TENON_METHOD_TOOL,        /* a forced tool, which is only a hint: not on ollama */
    TENON_METHOD_STRICT_TOOL, /* where a tool can be strict: OpenAI's routes, Anthropic's and bedrock */
    TENON_METHOD_JSON,        /* any JSON, with the schema in the prompt: not on Anthropic's or bedrock */
    TENON_METHOD_PROMPT       /* the schema in the prompt alone: not on anthropic-tool */
};

/* All may be zero. */
struct tenon_request_options {
    const char *system; /* instructions, added to any that the body has */
    const char *body;   /* a JSON object of your own, which the request is merged into */
    uint32_t max_tokens;
    enum tenon_method method;
    bool stream;
    bool has_temperature; /* without it, none is sent */
    double temperature;
};

struct tenon_request {
    struct tenon_string body;
    enum tenon_decoding_mode decoding_mode;
    const char *notice; /* what was changed that you might not expect, or NULL */
};

/*
 * The prompt may be NULL if the body has messages. With a contract, fails unless the request can meet it.
 * The options and the contract may be NULL.
 */
struct tenon_request *tenon_request_new(const struct tenon_protocol *protocol, enum tenon_route route,
                                        const char *model, const char *prompt,
                                        const struct tenon_request_options *options,
                                        const struct tenon_contract *contract, struct tenon_error *error);
void tenon_request_free(struct tenon_request *request);

/* Responses, for programs with their own HTTP stack */

/* What is known about a response before its body. Only the route is required. */
struct tenon_exchange {
    enum tenon_route route;
    struct tenon_string request; /* the body that was sent; without it, decoding was unconstrained */
    const struct tenon_contract *contract;
    const char *model;         /* recorded if the response names none */
    size_t max_response_bytes; /* 0 for the default */
    bool stream;               /* need not be set if the request says so */
};

struct tenon_decoder;

/* Copies what it needs. Fails if the request is not a JSON object, or repeats a key that matters. */
struct tenon_decoder *tenon_decoder_new(const struct tenon_exchange *exchange, struct tenon_error *error);

/* Before the body. Without a status, the request is taken to have succeeded. */
void tenon_decoder_status(struct tenon_decoder *decoder, unsigned http_status);
void tenon_decoder_header(struct tenon_decoder *decoder, const char *name, const char *value);

/* Takes the body in pieces of any size. False once no further byte could matter. */
bool tenon_decoder_feed(struct tenon_decoder *decoder, const void *bytes, size_t size);

/* Says why the body will not arrive whole. */
void tenon_decoder_abort(struct tenon_decoder *decoder, const char *cause);

/* Call it once. Any response gives a generation, which is yours to free; only lack of memory gives NULL. */
struct tenon_generation *tenon_decoder_finish(struct tenon_decoder *decoder, struct tenon_error *error);

/*
 * The body may be one line of a batch's results. After tenon_decoder_finish, this is the id that you gave its
 * request, or "" if it has none. It is NULL for any other body, and lives as long as the decoder.
 */
const char *tenon_decoder_batch_id(const struct tenon_decoder *decoder);
void tenon_decoder_free(struct tenon_decoder *decoder);

/* Transports */

/* One POST. The transport hands the response to the decoder, and follows no redirect. */
struct tenon_post {
    const char *url;
    const char *const *headers; /* "name: value", up to a NULL; they may hold keys */
    struct tenon_string body;
    struct tenon_decoder *decoder;

    /* Call it several times a second, and give up once it is false: it keeps the deadline. */
    bool (*keep_waiting)(const struct tenon_post *post);
    void *call; /* the library's own */
};

enum tenon_delivery {
    TENON_DELIVERED,   /* a whole response of any status, or as much as the decoder wanted */
    TENON_INTERRUPTED, /* no connection, or a broken one: worth another try */
    TENON_UNDELIVERABLE
};

/* Fills in the error unless it delivers. */
typedef enum tenon_delivery tenon_transport(const struct tenon_post *post, void *context,
                                            struct tenon_error *error);

/* NAME_ask */

/* Why the model was asked no further. */
enum tenon_repair_stop {
    TENON_REPAIR_NOT_NEEDED,
    TENON_REPAIR_ENVELOPE, /* the answer was cut off, filtered, too large, missing or never arrived */
    TENON_REPAIR_REFUSED,
    TENON_REPAIR_EVIDENCE, /* repair_evidence is not set */
    TENON_REPAIR_REPEATED, /* no violation disappeared */
    TENON_REPAIR_LOST,     /* a violation stays, since the reply dropped or moved something valid with it */
    TENON_REPAIR_OUT_OF_CALLS,
    TENON_REPAIR_OUT_OF_BYTES,
    TENON_REPAIR_OUT_OF_TIME,
    TENON_REPAIR_CANCELLED,
    TENON_REPAIR_NEW_FAULT,     /* a violation appeared, of the same stage or an earlier one */
    TENON_REPAIR_OUT_OF_TURNS,  /* the model went on calling tools */
    TENON_REPAIR_INVALID_CALLS, /* it went on making calls that were rejected */
    TENON_REPAIR_OUT_OF_TOOL_BYTES
};

/* A word such as "repeated", and a sentence about it. */
const char *tenon_repair_stop_name(enum tenon_repair_stop stop);
const char *tenon_repair_stop_meaning(enum tenon_repair_stop stop);

/* One response, or failure to get one, and the verdict on it. */
struct tenon_attempt {
    struct tenon_generation *generation; /* its envelope has the payload, refusal or provider's status */
    struct tenon_receipt receipt;
    unsigned retries; /* requests that failed before the one that is recorded */
    size_t request_bytes, response_bytes;
    uint64_t call_ns, validation_ns;
    struct tenon_verdict *verdict; /* the library's own: it holds the violations and the value */
};

struct tenon_progress {
    size_t attempt; /* from 1 */
    unsigned retries;
    bool pausing; /* before a retry */
    size_t response_bytes;
    uint64_t elapsed_ms;
    size_t turn; /* from 1; each response with calls adds one */
};

/* An answer, or a call's arguments, on its way. It has passed no rule or hook: draw it, and never act on it.
 */
struct tenon_partial {
    struct tenon_chat *chat;                   /* tells those apart that share the client */
    const struct tenon_definition *definition; /* &NAME_definition if the value is a struct NAME */
    const char *tool;                          /* NULL for the answer */
    size_t call;                               /* from 1 within its response; 0 for the answer */

    /* These live for the one call of the viewer. */
    const void *value;                 /* NULL in withdraw */
    const char *path;                  /* in hear, of what has closed */
    const struct tenon_stream *stream; /* in show, for tenon_stream_is_finished and tenon_stream_text */
};

/*
 * Any function may be NULL. Of the chat's functions they may call only tenon_chat_cancel. What they were
 * given is either withdrawn, or ends as just the value that is accepted.
 */
struct tenon_viewer {
    void (*show)(const struct tenon_partial *so_far, void *context); /* as from NAME_stream_peek */
    void (*hear)(const struct tenon_partial *piece, void *context);  /* as from NAME_stream_listen */
    const char *at;                                                  /* the path that hear listens at */
    void (*withdraw)(const struct tenon_partial *partial, void *context);
    void *context;
};

struct tenon_client_state;

/* For one thread at a time. It keeps its connections from one call to the next. */
struct tenon_client {
    /* Yours to set after tenon_client_init. Nothing is copied. */
    const struct tenon_contract *contract; /* NULL binds the default one */
    const char *url;                       /* the base; NULL for the provider's own */
    const char *api_key;                   /* NULL for the one in the environment; "" for none */
    struct tenon_request_options request;
    uint64_t timeout_ms; /* from a question to its answer, tools included; 0 for no deadline */
    unsigned max_retries, max_repairs;
    size_t max_response_bytes;
    size_t max_repair_bytes; /* that all repairs together may add to the prompt */
    const char *log_path;
    void *context;              /* handed to hooks */
    tenon_transport *transport; /* NULL for libcurl */
    void *transport_context;

    /* Called about ten times a second while waiting. Return false to cancel. */
    bool (*watch)(const struct tenon_progress *progress, void *context);
    void *watch_context;

    bool repair_evidence; /* also send back an answer that cites what is not listed */

    /*
     * Lists of "name: value" up to a NULL, or NULL. Each replaces tenon's own header of that name. A secret
     * one, and any credential, is kept out of errors, records and the log.
     */
    const char *const *headers, *const *secret_headers;

    /* Budgets of a chat's tools, from a question to its answer. */
    unsigned max_turns;        /* responses with calls */
    unsigned max_failed_turns; /* those among them, in a row, of which no call was valid */
    size_t max_tool_bytes;     /* of calls and results together */

    /* Either of these turns streaming on. */
    struct tenon_viewer viewer;
    bool stop_early; /* close the connection once the answer is certain to be rejected */

    /*
     * What the last NAME_ask or NAME_next found, as in struct tenon_report. After NAME_ask all of it, and the
     * value, lives until the next one or tenon_client_free.
     */
    enum tenon_repair_stop repair_stop;
    struct tenon_attempt *attempts;
    size_t attempt_count;
    const char *notice;           /* as in struct tenon_request */
    struct tenon_error error;     /* the cause of any status but TENON_ACCEPTED */
    struct tenon_error log_error; /* not empty if an attempt could not be logged; the status stands */

    struct tenon_client_state *state; /* the library's own */
};

void tenon_client_init(struct tenon_client *client);

/* Free its chats first. */
void tenon_client_free(struct tenon_client *client);

/* Whether "name: value" looks like a key, token, password or cookie. */
bool tenon_header_is_credential(const char *header);

/* Conversations */

/*
 * Any number of chats may share a client, and so its settings, contracts, log and connections, on its one
 * thread. NULL for lack of memory, which the functions below take, and NAME_next reports.
 */
struct tenon_chat *tenon_chat_new(struct tenon_client *client, enum tenon_route route, const char *model);
void tenon_chat_free(struct tenon_chat *chat);

/*
 * These copy what they are given. One that fails returns false and spoils the chat: nothing more is sent, and
 * the report and NAME_next give the first error, so there is no need to check each.
 */

/* Sets the system text, which is saved with the conversation. The client's own goes before it. */
bool tenon_chat_instruct(struct tenon_chat *chat, const char *text);

/* What the user says. */
bool tenon_chat_say(struct tenon_chat *chat, const char *text);

/* A PNG, JPEG, GIF, WebP or PDF from the user, told apart by its bytes. The name may be NULL. */
bool tenon_chat_attach(struct tenon_chat *chat, const char *name, const void *bytes, size_t size);

/* A turn that you write for the assistant, such as the answer in an example. */
bool tenon_chat_show(struct tenon_chat *chat, const char *text);

/* Adds to the tools that the model may call. They are not copied. */
bool tenon_chat_offer(struct tenon_chat *chat, const struct tenon_toolset *tools);

/* The model must next call that tool, or for NULL any. After a valid call it is free again. */
bool tenon_chat_require(struct tenon_chat *chat, const char *tool);

/* The model must next answer, and call nothing. */
bool tenon_chat_conclude(struct tenon_chat *chat);

/* Every call that you take needs one of these: its result, or why the tool failed. */
bool tenon_chat_answer(struct tenon_chat *chat, const char *call_id, const char *result);
bool tenon_chat_fail(struct tenon_chat *chat, const char *call_id, const char *message);

/* The turns as a line of JSON, which you free with free. Tools and settings are no part of it. */
char *tenon_chat_save(const struct tenon_chat *chat, struct tenon_error *error);

/* Gives a new chat the turns that were saved, on any route. Calls without a result are handed out again. */
bool tenon_chat_open(struct tenon_chat *chat, const char *json, size_t size);

/* The body that would be sent next, for which no URL or key is needed. */
struct tenon_request *tenon_chat_request(struct tenon_chat *chat, const struct tenon_protocol *protocol,
                                         struct tenon_error *error);

/* What has happened since the last question. It lives, as values do, until the next is sent. */
struct tenon_report {
    enum tenon_repair_stop repair_stop;
    struct tenon_attempt *attempts; /* one for each response */
    size_t attempt_count;
    const char *notice;           /* as in struct tenon_request */
    struct tenon_error error;     /* the cause of any status but TENON_ACCEPTED and TENON_CALLED */
    struct tenon_error log_error; /* not empty if something could not be logged; the status stands */
    uint64_t ms_left; /* for the tools, as of the last TENON_CALLED; UINT64_MAX without a deadline */
};

const struct tenon_report *tenon_chat_report(struct tenon_chat *chat);

/* Without blocking: NAME_next is a short loop over these. */

enum tenon_step_kind {
    TENON_STEP_SEND,  /* send the post, hand the response to its decoder, and call tenon_chat_receive */
    TENON_STEP_PAUSE, /* step again after wait_ms */
    TENON_STEP_CALLS, /* take and answer the calls, now or later, and step again */
    TENON_STEP_DONE
};

struct tenon_step {
    enum tenon_step_kind kind;
    const struct tenon_post *post; /* of TENON_STEP_SEND; it lives until tenon_chat_receive */
    uint64_t wait_ms;              /* the pause, or what is left until the deadline: UINT64_MAX without one */
    enum tenon_status status;      /* of TENON_STEP_CALLS and TENON_STEP_DONE, as NAME_next gives it */
};

/*
 * Says what follows. It touches no socket and never sleeps, unless the log's lock or pipe is held up. The
 * protocol is NAME_protocol, and out a struct NAME, which is filled in with TENON_STEP_DONE.
 */
TENON_NODISCARD struct tenon_step tenon_chat_step(struct tenon_chat *chat,
                                                  const struct tenon_protocol *protocol, void *out);

/* Ends the post. The cause, which may be NULL, says why it was not delivered. */
void tenon_chat_receive(struct tenon_chat *chat, enum tenon_delivery delivery, const char *cause);

/* The question ends in TENON_CANCELLED. A post that is out still needs tenon_chat_receive. */
void tenon_chat_cancel(struct tenon_chat *chat);

#ifdef __cplusplus
}
#endif

#endif
