#include <string.h>

#include "runtime/contract/hearing.h"

#define INVALID "envelope '' invalid_generation"
#define MISMATCH "envelope '' contract_mismatch"
#define WRONG_DECODER "envelope '' decoder_schema_mismatch"

static void a_sound_answer_is_accepted_and_replays(void **state)
{
    struct hearing *hearing = *state;

    assert_outcome(hearing, TENON_ACCEPTED, "");
    assert_int_equal(hearing->incident.claims.count, 2);
    assert_string_equal(hearing->receipt.hooks_release, "incident-assessment/1");
}

static void every_cell_of_the_state_table(void **state)
{
    /* For neither, a payload, a refusal, and both. The payload is valid JSON, also where it is a prefix. */
    static const struct {
        enum tenon_finish_reason reason;
        struct {
            enum tenon_status outcome;
            const char *violation;
        } cells[4];
    } rows[] = {
        {TENON_FINISH_STOP, {[1] = {TENON_ACCEPTED, ""}}},
        {TENON_FINISH_REFUSAL, {[2] = {TENON_REFUSED, ""}}},
        {TENON_FINISH_LENGTH,
         {{TENON_REJECTED, "envelope '' incomplete_generation"},
          {TENON_REJECTED, "envelope '' incomplete_generation"}}},
        {TENON_FINISH_CONTENT_FILTER,
         {{TENON_REJECTED, "envelope '' content_filtered"},
          {TENON_REJECTED, "envelope '' content_filtered"}}},
        {TENON_FINISH_PROVIDER_ERROR, {{TENON_PROVIDER_ERROR, ""}}},
        {TENON_FINISH_NO_OUTPUT, {{TENON_NO_OUTPUT, ""}}},
        {0, {{0}}},
    };
    struct hearing *hearing = *state;
    struct tenon_string payload = hearing->envelope.payload;

    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        for (size_t cell = 0; cell < 4; cell++) {
            const char *violation = rows[row].cells[cell].violation;

            hearing->envelope.finish_reason = rows[row].reason;
            hearing->envelope.payload = cell & 1 ? payload : (struct tenon_string){0};
            hearing->envelope.refusal = cell & 2 ? "No." : NULL;
            assert_outcome(hearing, violation ? rows[row].cells[cell].outcome : TENON_REJECTED,
                           violation ? violation : INVALID);
        }
    }
}

static void identities_are_bounded(void **state)
{
    struct hearing *hearing = *state;
    const char *too_long = arena_printf(&hearing->arena, "%*d", TENON_MAX_IDENTITY_BYTES + 1, 0);
    const char *bad[] = {too_long, "", "two\nlines"};

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        hearing->envelope.model_release = bad[i];
        hearing->envelope.provider_request_id = NULL;
        assert_outcome(hearing, TENON_REJECTED, INVALID);
        hearing->envelope.model_release = NULL;
        hearing->envelope.provider_request_id = bad[i];
        assert_outcome(hearing, TENON_REJECTED, INVALID);
    }
    hearing->envelope.provider_request_id = too_long + 1;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    hearing->envelope.route = TENON_ROUTE_COUNT;
    assert_outcome(hearing, TENON_REJECTED, INVALID);
}

static void the_first_fault_alone_is_reported(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_envelope *envelope = &hearing->envelope;

    hearing->terms.max_output_bytes = 8;
    rebind(hearing);
    envelope->payload = string_of("not JSON, and never parsed");
    assert_outcome(hearing, TENON_REJECTED, "envelope '' output_too_large");
    envelope->finish_reason = TENON_FINISH_LENGTH;
    assert_outcome(hearing, TENON_REJECTED, "envelope '' incomplete_generation");
    envelope->decoder_schema_sha256 = DIGEST("0");
    assert_outcome(hearing, TENON_REJECTED, WRONG_DECODER);
    envelope->decoding_mode = TENON_DECODING_JSON_MODE;
    assert_outcome(hearing, TENON_REJECTED, "envelope '' strict_decoding_required");
    envelope->contract_sha256 = DIGEST("0");
    assert_outcome(hearing, TENON_REJECTED, MISMATCH);
    envelope->decoding_mode = 0;
    assert_outcome(hearing, TENON_REJECTED, INVALID);
}

static void the_byte_limit_is_exact(void **state)
{
    struct hearing *hearing = *state;

    hearing->parser.max_output_bytes = 1; /* the caller's own plays no part */
    hearing->terms.max_output_bytes = hearing->envelope.payload.size;
    rebind(hearing);
    assert_outcome(hearing, TENON_ACCEPTED, "");
    assert_int_equal(hearing->parser.max_output_bytes, 1);
    hearing->terms.max_output_bytes--;
    rebind(hearing);
    assert_outcome(hearing, TENON_REJECTED, "envelope '' output_too_large");
}

