#include "tenon/llama.h"

#include "llama.h"
#include "runtime/contract/hearing.h"
#include "support/sandbox.h"
#include "support/texts.h"

#define UP_TO_SEVERITY "{\"schema_version\":1,\"summary\":\"Slow.\",\"severity\":\""
#define UP_TO_EVIDENCE                                                                             \
    UP_TO_SEVERITY "low\",\"claims\":[],\"root_cause\":null,\"unknowns\":[{\"question\":\"Why?\"," \
                   "\"attempted_evidence_ids\":[\""
#define ANSWER UP_TO_EVIDENCE "deploy-log\"]}]}"
#define END "<end>"

static const char *const words[] = {END, "</think>", "\":\"", "\",\"", "deploy", "audit", ": so"};

#define TOKEN_COUNT (256 + COUNT_OF(words))

static const struct llama_vocab vocab = {words, COUNT_OF(words), 256};
static struct tenon_llama_vocabulary *vocabulary;
static struct llama_sampler *sampler;

static struct llama_sampler *start(struct hearing *hearing, const struct tenon_llama_options *options)
{
    llama_sampler_free(sampler);
    return sampler = tenon_llama_sampler_new(&incident_definition, hearing->contract, vocabulary, options,
                                             &hearing->error);
}

/* Asks both ways that llama.cpp does: about the whole vocabulary, here in reverse, and about one token. */
static bool allows(llama_token token)
{
    llama_token_data all[TOKEN_COUNT], one = {token, 1, 0};
    llama_token_data_array candidates = {all, TOKEN_COUNT, -1, true};

    for (size_t i = 0; i < TOKEN_COUNT; i++)
        all[i] = (llama_token_data){(llama_token)(TOKEN_COUNT - 1 - i), 1, 0};
    sampler->iface->apply(sampler, &candidates);
    sampler->iface->apply(sampler, &(llama_token_data_array){&one, 1, -1, false});
    assert_false(candidates.sorted);
    assert_true(all[TOKEN_COUNT - 1 - (size_t)token].logit == one.logit);
    return one.logit == 1;
}

/* Takes the text's tokens, up to the first that is forbidden. */
static bool writes(const char *text)
{
    llama_token tokens[1024];
    int32_t count =
        llama_tokenize(&vocab, text, (int32_t)strlen(text), tokens, COUNT_OF(tokens), false, true);

    assert_true(count > 0);
    for (int32_t i = 0; i < count; i++) {
        if (!allows(tokens[i]))
            return false;
        sampler->iface->accept(sampler, tokens[i]);
    }
    return true;
}

static const struct tenon_envelope *expect_outcome(struct hearing *hearing, enum tenon_status outcome,
                                                   const char *violations)
{
    struct tenon_generation *generation = tenon_llama_generation(sampler, "model-1", 12, &hearing->error);

    assert_non_null(generation);
    hearing->envelope = generation->envelope;
    assert_outcome(hearing, outcome, violations);
    tenon_generation_free(generation);
    return &hearing->generation->envelope;
}

static void expect_refusal(struct hearing *hearing, const struct tenon_llama_options *options,
                           const char *reason)
{
    assert_null(start(hearing, options));
    assert_int_equal(hearing->error.code, TENON_ERROR_INPUT);
    expect_mention(hearing->error.message, reason);
}

static void an_answer_is_recorded_and_accepted(void **state)
{
    assert_non_null(start(*state, NULL));
    assert_false(writes(END));
    assert_false(writes("</think>"));
    assert_true(writes(ANSWER));
    expect_outcome(*state, TENON_REJECTED, "envelope '' incomplete_generation");
    assert_true(writes(END));
    assert_false(writes(" "));

    const struct tenon_envelope *envelope = expect_outcome(*state, TENON_ACCEPTED, "");

    assert_string_equal(envelope->payload.data, ANSWER);
    assert_int_equal(envelope->decoding_mode, TENON_DECODING_TOKEN_MASK);
    assert_string_equal(envelope->vocabulary_sha256, vocabulary->sha256);
    assert_int_equal(envelope->input_tokens, 12);
    assert_int_equal(envelope->output_tokens,
                     -llama_tokenize(&vocab, ANSWER END, sizeof ANSWER END - 1, NULL, 0, false, true));
    assert_false(envelope->reasoning_stripped);
}

