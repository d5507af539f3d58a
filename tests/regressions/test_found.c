/* Faults that the fuzzers found, each cut down to the smallest input that shows it. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(no_corpus_case_is_too_deep_for_its_label),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
