#include <string.h>

#include "runtime/contract/hearing.h"

static void assert_rejected(struct hearing *hearing, const char *payload, const char *violations)
{
    hearing->envelope.payload = string_of(payload);
    assert_outcome(hearing, TENON_REJECTED, violations);
}

static void each_fault_has_its_stage_path_and_code(void **state)
{
    static const char *const cases[][3] = {
        {"{", "```json\n{", "syntax '' invalid_json"},
        {"]\n}", "]\n} I hope that helps!", "syntax '' invalid_json"},
        {"\"severity\"", "\"severity\": \"low\", \"severity\"", "structure /severity schema_mismatch"},
        {"\"kind\"", "\"mood\": 1, \"kind\"", "structure /claims/0/mood schema_mismatch"},
        {"{", "{\"refusal\": \"I decline.\",", "structure /refusal schema_mismatch"},
        {"\"id\": \"c2\"", "\"id\": \"c1\"",
         "semantics /claims/1/id duplicate_claim_id; semantics /root_cause/claim_ids/1 unknown_claim_id"},
        {"9800", "10001", "semantics /claims/0/confidence_bps out_of_range"},
        {"{\"evidence_id\": \"deploy-log\", \"locator\": \"lines:10-14\"}", "",
         "semantics /claims/0/citations too_few_items"},
        {"\"lines:10-14\"}",
         "\"lines:10-14\"}, {\"locator\": \"lines:10-14\", \"evidence_id\": \"deploy-log\"}",
         "semantics /claims/0/citations duplicate_items"},
        {"\"c2\"]", "\"c9\"]", "semantics /root_cause/claim_ids/1 unknown_claim_id"},
        {"\"latency-graph\"", "\"error-graph\"",
         "evidence /claims/1/citations/0/evidence_id unknown_evidence_id"},
        {"time:09:00-09:30", "lines:40-41", "evidence /claims/1/citations/0/locator unknown_locator"},
        {"[\"deploy-log\"]", "[\"pager\"]",
         "evidence /unknowns/0/attempted_evidence_ids/0 unknown_evidence_id"},
    };
    struct hearing *hearing = *state;
    const char *answer = hearing->envelope.payload.data;

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_rejected(hearing, edited(hearing, answer, cases[i][0], cases[i][1]), cases[i][2]);
    assert_rejected(hearing,
                    "{\"schema_version\":1,\"summary\":\"?\",\"severity\":\"low\",\"claims\":[],\"root_"
                    "cause\":null,\"unknowns\":[]}",
                    "semantics '' empty_assessment");
}

static void size_and_depth_are_bounded(void **state)
{
    struct hearing *hearing = *state;
    const char *answer = hearing->envelope.payload.data;

    assert_rejected(hearing,
                    edited(hearing, answer, "1", memset(arena_alloc(&hearing->arena, 5001, 1), '[', 5000)),
                    "syntax '' too_deep");
    assert_rejected(hearing, edited(hearing, answer, "Checkout", arena_printf(&hearing->arena, "%600d", 0)),
                    "semantics /summary too_long");
    hearing->terms.max_text_bytes = 59;
    rebind(hearing);
    assert_rejected(hearing, answer, "semantics /summary text_too_large");
}

static void faults_come_together_without_evidence_noise(void **state)
{
    static const char *const mild[] = {"low"};
    static const struct tenon_setting settings[] = {{"allowed_severities", mild, 1}, {"max_claims", NULL, 1}};
    struct hearing *hearing = *state;
    const char *answer = edited(hearing, hearing->envelope.payload.data, "latency-graph", "invented");

    hearing->terms.settings = (struct tenon_settings){settings, COUNT_OF(settings)};
    rebind(hearing);
    assert_rejected(
        hearing, edited(hearing, edited(hearing, answer, "9800", "10001"), "\"c2\"", "\"c1\""),
        "semantics /claims/0/confidence_bps out_of_range; semantics /claims/1/id duplicate_claim_id; "
        "semantics /root_cause/claim_ids/1 unknown_claim_id; semantics /severity severity_not_allowed; "
        "semantics /claims too_many_claims");
}

