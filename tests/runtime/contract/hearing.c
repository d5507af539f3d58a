#include "runtime/contract/hearing.h"

#include <stdlib.h>
#include <string.h>

#include "support/texts.h"

enum {
    MEMORY_SIZE = 256 * 1024
};

int open_hearing(void **state)
{
    struct hearing *hearing = *state = calloc(1, sizeof *hearing);

    hearing->protocol = incident_protocol;
    hearing->terms.evidence_json =
        string_of(text_of_file(&hearing->arena, "examples/incident/evidence.json"));
    hearing->envelope = (struct tenon_envelope){
        .route = incident_protocol.dialects[0].route,
        .model_release = "model-1",
        .provider_request_id = "request-1",
        .decoding_mode = TENON_DECODING_STRICT_SCHEMA,
        .decoder_schema_sha256 = incident_protocol.dialects[0].schema_sha256,
        .finish_reason = TENON_FINISH_STOP,
        .payload = string_of(text_of_file(&hearing->arena, "examples/incident/answer.json")),
    };
    tenon_parser_init(&hearing->parser, arena_alloc(&hearing->arena, MEMORY_SIZE, 1), MEMORY_SIZE);
    rebind(hearing);
    return 0;
}

int close_hearing(void **state)
{
    struct hearing *hearing = *state;

    tenon_generation_free(hearing->generation);
    tenon_contract_free(hearing->contract);
    arena_free(&hearing->arena);
    free(hearing);
    return 0;
}

static void replace_contract(struct hearing *hearing, struct tenon_contract *contract)
{
    if (!contract)
        fail_msg("%s", hearing->error.message);
    tenon_contract_free(hearing->contract);
    hearing->contract = contract;
    hearing->envelope.contract_sha256 = contract->record.sha256;
}

void rebind(struct hearing *hearing)
{
    replace_contract(hearing, tenon_bind(&hearing->protocol, &hearing->terms, &hearing->error));
}

void reread_contract(struct hearing *hearing, const char *json)
{
    replace_contract(hearing, tenon_contract_read(json, strlen(json), &hearing->error));
}

static void replace_generation(struct hearing *hearing, struct tenon_generation *generation)
{
    if (!generation)
        fail_msg("%s", hearing->error.message);
    tenon_generation_free(hearing->generation);
    hearing->generation = generation;
}

void reread_generation(struct hearing *hearing, const char *json)
{
    replace_generation(hearing, tenon_generation_read(json, strlen(json), &hearing->error));
}

enum tenon_status replay(struct hearing *hearing)
{
    static const struct incident zeroed;
    enum tenon_status status;

    tenon_parser_reset(&hearing->parser);
    memset(&hearing->incident, 0xff, sizeof hearing->incident);
    status = tenon_accept(&hearing->protocol, &hearing->parser, hearing->contract, hearing->generation,
                          &hearing->incident, &hearing->receipt);
    if (status != TENON_ACCEPTED)
        assert_memory_equal(&hearing->incident, &zeroed, sizeof zeroed);
    return status;
}

void assert_outcome(struct hearing *hearing, enum tenon_status outcome, const char *violations)
{
    struct tenon_verification verification;
    enum tenon_status status;
    char *receipt;

    replace_generation(hearing, tenon_generation_new(&hearing->envelope, &hearing->error));
    status = replay(hearing);
    assert_violations(&hearing->parser, violations);
    assert_int_equal(status, outcome);
    receipt = tenon_receipt_json(&hearing->receipt, NULL, &hearing->error);
    assert_non_null(receipt);

    reread_generation(hearing, hearing->generation->record.json.data);
    replay(hearing);
    assert_true(
        tenon_verify(&hearing->receipt, receipt, strlen(receipt), NULL, &verification, &hearing->error));
    assert_int_equal(verification.drift, 0);
    free(receipt);
}

const char *edited(struct hearing *hearing, const char *text, const char *old, const char *replacement)
{
    const char *place = strstr(text, old);

    if (!place)
        fail_msg("%s is not in %s", old, text);
    return arena_printf(&hearing->arena, "%.*s%s%s", (int)(place - text), text, replacement,
                        place + strlen(old));
}
