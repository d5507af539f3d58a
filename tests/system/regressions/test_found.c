/* Faults that the fuzzers found, each cut down to the smallest input that shows it. */
#include <string.h>

#include "support/test.h"

#include "support/sandbox.h"

static void expect_sound_corpus(void **state, const char *definition)
{
    put_file(*state, "found.yaml", definition);
    expect_exit(*state, 0, "tenon corpus found.yaml > cases.jsonl && tenon test found.yaml cases.jsonl");
}

static void no_corpus_case_is_too_deep_for_its_label(void **state)
{
    expect_sound_corpus(state,
                        "{tenon: 1, limits: {max_depth: 1}, schema: {type: array, items: {type: integer}}}");
}

static void no_label_has_a_path_that_a_nul_cuts(void **state)
{
    expect_sound_corpus(state, "{type: object, required: [\"a\\0b\"]}");
}

/* The member's own bound is met either way, but the check on the object also sees the stored double. */
static void no_label_rests_on_digits_that_a_double_loses(void **state)
{
    expect_sound_corpus(state, "{type: object, required: [a],"
                               " properties: {a: {type: number, minimum: 9007199254740993}},"
                               " not: {properties: {a: {maximum: 9007199254740992}}}}");
    expect_sound_corpus(state, "{type: object, required: [a],"
                               " properties: {a: {type: number, maximum: 9007199254740993}},"
                               " not: {properties: {a: {const: 9007199254740992}}}}");
}

/* No value is found for these branches, and each was tried anew within each try at what holds it. */
static void hopeless_branches_leave_work_for_the_rest(void **state)
{
    struct sandbox *box = *state;

    expect_sound_corpus(state,
                        "$defs:\n"
                        "  a: {type: integer, not: {multipleOf: 1}}\n"
                        "  b: {oneOf: [{$ref: '#/$defs/a'}, {$ref: '#/$defs/a', minimum: 1}]}\n"
                        "  c: {oneOf: [{$ref: '#/$defs/b'}, {$ref: '#/$defs/b', minimum: 2}]}\n"
                        "  d: {type: object, required: [d], properties: {d: {$ref: '#/$defs/c'}}}\n"
                        "type: object\n"
                        "properties: {hopeless: {$ref: '#/$defs/d'}, word: {type: string, maxLength: 2}}\n");
    assert_null(strstr(box->err, "corpus-cut-short"));
    expect_mention(file_text(box, "cases.jsonl"), "too_long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(no_corpus_case_is_too_deep_for_its_label),
        SANDBOX_TEST(no_label_has_a_path_that_a_nul_cuts),
        SANDBOX_TEST(no_label_rests_on_digits_that_a_double_loses),
        SANDBOX_TEST(hopeless_branches_leave_work_for_the_rest),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
