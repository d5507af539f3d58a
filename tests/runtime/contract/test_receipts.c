#include <stdlib.h>
#include <string.h>

#include <openssl/pem.h>

#include "runtime/contract/hearing.h"
#include "tenon/gen/descriptor.h"

/* The key whose seed is that byte 32 times. */
static struct tenon_key *make_key(unsigned char byte, bool is_private)
{
    unsigned char seed[32];
    EVP_PKEY *pair =
        EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, NULL, memset(seed, byte, sizeof seed), sizeof seed);
    BIO *output = BIO_new(BIO_s_mem());
    struct tenon_key *key;
    char *pem;
    long size;

    assert_true(is_private ? PEM_write_bio_PrivateKey(output, pair, NULL, NULL, 0, NULL, NULL)
                           : PEM_write_bio_PUBKEY(output, pair));
    size = BIO_get_mem_data(output, &pem);
    key = tenon_key_read(pem, (size_t)size, NULL);
    assert_non_null(key);
    BIO_free(output);
    EVP_PKEY_free(pair);
    return key;
}

static const char *issue(struct hearing *hearing, const struct tenon_key *key)
{
    char *json = tenon_receipt_json(&hearing->receipt, key, &hearing->error);
    const char *copy;

    assert_non_null(json);
    copy = arena_printf(&hearing->arena, "%s", json);
    free(json);
    return copy;
}

static unsigned drift_of(struct hearing *hearing, const char *receipt, const struct tenon_key *key)
{
    struct tenon_verification verification;

    replay(hearing);
    if (!tenon_verify(&hearing->receipt, receipt, strlen(receipt), key, &verification, &hearing->error))
        fail_msg("%s", hearing->error.message);
    return verification.drift;
}

static void judge_a_faulty_answer(struct hearing *hearing)
{
    hearing->envelope.payload =
        string_of(edited(hearing, hearing->envelope.payload.data, "\"c2\"]", "\"c9\"]"));
    assert_outcome(hearing, TENON_REJECTED, "semantics /root_cause/claim_ids/1 unknown_claim_id");
}

static void an_edited_receipt_is_blamed(void **state)
{
    static const char *const edits[][2] = {
        {"\"rejected\"", "\"accepted\""},
        {"unknown_claim_id", "other"},
        {"claim_ids/1", "claim_ids/0"},
        {"semantics", "evidence"},
        {"\"payload_sha256\":\"", "\"payload_sha256\":\"0"},
        {"manifest_sha256\":\"", "manifest_sha256\":\"0"},
        {"\"validator_release\":\"", "\"validator_release\":\"0"},
        {"\"fence_stripped\":false", "\"fence_stripped\":true"},
        {"\"more_violations\":false", "\"more_violations\":true"},
        {"\"hooks_ran\":true", "\"hooks_ran\":false"},
        {"\"refusal\":null", "\"refusal\":\"\""},
    };
    struct hearing *hearing = *state;
    const char *receipt;

    judge_a_faulty_answer(hearing);
    receipt = issue(hearing, NULL);
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_int_equal(drift_of(hearing, edited(hearing, receipt, edits[i][0], edits[i][1]), NULL),
                         TENON_DRIFT_RECEIPT);
    assert_int_equal(drift_of(hearing, edited(hearing, receipt, "expected", "Worded otherwise:"), NULL), 0);
}

#define UNKNOWN(index) "semantics /root_cause/claim_ids/" #index " unknown_claim_id"

static void a_list_that_was_cut_for_memory_verifies_against_the_full_one(void **state)
{
    struct hearing *hearing = *state;
    size_t capacity = hearing->parser.capacity;

    assert_outcome(hearing, TENON_ACCEPTED, "");
    hearing->envelope.payload = string_of(
        edited(hearing, hearing->envelope.payload.data, "\"c2\"]", "\"5\",\"6\",\"7\",\"8\",\"9\"]"));
    assert_outcome(hearing, TENON_REJECTED,
                   UNKNOWN(1) "; " UNKNOWN(2) "; " UNKNOWN(3) "; " UNKNOWN(4) "; " UNKNOWN(5));

    const char *full = issue(hearing, NULL);

    for (hearing->parser.capacity = 0; replay(hearing) == TENON_OUT_OF_MEMORY;)
        hearing->parser.capacity += 8;
    assert_true(hearing->receipt.violation_count < 5 && hearing->receipt.more_violations);

    const char *cut = issue(hearing, NULL);

    assert_int_equal(drift_of(hearing, full, NULL), 0);
    hearing->parser.capacity = capacity;
    assert_int_equal(drift_of(hearing, cut, NULL), 0);
    assert_int_equal(drift_of(hearing, edited(hearing, cut, "claim_ids/1", "claim_ids/2"), NULL),
                     TENON_DRIFT_RECEIPT);
    assert_int_equal(drift_of(hearing, edited(hearing, cut, "violations\":true", "violations\":false"), NULL),
                     TENON_DRIFT_RECEIPT);
}

