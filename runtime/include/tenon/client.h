/*
 * From a prompt to a struct: requests, responses, retries, repair and the log.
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

#ifdef __cplusplus
extern "C" {
#endif

/* Requests */

/* How the model is held to the definition. */
enum tenon_method {
    TENON_METHOD_AUTO, /* the best that the route and the model's id allow */
    TENON_METHOD_SCHEMA,
    TENON_METHOD_GRAMMAR,     /* llama-cpp and vllm */
    TENON_METHOD_TOOL,        /* a forced tool, which is only a hint: anthropic, anthropic-tool and bedrock */
    TENON_METHOD_STRICT_TOOL, /* the same routes */
    TENON_METHOD_JSON,        /* any JSON, with the schema in the prompt: not on those routes */
    TENON_METHOD_PROMPT       /* the schema in the prompt alone: not on anthropic-tool */
};

/* All may be zero. */
struct tenon_request_options {
    const char *system; /* instructions, added to any that the body has */
    const char *body;   /* a JSON object of your own, which the request is merged into */
    uint32_t max_tokens;
    enum tenon_method method;
    bool stream;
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

/* Why no further repair was asked for. */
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
    TENON_REPAIR_NEW_FAULT /* a violation appeared, of the same stage or an earlier one */
};

/* A word such as "repeated", and a sentence about it. */
const char *tenon_repair_stop_name(enum tenon_repair_stop stop);
const char *tenon_repair_stop_meaning(enum tenon_repair_stop stop);

/* One answer, or failure to get one, and the verdict on it. */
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
};

struct tenon_client_state;

/* For one thread at a time. It keeps its connections from one call to the next. */
struct tenon_client {
    /* Yours to set after tenon_client_init. Nothing is copied. */
    const struct tenon_contract *contract; /* NULL binds the default one */
    const char *url;                       /* the base; NULL for the provider's own */
    const char *api_key;                   /* NULL for the one in the environment; "" for none */
    struct tenon_request_options request;
    uint64_t timeout_ms; /* for all of NAME_ask; 0 for no deadline */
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

    /* What the last call found. All of it, and the value, lives until the next call or tenon_client_free. */
    enum tenon_repair_stop repair_stop;
    struct tenon_attempt *attempts;
    size_t attempt_count;
    const char *notice;           /* as in struct tenon_request */
    struct tenon_error error;     /* the cause of any status but TENON_ACCEPTED */
    struct tenon_error log_error; /* not empty if an attempt could not be logged; the status stands */

    struct tenon_client_state *state; /* the library's own */
};

void tenon_client_init(struct tenon_client *client);
void tenon_client_free(struct tenon_client *client);

/* Whether "name: value" looks like a key, token, password or cookie. */
bool tenon_header_is_credential(const char *header);

#ifdef __cplusplus
}
#endif

#endif