static void the_contracts_terms_reach_the_masks(void **state)
{
    static const char *const severities[] = {"low"};
    static const struct tenon_setting setting = {"allowed_severities", severities, 1};
    struct hearing *hearing = *state;

    assert_non_null(start(hearing, NULL));
    assert_true(writes(UP_TO_SEVERITY "high"));
    assert_non_null(start(hearing, NULL));
    assert_true(writes(UP_TO_EVIDENCE));
    assert_false(writes("audit"));

    hearing->terms.settings = (struct tenon_settings){&setting, 1};
    hearing->terms.max_text_bytes = 16;
    hearing->terms.max_output_bytes = sizeof ANSWER - 1;
    rebind(hearing);
    assert_non_null(start(hearing, NULL));
    assert_false(writes(UP_TO_SEVERITY "high"));
    sampler->iface->reset(sampler);
    assert_true(writes("{\"schema_version\":1,\"summary\":\"0123456789abcdef"));
    assert_false(writes("g"));
    sampler->iface->reset(sampler);
    assert_true(writes(ANSWER));
    assert_false(writes(" "));
}

static void escapes_are_offered_only_where_text_needs_them(void **state)
{
    assert_non_null(start(*state, NULL));
    assert_true(writes("{\"s"));
    assert_false(writes("\\"));
    assert_true(writes("chema_version\":1,\"summary\":\"\\\"caf\\u00e9\\\"\\n\",\"severity\":\""));
    assert_false(writes("\\"));
    assert_true(writes("low"));
}

static void an_escape_is_offered_where_nothing_else_is_left(void **state)
{
    struct hearing *hearing = *state;

    hearing->terms.evidence_json =
        string_of("[{\"id\":\"log\",\"locators\":[\"\\u0001\"],\"sha256\":\"" DIGEST("1") "\"}]");
    rebind(hearing);
    assert_non_null(start(hearing, NULL));
    assert_true(
        writes(UP_TO_SEVERITY
               "low\",\"claims\":[{\"id\":\"c\",\"kind\":\"inference\",\"statement\":\"s\","
               "\"confidence_bps\":1,\"citations\":[{\"evidence_id\":\"log\",\"locator\":\"\\u0001\""));
}

static void no_zero_is_offered_past_the_maximum(void **state)
{
    static const char *const numbers[] = {"9000", "10000"};

    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        assert_non_null(start(*state, NULL));
        assert_true(writes(UP_TO_SEVERITY "low\",\"claims\":[{\"id\":\"c10e-1\",\"kind\":\"inference\","
                                          "\"statement\":\"900000\",\"confidence_bps\":"));
        assert_true(writes(numbers[i]));
        assert_false(writes("0"));
        assert_true(writes(",\"citations\""));
    }
}

static void keys_come_in_any_order_on_request(void **state)
{
    assert_non_null(start(*state, NULL));
    assert_false(writes("{\"unknowns\""));
    assert_non_null(start(*state, &(struct tenon_llama_options){.any_order = true}));
    assert_true(writes("{\"unknowns\""));
}

static void reasoning_is_free_until_its_marker(void **state)
{
    static const struct {
        const char *marker, *reasoning;
    } rows[] = {{"</think>", "An audit? </think ]}</think>"}, {"aab", "a ab aaab"}, {"So:", "So, So: so"}};

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_non_null(start(*state, &(struct tenon_llama_options){.reasoning_end = rows[i].marker}));
        for (int round = 0; round < 2; round++) {
            assert_false(writes(END));
            assert_true(writes(rows[i].reasoning));
            assert_false(writes("x"));
            assert_true(writes(ANSWER END));
            assert_string_equal(expect_outcome(*state, TENON_ACCEPTED, "")->payload.data, ANSWER);
            sampler->iface->reset(sampler);
        }
    }
}

static void reasoning_is_closed_at_its_limit(void **state)
{
    assert_non_null(start(
        *state, &(struct tenon_llama_options){.reasoning_end = "</think>\n", .max_reasoning_tokens = 3}));
    assert_true(writes("Hmm"));
    assert_null(expect_outcome(*state, TENON_REJECTED, "envelope '' incomplete_generation")->payload.data);
    assert_false(writes("m"));
    assert_true(writes("</think>"));
    assert_false(writes("{"));
    assert_true(writes("\n" ANSWER END));

    const struct tenon_envelope *envelope = expect_outcome(*state, TENON_ACCEPTED, "");

    assert_int_equal(envelope->reasoning_tokens, 5);
    assert_true(envelope->reasoning_stripped);
}

static void a_clone_goes_its_own_way_and_outlives_the_original(void **state)
{
    assert_non_null(start(*state, NULL));
    assert_true(writes(UP_TO_EVIDENCE));

    struct llama_sampler *clone = sampler->iface->clone(sampler);

    assert_true(writes("latency-graph"));
    llama_sampler_free(sampler);
    sampler = clone;
    assert_true(writes("deploy-log\"]}]}" END));
    assert_string_equal(expect_outcome(*state, TENON_ACCEPTED, "")->payload.data, ANSWER);
}