static void a_contract_must_fit_the_definition_and_itself(void **state)
{
    struct hearing *hearing = *state;
    const struct tenon_definition *definition = hearing->protocol.definition;
    const char *bound = arena_printf(&hearing->arena, "%s", hearing->contract->record.json.data);
    const char *const edits[][3] = {
        {definition->schema_sha256, DIGEST("0"), "json_schema_sha256"},
        {definition->rules_sha256, DIGEST("0"), "rules_sha256"},
        {"assessment/1", "assessment/2", "contract_id"},
        {"\"settings\":{}", "\"settings\":{\"max_clams\":1}", "contract_id"},
        {"lines:40-41", "lines:40-99", "evidence_manifest_sha256"},
    };

    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        reread_contract(hearing, edited(hearing, bound, edits[i][0], edits[i][1]));
        assert_outcome(hearing, TENON_REJECTED, MISMATCH);
        assert_string_equal(hearing->parser.violations[0].keyword, edits[i][2]);
    }
}

static void the_decoder_must_have_had_the_routes_schema(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_envelope *envelope = &hearing->envelope;

    envelope->route = TENON_ROUTE_BEDROCK; /* which the definition does not name */
    assert_outcome(hearing, TENON_REJECTED, WRONG_DECODER);
    envelope->route = TENON_ROUTE_NONE;
    envelope->decoder_schema_sha256 = INCIDENT_SCHEMA_SHA256;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    envelope->decoder_schema_sha256 = NULL;
    assert_outcome(hearing, TENON_REJECTED, WRONG_DECODER);
    envelope->route = TENON_ROUTE_LLAMA_CPP;
    envelope->decoder_schema_sha256 = incident_protocol.grammar_sha256;
    assert_outcome(hearing, TENON_REJECTED, WRONG_DECODER);
    envelope->decoding_mode = TENON_DECODING_GRAMMAR;
    assert_outcome(hearing, TENON_ACCEPTED, "");
}

static void token_masks_name_their_vocabulary_and_the_canonical_schema(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_envelope *envelope = &hearing->envelope;
    const char *digest = arena_printf(&hearing->arena, "%064d", 7);
    const char *bad[] = {NULL, "", digest + 1, arena_printf(&hearing->arena, "%sg", digest)};

    envelope->decoding_mode = TENON_DECODING_TOKEN_MASK;
    envelope->vocabulary_sha256 = digest;
    envelope->route = incident_protocol.dialects[0].route;
    envelope->decoder_schema_sha256 = incident_protocol.dialects[0].schema_sha256;
    assert_outcome(hearing, TENON_REJECTED, WRONG_DECODER);
    envelope->route = TENON_ROUTE_NONE;
    envelope->decoder_schema_sha256 = INCIDENT_SCHEMA_SHA256;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        envelope->vocabulary_sha256 = bad[i];
        assert_outcome(hearing, TENON_REJECTED, INVALID);
    }
}

static void loose_decoding_needs_the_contracts_leave(void **state)
{
    struct hearing *hearing = *state;

    hearing->envelope.decoder_schema_sha256 = NULL;
    for (int mode = TENON_DECODING_FORCED_TOOL; mode <= TENON_DECODING_UNCONSTRAINED; mode++) {
        hearing->envelope.decoding_mode = (enum tenon_decoding_mode)mode;
        hearing->terms.allow_loose_decoding = false;
        rebind(hearing);
        assert_outcome(hearing, TENON_REJECTED, "envelope '' strict_decoding_required");
        hearing->terms.allow_loose_decoding = true;
        rebind(hearing);
        assert_outcome(hearing, TENON_ACCEPTED, "");
    }
}

static void one_fence_is_stripped_only_on_request(void **state)
{
    struct hearing *hearing = *state;
    const char *fenced =
        arena_printf(&hearing->arena, "\n```json\r\n%s```\n", hearing->envelope.payload.data);
    const char *others[] = {"```", "`````", edited(hearing, fenced, "```\n", "``` Done."),
                            edited(hearing, fenced, "\n```json", "Here: ```json"),
                            arena_printf(&hearing->arena, "```%s```", fenced)};

    hearing->terms.allow_loose_decoding = hearing->terms.strip_markdown_fence = true;
    rebind(hearing);
    hearing->envelope.payload = string_of(fenced);
    assert_outcome(hearing, TENON_REJECTED, "syntax '' invalid_json");
    hearing->envelope.decoding_mode = TENON_DECODING_UNCONSTRAINED;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    assert_true(hearing->receipt.fence_stripped);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        hearing->envelope.payload = string_of(others[i]);
        assert_outcome(hearing, TENON_REJECTED, "syntax '' invalid_json");
    }
    hearing->terms.strip_markdown_fence = false;
    rebind(hearing);
    hearing->envelope.payload = string_of(fenced);
    assert_outcome(hearing, TENON_REJECTED, "syntax '' invalid_json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HEARING_TEST(a_sound_answer_is_accepted_and_replays),
        HEARING_TEST(every_cell_of_the_state_table),
        HEARING_TEST(identities_are_bounded),
        HEARING_TEST(the_first_fault_alone_is_reported),
        HEARING_TEST(the_byte_limit_is_exact),
        HEARING_TEST(a_contract_must_fit_the_definition_and_itself),
        HEARING_TEST(the_decoder_must_have_had_the_routes_schema),
        HEARING_TEST(token_masks_name_their_vocabulary_and_the_canonical_schema),
        HEARING_TEST(loose_decoding_needs_the_contracts_leave),
        HEARING_TEST(one_fence_is_stripped_only_on_request),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