static void any_bytes_can_be_recorded_and_replayed(void **state)
{
    static const struct tenon_string payloads[] = {{"", 0}, {"{}\0", 3}, {"\"\xff\"", 3}};
    struct hearing *hearing = *state;

    for (size_t i = 0; i < COUNT_OF(payloads); i++) {
        hearing->envelope.payload = payloads[i];
        assert_outcome(hearing, TENON_REJECTED, "syntax '' invalid_json");
        assert_int_equal(hearing->generation->envelope.payload.size, payloads[i].size);
        assert_memory_equal(hearing->generation->envelope.payload.data, payloads[i].data,
                            payloads[i].size + 1);
    }
    hearing->envelope.payload = (struct tenon_string){arena_alloc(&hearing->arena, 2000000, 1), 2000000};
    assert_outcome(hearing, TENON_REJECTED, "envelope '' output_too_large");
}

/* Every text that is drawn holds this, if the manifest does not. */
#define MARK "zq"
#define DRAW(seed, ...) draw(seed, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

/* Mostly the first. */
static const char *draw(uint64_t *seed, const char *const *choices, size_t count)
{
    return choices[random_below(seed, 4) ? 0 : random_below(seed, count)];
}

static const char *draw_answer(struct arena *arena, uint64_t *seed)
{
    struct text json = text_new(arena);
    size_t claims = 1 + random_below(seed, 3);

    text_printf(&json, "{\"schema_version\":1,\"summary\":\"zq\",\"severity\":\"%s\",\"claims\":[",
                DRAW(seed, "low", "high", "zq"));
    for (size_t i = 0; i < claims; i++) {
        text_printf(&json, "%s{\"id\":\"zq%s%zu\",", i ? "," : "", DRAW(seed, "", "", "", " "), i);
        text_printf(&json, "\"kind\":\"inference\",\"statement\":\"zq\",\"confidence_bps\":%s,",
                    DRAW(seed, "1", "2", "3", "\"zq\"", "zq"));
        text_printf(&json, "\"citations\":[{\"evidence_id\":\"%s\",",
                    DRAW(seed, "deploy-log", "latency-graph", "zq"));
        text_printf(&json, "\"locator\":\"%s\"}]}",
                    DRAW(seed, "lines:10-14", "lines:40-41", "time:09:00-09:30", "zq"));
    }
    text_printf(&json, "],\"root_cause\":{\"statement\":\"zq\",\"claim_ids\":[\"%s\"]},",
                DRAW(seed, "zq0", "zq1", "zq2"));
    text_printf(&json, "\"unknowns\":[{\"question\":\"zq\",\"attempted_evidence_ids\":[\"%s\"]}]}",
                DRAW(seed, "deploy-log", "latency-graph", "zq"));
    return json.data;
}

static void assert_grounded(const struct incident *incident)
{
    bool cause_is_claimed = false;

    for (size_t i = 0; i < incident->claims.count; i++) {
        const struct incident_citation *citation = incident->claims.items[i].citations.items;

        cause_is_claimed |=
            string_equal(incident->claims.items[i].id, incident->root_cause.claim_ids.items[0]);
        if (string_is(citation->evidence_id, "deploy-log"))
            assert_memory_equal(citation->locator.data, "lines:", 6);
        else
            assert_true(string_is(citation->evidence_id, "latency-graph") &&
                        string_is(citation->locator, "time:09:00-09:30"));
    }
    assert_true(cause_is_claimed);
    assert_null(strstr(incident->unknowns.items[0].attempted_evidence_ids.items[0].data, MARK));
}

static void accepted_answers_are_grounded_and_messages_quote_nothing(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_parser *parser = &hearing->parser;
    size_t by_stage[TENON_STAGE_EVIDENCE + 1] = {0};
    uint64_t seed = 8785;

    tenon_contract_apply(hearing->contract, parser);
    for (int round = 0; round < 5000; round++) {
        const char *json = draw_answer(&hearing->arena, &seed);

        tenon_parser_reset(parser);
        if (incident_parse(parser, json, strlen(json), &hearing->incident) == TENON_ACCEPTED)
            assert_grounded(&hearing->incident);
        for (size_t i = 0; i < parser->violation_count; i++)
            assert_null(strstr(parser->violations[i].message, MARK));
        by_stage[parser->violation_count ? parser->violations[0].stage : 0]++;
    }
    for (size_t stage = 0; stage < COUNT_OF(by_stage); stage++)
        assert_true(stage == TENON_STAGE_ENVELOPE || by_stage[stage] > 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HEARING_TEST(each_fault_has_its_stage_path_and_code),
        HEARING_TEST(size_and_depth_are_bounded),
        HEARING_TEST(faults_come_together_without_evidence_noise),
        HEARING_TEST(any_bytes_can_be_recorded_and_replayed),
        HEARING_TEST(accepted_answers_are_grounded_and_messages_quote_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
