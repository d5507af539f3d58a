#include <string.h>

#include "runtime/contract/hearing.h"

static void assert_canonical(const struct tenon_record *record, const char *expected)
{
    char digest[TENON_SHA256_TEXT_SIZE];

    assert_string_equal(record->json.data, expected);
    assert_true(tenon_sha256(expected, strlen(expected), digest));
    assert_string_equal(record->sha256, digest);
}

static void assert_error(const struct hearing *hearing, const void *result, const char *part)
{
    assert_null(result);
    if (!strstr(hearing->error.message, part))
        fail_msg("'%s' is not in '%s'", part, hearing->error.message);
}

static void the_digest_is_sha256(void **state)
{
    char digest[TENON_SHA256_TEXT_SIZE];

    (void)state;
    assert_true(tenon_sha256("abc", 3, digest));
    assert_string_equal(digest, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

static void a_generation_is_hashed_as_it_was_written(void **state)
{
    struct hearing *hearing = *state;

    reread_generation(
        hearing,
        "{ \"schema_version\": 1.0, \"refusal\": null, \"finish_reason\": \"eos\",\n"
        "\"payload\": \"\\u00e9\\/\\u000A\", \"usage\": {\"output_tokens\": 2e1, \"input_tokens\": 1}}");
    assert_canonical(
        &hearing->generation->record,
        "{\"finish_reason\":\"eos\",\"payload\":\"\xc3\xa9/\\n\",\"refusal\":null,\"schema_version\":1,"
        "\"usage\":{\"input_tokens\":1,\"output_tokens\":20}}");
    assert_int_equal(replay(hearing), TENON_REJECTED);
    assert_violations(&hearing->parser, "envelope '' invalid_generation");
}

static void an_escaped_nul_is_kept(void **state)
{
    static const char json[] = "{\"payload\":\"\\u0000\\u0001\\\\u0000\\u0002\\u0000\",\"schema_version\":1}";
    struct hearing *hearing = *state;

    reread_generation(hearing, json);
    assert_canonical(&hearing->generation->record, json);
    assert_int_equal(hearing->generation->envelope.payload.size, 10);
    assert_memory_equal(hearing->generation->envelope.payload.data, "\0\1\\u0000\2\0", 10);
}

static void optional_parts_survive_a_round_trip(void **state)
{
    struct hearing *hearing = *state;
    const struct tenon_envelope *read;

    hearing->envelope.has_usage = true;
    hearing->envelope.output_tokens = 7;
    hearing->envelope.provider_status.http_status = 200;
    hearing->envelope.provider_status.message = "cut in the midd\xc3";
    hearing->envelope.grammar.tokenizer = "bpe";
    assert_outcome(hearing, TENON_ACCEPTED, "");
    read = &hearing->generation->envelope;
    assert_true(read->has_usage && read->output_tokens == 7 && read->provider_status.http_status == 200);
    assert_string_equal(read->provider_status.message, "cut in the midd");
    assert_string_equal(read->grammar.tokenizer, "bpe");
    assert_null(read->grammar.compiler);
}

static void a_contracts_maps_are_sorted_by_utf16(void **state)
{
    struct hearing *hearing = *state;
    const char *bound = hearing->contract->record.json.data;
    const char *sorted =
        edited(hearing, bound, "\"settings\":{}",
               "\"settings\":{\"a\":[true,-1],\"ab\":2,\"\xf0\x9f\x98\x82\":3,\"\xef\xac\xb3\":4}");

    reread_contract(hearing,
                    edited(hearing, bound, "\"settings\":{}",
                           "\"settings\":{\"\\ufb33\":4,\"ab\":2,\"\\ud83d\\ude02\":3,\"a\":[true,-1]}"));
    assert_canonical(&hearing->contract->record, sorted);
}

static void unknown_fields_and_versions_are_refused(void **state)
{
    static const char *const generations[][2] = {
        {"{\"schema_version\":1,\"trusted\":true}", "not a generation: /trusted"},
        {"{\"schema_version\":2}", "/schema_version"},
        {"{\"schema_version\":1,\"payload\":\"\",\"payload_hex\":\"\"}", "both"},
        {"{\n", "line 2"},
        {"", "line 1"},
    };
    struct hearing *hearing = *state;
    const char *contract = edited(hearing, hearing->contract->record.json.data, "{", "{\"trusted\":true,");

    assert_error(hearing, tenon_contract_read(contract, strlen(contract), &hearing->error),
                 "not a contract: /trusted");
    for (size_t i = 0; i < COUNT_OF(generations); i++)
        assert_error(hearing,
                     tenon_generation_read(generations[i][0], strlen(generations[i][0]), &hearing->error),
                     generations[i][1]);
}

#define SETTING(...) .settings = {&(struct tenon_setting){__VA_ARGS__}, 1}
#define SOURCE(id, digest) "{\"id\":\"" id "\",\"sha256\":\"" digest "\"}"

static void terms_that_widen_or_make_no_sense_are_refused(void **state)
{
    static const char *const severities[] = {"low", "apocalyptic"};
    const struct {
        struct tenon_terms terms;
        const char *part;
    } cases[] = {
        {{.max_output_bytes = 65537}, "max_output_bytes can only narrow"},
        {{SETTING("max_claims", NULL, 33)}, "maximum of 32"},
        {{SETTING("allowed_severities", severities, 2)}, "'apocalyptic' is not among"},
        {{SETTING("max_clams", NULL, 1)}, "max_clams"},
        {{.behavior_sha256 = "abc"}, "/behavior_sha256"},
        {{.evidence = {.entries = &(struct tenon_evidence){.id = "a"}, .count = 1}}, "/evidence/0/sha256"},
        {{.evidence_json = string_of("[" SOURCE("a", "abc") "]")}, "/0/sha256"},
        {{.evidence_json = string_of("[" SOURCE("a", DIGEST("0")) "," SOURCE("a", DIGEST("1")) "]")},
         "/evidence/1/id"},
    };
    struct hearing *hearing = *state;

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_error(hearing, tenon_bind(&incident_protocol, &cases[i].terms, &hearing->error),
                     cases[i].part);
}

static void a_large_manifest_is_sorted_when_bound(void **state)
{
    enum {
        COUNT = 20000
    };
    static const char *const locators[] = {"time:09:00-09:30", "lines:10-14"};
    struct hearing *hearing = *state;
    struct tenon_evidence *entries = NEW_ARRAY(&hearing->arena, struct tenon_evidence, COUNT);
    const struct tenon_manifest *bound;

    for (size_t i = 0; i < COUNT; i++)
        entries[i] = (struct tenon_evidence){arena_printf(&hearing->arena, "e%zu", COUNT - i), DIGEST("0"),
                                             locators, 2};
    entries[7].id = "latency-graph";
    entries[COUNT - 7].id = "deploy-log";
    hearing->terms = (struct tenon_terms){.evidence = tenon_manifest_of(entries, COUNT)};
    rebind(hearing);
    bound = &hearing->contract->terms.evidence;
    assert_true(tenon_manifest_of(bound->entries, bound->count).known_sorted);
    assert_outcome(hearing, TENON_ACCEPTED, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_digest_is_sha256),
        HEARING_TEST(a_generation_is_hashed_as_it_was_written),
        HEARING_TEST(an_escaped_nul_is_kept),
        HEARING_TEST(optional_parts_survive_a_round_trip),
        HEARING_TEST(a_contracts_maps_are_sorted_by_utf16),
        HEARING_TEST(unknown_fields_and_versions_are_refused),
        HEARING_TEST(terms_that_widen_or_make_no_sense_are_refused),
        HEARING_TEST(a_large_manifest_is_sorted_when_bound),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