static void a_changed_input_is_named(void **state)
{
    struct hearing *hearing = *state;
    const char *receipt, *contract = arena_printf(&hearing->arena, "%s", hearing->contract->record.json.data);

    assert_outcome(hearing, TENON_ACCEPTED, "");
    receipt = issue(hearing, NULL);
    reread_contract(hearing, edited(hearing, contract, "65536", "65535"));
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_CONTRACT);
    reread_contract(hearing, edited(hearing, contract, "lines:40-41", "lines:40-42"));
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_CONTRACT | TENON_DRIFT_EVIDENCE);
    hearing->terms.evidence_json = string_of("[]");
    rebind(hearing);
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_CONTRACT | TENON_DRIFT_EVIDENCE);
    reread_contract(hearing, contract);
    reread_generation(hearing, edited(hearing, hearing->generation->record.json.data, "model-1", "model-2"));
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_GENERATION);
}

static void a_changed_definition_is_named(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_definition definition = *hearing->protocol.definition;
    const char *receipt;

    assert_outcome(hearing, TENON_ACCEPTED, "");
    receipt = issue(hearing, NULL);
    hearing->protocol = (struct tenon_protocol){.definition = &definition}; /* dialects may change freely */
    assert_int_equal(drift_of(hearing, receipt, NULL), 0);
    definition.check = NULL;
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_HOOKS);
    definition.rules_sha256 = DIGEST("0");
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_RULES);
    definition.schema_sha256 = DIGEST("0");
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_SCHEMA);
}

static void a_verdict_by_the_schema_alone_says_so(void **state)
{
    struct hearing *hearing = *state;
    const char *receipt;

    judge_a_faulty_answer(hearing);
    hearing->protocol.schema_only = true;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    receipt = issue(hearing, NULL);
    assert_non_null(strstr(receipt, "\"schema_only\":true"));
    assert_null(strstr(receipt, "accepted"));
    assert_int_equal(drift_of(hearing, receipt, NULL), 0);
    hearing->protocol.schema_only = false;
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_HOOKS);
}

static void a_program_replays_an_earlier_edition(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_definition definition = *hearing->protocol.definition;
    const char *receipt;

    hearing->protocol.schema_only = true;
    assert_outcome(hearing, TENON_ACCEPTED, "");
    receipt = edited(hearing, issue(hearing, NULL), "\"edition\":2,", "");
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_RECEIPT | TENON_DRIFT_EDITION);
    receipt = edited(hearing, receipt, "well_formed", "accepted");
    assert_int_equal(drift_of(hearing, receipt, NULL), 0);
    definition.schema_sha256 = DIGEST("0");
    hearing->protocol.definition = &definition;
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_SCHEMA | TENON_DRIFT_EDITION);
    assert_non_null(strstr(tenon_drift_meaning(TENON_DRIFT_EDITION), "tenon verify"));
}

static void only_the_right_signature_passes(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_key *signer = make_key(1, true), *public_key = make_key(1, false),
                     *stranger = make_key(2, true);
    const char *receipt;

    judge_a_faulty_answer(hearing);
    receipt = issue(hearing, signer);
    assert_int_equal(drift_of(hearing, receipt, public_key), 0);
    assert_int_equal(drift_of(hearing, receipt, signer), 0);
    assert_int_equal(drift_of(hearing, receipt, NULL), TENON_DRIFT_SIGNER);
    assert_int_equal(drift_of(hearing, receipt, stranger), TENON_DRIFT_SIGNATURE);
    assert_int_equal(drift_of(hearing, issue(hearing, stranger), public_key), TENON_DRIFT_SIGNATURE);
    assert_int_equal(drift_of(hearing, issue(hearing, NULL), public_key), TENON_DRIFT_SIGNATURE);
    assert_int_equal(drift_of(hearing, edited(hearing, receipt, "expected", "x"), public_key),
                     TENON_DRIFT_SIGNATURE);
    assert_int_equal(drift_of(hearing, edited(hearing, receipt, "expected", "x"), NULL),
                     TENON_DRIFT_SIGNATURE);
    assert_int_equal(drift_of(hearing, edited(hearing, receipt, "ed25519", "none"), NULL),
                     TENON_DRIFT_SIGNATURE);
    assert_null(tenon_receipt_json(&hearing->receipt, public_key, &hearing->error));
    assert_null(tenon_key_read("no key", 6, &hearing->error));
    tenon_key_free(signer);
    tenon_key_free(public_key);
    tenon_key_free(stranger);
}

static void no_verdict_gets_no_receipt(void **state)
{
    struct hearing *hearing = *state;

    assert_int_equal(replay(hearing), TENON_MISUSE);
    assert_null(tenon_receipt_json(&hearing->receipt, NULL, &hearing->error));
    assert_outcome(hearing, TENON_ACCEPTED, "");
    tenon_parser_init(&hearing->parser, NULL, 0);
    assert_int_equal(replay(hearing), TENON_OUT_OF_MEMORY);
    assert_null(tenon_receipt_json(&hearing->receipt, NULL, &hearing->error));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HEARING_TEST(an_edited_receipt_is_blamed),
        HEARING_TEST(a_list_that_was_cut_for_memory_verifies_against_the_full_one),
        HEARING_TEST(a_changed_input_is_named),
        HEARING_TEST(a_changed_definition_is_named),
        HEARING_TEST(a_verdict_by_the_schema_alone_says_so),
        HEARING_TEST(only_the_right_signature_passes),
        HEARING_TEST(no_verdict_gets_no_receipt),
        HEARING_TEST(a_program_replays_an_earlier_edition),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
