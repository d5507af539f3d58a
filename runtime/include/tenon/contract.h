/*
 * Contracts, generations and receipts: what was asked for, what came back, and the verdict on it.
 * Contracts, generations and keys never change once made, so threads may share them. A function that takes
 * an error returns NULL or false after filling it in. Link with pkg-config's tenon-contract.
 */
#ifndef TENON_CONTRACT_H
#define TENON_CONTRACT_H

#include "tenon.h"

#define TENON_SHA256_TEXT_SIZE 65 /* lower-case hex and a NUL */
#define TENON_MAX_IDENTITY_BYTES 256
#define TENON_RECEIPT_EDITION 2 /* what a new receipt records */

#ifdef __cplusplus
extern "C" {
#endif

enum tenon_error_code {
    TENON_ERROR_NONE,
    TENON_ERROR_INPUT,  /* what was given cannot be used as it is */
    TENON_ERROR_MEMORY, /* there was not enough */
    TENON_ERROR_SYSTEM, /* a file, a connection or a library failed */
    TENON_ERROR_ANSWER  /* no answer was accepted: the status says why */
};

/* Branch on the code. The message is for people, and may change. */
struct tenon_error {
    char message[512];
    enum tenon_error_code code;
};

/* A record in its RFC 8785 form, which is one line, and the digest of just that text. */
struct tenon_record {
    struct tenon_string json;
    char sha256[TENON_SHA256_TEXT_SIZE];
};

/* False if libcrypto fails. */
TENON_NODISCARD bool tenon_sha256(const void *bytes, size_t size, char digest[TENON_SHA256_TEXT_SIZE]);

/* What is not as it was recorded. */
enum tenon_drift {
    TENON_DRIFT_NONE,
    TENON_DRIFT_CONTRACT = 1 << 0,
    TENON_DRIFT_SCHEMA = 1 << 1,
    TENON_DRIFT_RULES = 1 << 2,
    TENON_DRIFT_EVIDENCE = 1 << 3,
    TENON_DRIFT_GENERATION = 1 << 4,
    TENON_DRIFT_HOOKS = 1 << 5,
    TENON_DRIFT_RECEIPT = 1 << 6,
    TENON_DRIFT_SIGNATURE = 1 << 7,
    TENON_DRIFT_SIGNER = 1 << 8, /* the receipt is signed, and no key was given */
    TENON_DRIFT_EDITION = 1 << 9 /* beside another drift, which an earlier edition may explain */
};

/* Of one drift: a word such as "schema", and a sentence about it. */
const char *tenon_drift_name(enum tenon_drift drift);
const char *tenon_drift_meaning(enum tenon_drift drift);

/* Contracts */

/* What a request adds to its definition. Zeroed terms are the strict defaults. */
struct tenon_terms {
    struct tenon_manifest evidence;
    struct tenon_string evidence_json; /* in place of evidence: [{"id", "sha256", "locators"}] */
    struct tenon_settings settings;
    const char *behavior_sha256; /* of the prompt and whatever else steers the model */
    size_t max_output_bytes, max_text_bytes;
    bool allow_loose_decoding; /* require_strict_decoding is false */
    bool strip_markdown_fence; /* of one fence around a payload whose decoding was not strict */
};

/* Only tenon_bind and tenon_contract_read make one. */
struct tenon_contract {
    struct tenon_record record;
    const char *contract_id;
    struct tenon_terms terms; /* the evidence is sorted, and evidence_json is in its RFC 8785 form */
};

/* Copies the terms, which may be NULL. Refuses any that would widen the definition. */
struct tenon_contract *tenon_bind(const struct tenon_protocol *protocol, const struct tenon_terms *terms,
                                  struct tenon_error *error);
struct tenon_contract *tenon_contract_read(const char *json, size_t size, struct tenon_error *error);
void tenon_contract_free(struct tenon_contract *contract);

/* The first way in which the contract does not fit the definition or itself. */
enum tenon_drift tenon_contract_drift(const struct tenon_contract *contract,
                                      const struct tenon_definition *definition);

/* Gives the parser the contract's evidence, settings and limits, for NAME_parse. NAME_accept needs no help.
 */
void tenon_contract_apply(const struct tenon_contract *contract, struct tenon_parser *parser);

/* Generations */

/* 0 is a word that this release does not know. */
enum tenon_decoding_mode {
    TENON_DECODING_STRICT_SCHEMA = 1,
    TENON_DECODING_GRAMMAR,
    TENON_DECODING_FORCED_TOOL,
    TENON_DECODING_JSON_MODE,
    TENON_DECODING_UNCONSTRAINED,
    TENON_DECODING_TOKEN_MASK /* of the canonical schema, so on no route; it needs vocabulary_sha256 */
};

/* Likewise. */
enum tenon_finish_reason {
    TENON_FINISH_STOP = 1,
    TENON_FINISH_REFUSAL,
    TENON_FINISH_LENGTH,
    TENON_FINISH_CONTENT_FILTER,
    TENON_FINISH_PROVIDER_ERROR,
    TENON_FINISH_NO_OUTPUT,
    TENON_FINISH_STOPPED_EARLY /* by the caller: the payload ends with the byte that settled a rejection */
};

/* As a record spells them; NULL for what is not listed. */
const char *tenon_decoding_mode_name(enum tenon_decoding_mode mode);
const char *tenon_finish_reason_name(enum tenon_finish_reason reason);

bool tenon_decoding_is_strict(enum tenon_decoding_mode mode);

/* Whether the contract allows that schema or grammar on the route. Ask before sending, to waste no call. */
bool tenon_contract_has_route(const struct tenon_contract *contract, enum tenon_route route,
                              enum tenon_decoding_mode mode, const char *decoder_sha256);

/* What a request took for granted of the model and its server. */
enum tenon_capability {
    TENON_CAPABILITY_SCHEMA = 1 << 0,
    TENON_CAPABILITY_GRAMMAR = 1 << 1,
    TENON_CAPABILITY_JSON_MODE = 1 << 2,
    TENON_CAPABILITY_STREAM = 1 << 3,
    TENON_CAPABILITY_TOOLS = 1 << 4,
    TENON_CAPABILITY_STRICT_TOOLS = 1 << 5,
    TENON_CAPABILITY_FORCED_TOOL = 1 << 6,
    TENON_CAPABILITY_TOOLS_WITH_FORMAT = 1 << 7, /* it can call a tool while its answer is held to a format */
    TENON_CAPABILITY_LIFTED_LIMITS = 1 << 8      /* it takes a richer schema than its route's others do */
};

/* Of one capability, as a record spells it. */
const char *tenon_capability_name(enum tenon_capability capability);

/* Starts the id of a call that came without one, or with that of an earlier call in the response. */
#define TENON_MADE_UP_ID "call_tenon_"

/* A model's call of one of your tools. Nothing has checked its name or its arguments. */
struct tenon_tool_call {
    const char *id, *name;
    struct tenon_string arguments; /* any bytes; "{}" if the model gave none */
};

/* A provider's response made uniform. What is not known is NULL or 0, never "". */
struct tenon_envelope {
    const char *contract_sha256;
    enum tenon_route route; /* TENON_ROUTE_COUNT for a name that this release does not know */
    const char *model_release, *provider_request_id;
    enum tenon_decoding_mode decoding_mode;
    const char *decoder_schema_sha256; /* of the schema or grammar that was really sent */
    enum tenon_finish_reason finish_reason;
    struct tenon_string payload; /* any bytes; data is NULL if there is none */
    const char *refusal;

    bool has_usage;
    uint64_t input_tokens, output_tokens;
    struct {
        unsigned http_status;
        const char *reason, *message; /* the finish reason or kind of error, and its text, as they came */
    } provider_status;
    struct {
        const char *compiler, *options, *tokenizer;
    } grammar;
    bool reasoning_stripped; /* a leading <think> block was taken off the payload */
    struct {
        const char *base_sha256; /* of the generation that was mended; NULL if the payload is as it came */
        const char
            *reply; /* what the model wrote, from which the payload took only what violations touched */
    } merge;

    uint64_t cached_tokens, reasoning_tokens; /* those among the input's and the output's */
    unsigned capabilities;                    /* a set of enum tenon_capability */

    /*
     * In order, without the provider's own tools. A response that was cut off, filtered or broken has none.
     * One that only lacks its finish reason lists them, but tenon_generation_of_call refuses those.
     */
    const struct tenon_tool_call *calls;
    size_t call_count;

    struct {
        const char *response_sha256; /* of the generation that lists the call; NULL if this is no call's */
        const char *id, *name;
    } call;

    const char *vocabulary_sha256; /* of the tokens that were masked */
};

/* Only tenon_generation_new and tenon_generation_read make one. */
struct tenon_generation {
    struct tenon_record record;
    struct tenon_envelope envelope;
    char payload_sha256[TENON_SHA256_TEXT_SIZE]; /* "" if there is no payload */
};

/* Copies and records any envelope, sound or not. Text other than the payload ends where its UTF-8 does. */
struct tenon_generation *tenon_generation_new(const struct tenon_envelope *envelope,
                                              struct tenon_error *error);
struct tenon_generation *tenon_generation_read(const char *json, size_t size, struct tenon_error *error);
void tenon_generation_free(struct tenon_generation *generation);

/* How a request offered a tool. */
struct tenon_offer {
    const struct tenon_contract
        *contract;             /* bound to the tool's protocol; loose unless the tool was strict */
    const char *schema_sha256; /* of the tool's schema as it was sent */
    bool is_strict;
};

/*
 * One of a response's calls as a generation of its own, whose payload is the arguments. So it is judged,
 * gets a receipt and is replayed just as an answer is, under the tool's protocol.
 */
struct tenon_generation *tenon_generation_of_call(const struct tenon_generation *response, size_t index,
                                                  const struct tenon_offer *offer, struct tenon_error *error);

/* Receipts */

/*
 * NAME_accept fills it in, unless it is NULL. It owns nothing: it points into the contract, the generation
 * and the parser's memory. After TENON_OUT_OF_MEMORY or TENON_MISUSE there is no verdict to write down.
 */
struct tenon_receipt {
    enum tenon_status outcome;
    const struct tenon_contract *contract;
    const struct tenon_generation *generation;
    const struct tenon_definition *definition;
    const char *hooks_release; /* NULL if no hook ran */
    void *context;             /* what the hooks were handed */
    const struct tenon_violation *violations;
    size_t violation_count;
    bool more_violations, schema_only, fence_stripped;
};

/* As a record spells it: the status's name, but "well_formed" for what passed the schema alone. */
const char *tenon_receipt_outcome(const struct tenon_receipt *receipt);

/* Only tenon_verdict_new makes one. The contract and the generation must outlive it. */
struct tenon_verdict {
    struct tenon_receipt receipt;
    void *value; /* the definition's struct; zeroed unless the outcome is TENON_ACCEPTED */
};

/* NAME_accept in memory of its own, which grows as the answer needs. The context is handed to hooks. */
struct tenon_verdict *tenon_verdict_new(const struct tenon_protocol *protocol,
                                        const struct tenon_contract *contract,
                                        const struct tenon_generation *generation, void *context,
                                        struct tenon_error *error);
void tenon_verdict_free(struct tenon_verdict *verdict);

/* An Ed25519 key: a private one signs and verifies, a public one verifies. */
struct tenon_key;
struct tenon_key *tenon_key_read(const char *pem, size_t size, struct tenon_error *error);
void tenon_key_free(struct tenon_key *key);

/* The receipt in its RFC 8785 form, signed unless the key is NULL. The caller frees it with free. */
char *tenon_receipt_json(const struct tenon_receipt *receipt, const struct tenon_key *key,
                         struct tenon_error *error);

struct tenon_verification {
    unsigned drift; /* a set of enum tenon_drift; 0 if the stored receipt is faithful */
    bool is_signed;
};

/* The edition under which a stored receipt was made, from 1; 0 after an error, such as a later edition. */
unsigned tenon_receipt_edition(const char *json, size_t size, struct tenon_error *error);

/*
 * Compares a stored receipt with the one from a new NAME_accept. A signed receipt needs the key that signed
 * it, and a key needs a signed receipt. For a receipt of an earlier edition, the generation is judged once
 * more under that edition, so hooks run again.
 */
TENON_NODISCARD bool tenon_verify(const struct tenon_receipt *replayed, const char *json, size_t size,
                                  const struct tenon_key *key, struct tenon_verification *verification,
                                  struct tenon_error *error);

#ifdef __cplusplus
}
#endif

#endif
