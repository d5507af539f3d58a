/* tenon corpus and tenon test. */
#include "support/test.h"

#include "support/sandbox.h"

static const char parcel[] = "tenon: 1\n"
                             "name: parcel\n"
                             "schema:\n"
                             "  type: object\n"
                             "  required: [code, grams, boxes]\n"
                             "  properties:\n"
                             "    code: {type: string, pattern: '^[A-Z]{2}[0-9]+$', maxLength: 8}\n"
                             "    grams: {type: integer, minimum: 1, maximum: 900}\n"
                             "    speed: {enum: [slow, fast]}\n"
                             "    top: {type: string}\n"
                             "    boxes:\n"
                             "      type: array\n"
                             "      maxItems: 3\n"
                             "      items: {type: object, required: [id], properties: {id: {type: string}}}\n"
                             "rules:\n"
                             "- {unique: /boxes/*/id, code: same_box}\n"
                             "- {each: /top, in: /boxes/*/id, code: no_such_box}\n";

static struct sandbox *with_corpus(void **state)
{
    put_file(*state, "parcel.yaml", parcel);
    expect_exit(*state, 0, "tenon corpus parcel.yaml > cases.jsonl");
    return *state;
}

static void every_constraint_and_rule_gets_a_case(void **state)
{
    static const char *const labels[] = {
        "\"expect\":\"pattern_mismatch\",\"stage\":\"semantics\",\"path\":\"/code\"",
        "\"expect\":\"too_long\",\"stage\":\"semantics\",\"path\":\"/code\"",
        "\"expect\":\"too_many_items\",\"stage\":\"semantics\",\"path\":\"/boxes\"",
        "\"expect\":\"schema_mismatch\",\"stage\":\"structure\",\"path\":\"/boxes/0/id\"",
        "\"expect\":\"same_box\",\"stage\":\"semantics\",\"path\":\"/boxes/1/id\"",
        "\"expect\":\"no_such_box\",\"stage\":\"semantics\",\"path\":\"/top\"",
        "\\\"grams\\\":900,",
        "\\\"grams\\\":901,",
        "\\\"grams\\\":0,",
        "\\\"slow\\\"",
        "\\\"fast\\\"",
    };
    struct sandbox *box = with_corpus(state);

    assert_string_equal(box->err, "");
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        expect_mention(file_text(box, "cases.jsonl"), labels[i]);
    expect_exit(box, 0, "tenon test parcel.yaml cases.jsonl");
    expect_mention(box->out, " passed, 0 failed");
}

static void the_seed_alone_decides_the_bytes(void **state)
{
    struct sandbox *box = with_corpus(state);

    expect_exit(box, 0, "tenon corpus parcel.yaml --seed 1 | cmp - cases.jsonl");
    expect_exit(box, 1, "tenon corpus parcel.yaml --seed 2 > other && cmp -s other cases.jsonl");
}

static void a_constraint_that_cannot_break_alone_is_named(void **state)
{
    put_file(*state, "pin.yaml", "{type: string, pattern: '^[0-9]{4}$', maxLength: 4}");
    expect_exit(*state, 0, "tenon corpus pin.yaml --format suite");
    expect_mention(((struct sandbox *)*state)->err, "no case reaches maxLength");
    expect_mention(((struct sandbox *)*state)->out, "\"valid\":false");
}

static void a_loosened_or_moved_check_fails_the_corpus(void **state)
{
    struct sandbox *box = with_corpus(state);

    expect_exit(box, 1,
                "sed 's/900/901/; s/same_box/twins/' parcel.yaml > new.yaml && tenon test new.yaml "
                "cases.jsonl --junit r.xml");
    expect_mention(box->out, "expected out_of_range (semantics) at /grams, but got accepted");
    expect_mention(box->out, "expected same_box (semantics) at /boxes/1/id, but got twins");
    expect_mention(file_text(box, "r.xml"), "failures=\"2\"");
}

static void payloads_are_added_to_lines_and_folders(void **state)
{
    struct sandbox *box = with_corpus(state);

    put_file(box, "bad.json", "{\"code\": \"<&>\", \"grams\": 1, \"boxes\": []}");
    put_file(box, "kept/accept/good.json",
             "\xef\xbb\xbf{\"code\": \"AB1\", \"grams\": 1, \"boxes\": []}\r\n");
    expect_exit(box, 0, "tenon test parcel.yaml kept --add bad.json && cmp bad.json kept/reject/*");
    expect_exit(box, 1, "tenon test parcel.yaml own.jsonl --add bad.json --expect accepted");
    expect_exit(box, 1, "tenon test parcel.yaml kept own.jsonl");
    expect_mention(box->out, "own.jsonl:1: expected accepted, but got pattern_mismatch");
    expect_mention(box->out, "2 passed, 1 failed");
}

static void a_faulty_corpus_gives_no_answer(void **state)
{
    struct sandbox *box = with_corpus(state);

    put_file(box, "typo.jsonl",
             "\r\n{\"payload\": \"1\", \"expect\": \"schema_mismatch\", \"stgae\": \"syntax\"}\r\n");
    expect_exit(box, 2, "tenon test parcel.yaml typo.jsonl");
    expect_mention(box->err, "typo.jsonl:2:47: error: unknown key 'stgae'; did you mean 'stage'?");
    expect_exit(box, 2, "mkdir empty && tenon test parcel.yaml empty");
    expect_mention(box->err, "holds no case");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_constraint_and_rule_gets_a_case),
        SANDBOX_TEST(the_seed_alone_decides_the_bytes),
        SANDBOX_TEST(a_constraint_that_cannot_break_alone_is_named),
        SANDBOX_TEST(a_loosened_or_moved_check_fails_the_corpus),
        SANDBOX_TEST(payloads_are_added_to_lines_and_folders),
        SANDBOX_TEST(a_faulty_corpus_gives_no_answer),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
