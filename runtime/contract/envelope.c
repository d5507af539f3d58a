/* The first stage: all that can be judged without reading the payload. */
#include <string.h>

#include "bound.h"

/* No violation here lies inside the payload, so the path is empty and the keyword names the record's field.
 */
#define RETURN_VIOLATION_IF(condition, code, field, message)                                             \
    do {                                                                                                 \
        static const struct tenon_violation violation = {TENON_STAGE_ENVELOPE, "", code, field, message, \
                                                         TENON_NO_OFFSET,      0,  0};                   \
        if (condition)                                                                                   \
            return &violation;                                                                           \
    } while (0)

#define SPELT(number) #number
#define IDENTITY(most) "expected null, or 1 to " SPELT(most) " bytes without control characters"

static bool is_bad_identity(const char *text)
{
    size_t size = 0;

    if (!text)
        return false;
    while (size < TENON_MAX_IDENTITY_BYTES && (unsigned char)text[size] >= 0x20 && text[size] != 0x7f)
        size++;
    return size == 0 || text[size] != '\0';
}

static bool is_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static bool is_digest(const char *text)
{
    const size_t size = TENON_SHA256_TEXT_SIZE - 1;

    return text && strspn(text, "0123456789abcdef") == size && text[size] == '\0';
}

static bool state_is_possible(const struct tenon_envelope *envelope, enum tenon_edition edition)
{
    bool has_payload = envelope->payload.data, has_refusal = envelope->refusal;

    switch (envelope->finish_reason) {
    case TENON_FINISH_STOP:
        return has_payload && !has_refusal;
    case TENON_FINISH_REFUSAL:
        return !has_payload && has_refusal;
    case TENON_FINISH_LENGTH:
    case TENON_FINISH_CONTENT_FILTER:
        return !has_refusal;
    case TENON_FINISH_PROVIDER_ERROR:
    case TENON_FINISH_NO_OUTPUT:
        return !has_payload && !has_refusal;
    case TENON_FINISH_STOPPED_EARLY:
        return has_payload && !has_refusal && edition != TENON_EDITION_1;
    }
    return false;
}

static const struct tenon_violation *generation_violation(const struct tenon_envelope *envelope,
                                                          enum tenon_edition edition)
{
    RETURN_VIOLATION_IF(is_bad_identity(envelope->model_release), "invalid_generation", "model_release",
                        IDENTITY(TENON_MAX_IDENTITY_BYTES));
    RETURN_VIOLATION_IF(is_bad_identity(envelope->provider_request_id), "invalid_generation",
                        "provider_request_id", IDENTITY(TENON_MAX_IDENTITY_BYTES));
    RETURN_VIOLATION_IF((unsigned)envelope->route >= TENON_ROUTE_COUNT, "invalid_generation", "route",
                        "expected the name of a route, or null");
    RETURN_VIOLATION_IF(
        !tenon_decoding_mode_name(envelope->decoding_mode), "invalid_generation", "decoding_mode",
        "expected strict_schema, grammar, token_mask, forced_tool, json_mode or unconstrained");
    RETURN_VIOLATION_IF(
        envelope->decoding_mode == TENON_DECODING_TOKEN_MASK && !is_digest(envelope->vocabulary_sha256),
        "invalid_generation", "vocabulary_sha256", "expected the digest of the vocabulary that was masked");
    RETURN_VIOLATION_IF(!state_is_possible(envelope, edition), "invalid_generation", "finish_reason",
                        "expected a known finish reason, with just the payload or refusal that goes with it");
    return NULL;
}

static const struct tenon_violation *contract_violation(enum tenon_drift drift)
{
    RETURN_VIOLATION_IF(drift == TENON_DRIFT_SCHEMA, "contract_mismatch", "json_schema_sha256",
                        "expected a contract that was bound to this schema");
    RETURN_VIOLATION_IF(drift == TENON_DRIFT_RULES, "contract_mismatch", "rules_sha256",
                        "expected a contract that was bound to these rules and limits");
    RETURN_VIOLATION_IF(drift == TENON_DRIFT_EVIDENCE, "contract_mismatch", "evidence_manifest_sha256",
                        "expected the evidence that the contract was bound with");
    RETURN_VIOLATION_IF(drift != TENON_DRIFT_NONE, "contract_mismatch", "contract_id",
                        "expected a contract that was bound to this version of this definition");
    return NULL;
}

/*
 * The contract's digests count, not those compiled in: a later release may spell a dialect otherwise. A
 * server may have made its grammar from the route's schema.
 */
bool tenon_contract_has_route(const struct tenon_contract *contract, enum tenon_route route,
                              enum tenon_decoding_mode mode, const char *decoder_sha256)
{
    const struct tenon_bound_contract *bound = tenon_bound(contract);

    if (!decoder_sha256)
        return !tenon_decoding_is_strict(mode);
    if (mode == TENON_DECODING_TOKEN_MASK && route != TENON_ROUTE_NONE)
        return false;
    return ((unsigned)route < TENON_ROUTE_COUNT && is_same(decoder_sha256, bound->route_digests[route])) ||
           (mode == TENON_DECODING_GRAMMAR &&
            is_same(decoder_sha256, TENON_TEXT_OF(bound->record, grammar_sha256)));
}

static const struct tenon_violation *request_violation(const struct tenon_contract *contract,
                                                       const struct tenon_envelope *envelope)
{
    RETURN_VIOLATION_IF(!is_same(envelope->contract_sha256, contract->record.sha256), "contract_mismatch",
                        "contract_sha256", "expected a generation that was requested under this contract");
    RETURN_VIOLATION_IF(
        !contract->terms.allow_loose_decoding && !tenon_decoding_is_strict(envelope->decoding_mode),
        "strict_decoding_required", "decoding_mode", "expected strict_schema, grammar or token_mask");
    RETURN_VIOLATION_IF(!tenon_contract_has_route(contract, envelope->route, envelope->decoding_mode,
                                                  envelope->decoder_schema_sha256),
                        "decoder_schema_mismatch", "decoder_schema_sha256",
                        "expected the digest that the contract holds for this route");
    return NULL;
}

static const struct tenon_violation *output_violation(const struct tenon_contract *contract,
                                                      const struct tenon_envelope *envelope)
{
    RETURN_VIOLATION_IF(envelope->finish_reason == TENON_FINISH_LENGTH, "incomplete_generation",
                        "finish_reason", "expected a finished answer, but the token limit cut it off");
    RETURN_VIOLATION_IF(envelope->finish_reason == TENON_FINISH_CONTENT_FILTER, "content_filtered",
                        "finish_reason", "expected a finished answer, but the provider's filter stopped it");
    RETURN_VIOLATION_IF(envelope->payload.data && envelope->payload.size > contract->terms.max_output_bytes,
                        "output_too_large", "max_output_bytes",
                        "expected no more bytes than the contract allows");
    return NULL;
}

const struct tenon_violation *tenon_envelope_violation(const struct tenon_definition *definition,
                                                       const struct tenon_contract *contract,
                                                       const struct tenon_envelope *envelope)
{
    const struct tenon_violation *violation = generation_violation(envelope, definition->edition);

    if (!violation)
        violation = contract_violation(tenon_contract_drift(contract, definition));
    if (!violation)
        violation = request_violation(contract, envelope);
    return violation ? violation : output_violation(contract, envelope);
}