static void a_forbidden_token_ends_the_answer_as_an_error(void **state)
{
    const llama_token forbidden[] = {'x', -1, TOKEN_COUNT};

    assert_non_null(start(*state, NULL));
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        sampler->iface->accept(sampler, forbidden[i]);
        assert_false(writes("{"));
        assert_true(writes(END));
        expect_mention(expect_outcome(*state, TENON_PROVIDER_ERROR, "")->provider_status.message, "first");
        sampler->iface->reset(sampler);
    }
    assert_true(writes(ANSWER END));
    expect_outcome(*state, TENON_ACCEPTED, "");
}

static void the_sampler_is_found_in_a_chain(void **state)
{
    struct hearing *hearing = *state;
    struct llama_sampler empty = {NULL, (struct llama_sampler *[]){NULL}};
    struct llama_sampler chain = {NULL, (struct llama_sampler *[]){&empty, start(hearing, NULL), NULL}};
    struct tenon_generation *generation = tenon_llama_generation(&chain, NULL, 0, &hearing->error);

    assert_non_null(generation);
    tenon_generation_free(generation);
    assert_null(tenon_llama_generation(&empty, NULL, 0, &hearing->error));
    expect_mention(hearing->error.message, "tenon_llama_sampler_new");
}

static void what_cannot_work_is_refused_at_the_start(void **state)
{
    struct hearing *hearing = *state;
    struct tenon_definition other = incident_definition;

    expect_refusal(hearing, &(struct tenon_llama_options){.reasoning_end = ""}, "1 to 63");
    expect_refusal(hearing, &(struct tenon_llama_options){.reasoning_end = DIGEST("a")}, "1 to 63");
    expect_refusal(hearing, &(struct tenon_llama_options){.max_reasoning_tokens = 9}, "reasoning_end");
    expect_refusal(hearing, &(struct tenon_llama_options){.reasoning_end = END}, "end token");
    other.schema_sha256 = DIGEST("0");
    assert_null(tenon_llama_sampler_new(&other, hearing->contract, vocabulary, NULL, &hearing->error));
    expect_mention(hearing->error.message, "bind it again");
    assert_null(tenon_llama_sampler_new(&incident_definition, NULL, vocabulary, NULL, NULL));
    assert_null(tenon_llama_vocabulary_new(&(struct llama_vocab){words, 1, -1}, &hearing->error));
    expect_mention(hearing->error.message, "no end token");
    hearing->terms.max_output_bytes = 20;
    rebind(hearing);
    expect_refusal(hearing, NULL, "no answer can meet");
}

/* The digest is that of the listing in docs/guides/local-model.md, made with Python's hashlib. */
static void the_vocabulary_has_the_documented_digest(void **state)
{
    (void)state;
    assert_string_equal(vocabulary->sha256,
                        "527b2eecd16cf39b6eff5e0ce732bf5210eae00c2c32fc6f423c61e8c5f92ecc");
}

static void the_header_compiles_as_cxx(void **state)
{
    expect_exit(*state, 0,
                "echo '#include <tenon/llama.h>' | c++ -std=c++11 -Wall -Wextra -pedantic -Wshadow -Werror "
                "-I$TOP/runtime/include -I$TOP/tests/runtime/llama -fsyntax-only -x c++ -");
}

static int open_vocabulary(void **state)
{
    (void)state;
    return !(vocabulary = tenon_llama_vocabulary_new(&vocab, NULL));
}

static int close_vocabulary(void **state)
{
    (void)state;
    llama_sampler_free(sampler);
    tenon_llama_vocabulary_free(vocabulary);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HEARING_TEST(an_answer_is_recorded_and_accepted),
        HEARING_TEST(the_contracts_terms_reach_the_masks),
        HEARING_TEST(escapes_are_offered_only_where_text_needs_them),
        HEARING_TEST(an_escape_is_offered_where_nothing_else_is_left),
        HEARING_TEST(no_zero_is_offered_past_the_maximum),
        HEARING_TEST(keys_come_in_any_order_on_request),
        HEARING_TEST(reasoning_is_free_until_its_marker),
        HEARING_TEST(reasoning_is_closed_at_its_limit),
        HEARING_TEST(a_clone_goes_its_own_way_and_outlives_the_original),
        HEARING_TEST(a_forbidden_token_ends_the_answer_as_an_error),
        HEARING_TEST(the_sampler_is_found_in_a_chain),
        HEARING_TEST(what_cannot_work_is_refused_at_the_start),
        cmocka_unit_test(the_vocabulary_has_the_documented_digest),
        SANDBOX_TEST(the_header_compiles_as_cxx),
    };

    return cmocka_run_group_tests(tests, open_vocabulary, close_vocabulary);
}
