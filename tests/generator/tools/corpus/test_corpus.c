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

static void a_cut_is_told_past_any_number_of_warnings(void **state)
{
    struct sandbox *box = *state;
    struct text schema = text_new(&box->arena);

    /* Each case repeats the long list, so together they pass the limit on work. */
    text_add(&schema, "type: object\nproperties:\n");
    for (int i = 0; i < 60; i++)
        text_printf(&schema, "  odd%d: {type: string, format: odd%d}\n", i, i);
    text_add(&schema, "  list: {type: array, minItems: 19000, items: {type: boolean}}\nrequired: [list]\n");
    put_file(box, "noisy.yaml", schema.data);
    expect_exit(box, 0, "tenon corpus noisy.yaml > cases.jsonl && grep -q odd59 cases.jsonl");
    expect_mention(box->err, "more warnings are not shown");
    expect_mention(box->err, "[corpus-cut-short]");
}

static void a_wide_type_that_holds_itself_gets_every_member(void **state)
{
    struct sandbox *box = *state;
    struct text schema = text_new(&box->arena);

    text_add(&schema, "type: object\nnot: {required: [self0, flag0, flag1]}\nproperties:\n");
    for (int i = 0; i < 150; i++)
        text_printf(&schema, "  self%d: {$ref: '#'}\n  flag%d: {type: boolean}\n", i, i);
    put_file(box, "wide.yaml", schema.data);
    expect_exit(box, 0, "tenon corpus wide.yaml > cases.jsonl && grep -c '[0-9] present' cases.jsonl");
    assert_string_equal(box->out, "300\n");
    assert_string_equal(box->err, "");
}

static void recursion_through_any_keyword_gets_an_answer(void **state)
{
    static const char *const loops[] = {
        "propertyNames: {$ref: '#'}",
        "propertyNames: {$ref: '#'}, minProperties: 2",
        "propertyNames: {not: {$ref: '#'}}, additionalProperties: {$ref: '#'}",
        "propertyNames: {anyOf: [{$ref: '#'}, {maxLength: 3}]}, minProperties: 1",
        "contains: {$ref: '#'}, minContains: 2",
        "items: {not: {$ref: '#'}}, minItems: 1",
        "items: {$ref: '#'}, minItems: 3, uniqueItems: true",
        "anyOf: [{const: 1}, {type: array, items: {$ref: '#'}, minItems: 3, uniqueItems: true}]",
        "dependentSchemas: {a: {properties: {a: {$ref: '#'}}, propertyNames: {$ref: '#'}}}",
        "if: {items: {$ref: '#'}}, then: {contains: {$ref: '#'}}, else: {propertyNames: {$ref: '#'}}",
        "unevaluatedProperties: {$ref: '#'}, unevaluatedItems: {$ref: '#'}, minProperties: 1",
        "patternProperties: {'^a': {$ref: '#'}}, oneOf: [{minProperties: 2}, {items: {$ref: '#'}}]",
    };
    struct sandbox *box = *state;

    put_file(box, "plain.yaml",
             "{type: object, additionalProperties: {type: integer}, propertyNames: {maxLength: 4}}");
    for (size_t i = 0; i < 2 * COUNT_OF(loops); i++) {
        put_file(box, "loop.yaml",
                 arena_printf(&box->arena, "{%s%s}", i % 2 ? "type: [object, array, integer], " : "",
                              loops[i / 2]));
        expect_exit(box, 0,
                    "tenon corpus loop.yaml > cases.jsonl && "
                    "for run in 'lint loop.yaml' 'diff loop.yaml plain.yaml' 'diff plain.yaml loop.yaml'; do "
                    "tenon $run; test $? -le 1 || exit 1; done");
    }
}

static void runs_that_add_at_once_lose_no_case(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "count.yaml", "type: integer");
    expect_exit(box, 0,
                "yes '{\"payload\":\"0\",\"expect\":\"accepted\"}' | head -n 20000 > old.jsonl; "
                "for n in 1 2 3 4; do for corpus in old.jsonl new/new.jsonl; do "
                "echo $n | tenon test count.yaml $corpus --add - > /dev/null & done; done; wait; "
                "tenon test count.yaml old.jsonl new/new.jsonl");
    expect_mention(box->out, "20008 passed, 0 failed");
}

static void the_very_bytes_are_labelled_and_kept(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "count.yaml", "type: integer");
    put_file(box, "marked",
             "\xef\xbb\xbf"
             "1\r\n");
    expect_exit(
        box, 0,
        "printf '1\\0' > nul; printf '\\377\\376' > wide; mkdir kept; "
        "tenon test count.yaml cases.jsonl --add marked && tenon test count.yaml cases.jsonl --add nul && "
        "tenon test count.yaml kept --add marked && cmp marked kept/reject/* && "
        "tenon test count.yaml kept --add wide && tenon test count.yaml kept cases.jsonl");
    expect_mention(box->out, "4 passed, 0 failed");
    expect_mention(file_text(box, "cases.jsonl"), "\xbf"
                                                  "1\\r\\n\",\"expect\":\"invalid_json\"");
    expect_mention(file_text(box, "cases.jsonl"), "\"1\\u0000\",\"expect\":\"invalid_json\"");
    expect_exit(box, 2, "tenon test count.yaml cases.jsonl --add wide");
    expect_mention(box->err, "add it to a folder instead");
}

static void a_case_remembers_its_route(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "bill.yaml", "{type: object, properties: {days: {type: integer}}}");
    put_file(box, "null.json", "{\"days\": null}");
    put_file(box, "plain/accept/null.json", "{\"days\": null}");
    expect_exit(
        box, 0,
        "mkdir kept; for corpus in kept cases.jsonl; do "
        "tenon test bill.yaml $corpus --add null.json --route openai-chat && "
        "tenon test bill.yaml $corpus --add null.json || exit; done; tenon test bill.yaml kept cases.jsonl");
    expect_mention(box->out, "added to kept as accepted\nadded to kept as schema_mismatch\n");
    expect_mention(box->out, "4 passed, 0 failed");
    expect_exit(box, 1, "tenon test bill.yaml plain");
    expect_exit(box, 0, "tenon test bill.yaml plain --route openai-chat");
}

static void no_label_rests_on_digits_that_a_double_drops(void **state)
{
    put_file(*state, "cents.yaml", "{type: number, multipleOf: 0.01, maximum: 18446744073709551615}");
    expect_exit(*state, 0, "tenon corpus cents.yaml > cases.jsonl && tenon test cents.yaml cases.jsonl");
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
        SANDBOX_TEST(a_cut_is_told_past_any_number_of_warnings),
        SANDBOX_TEST(a_wide_type_that_holds_itself_gets_every_member),
        SANDBOX_TEST(recursion_through_any_keyword_gets_an_answer),
        SANDBOX_TEST(runs_that_add_at_once_lose_no_case),
        SANDBOX_TEST(the_very_bytes_are_labelled_and_kept),
        SANDBOX_TEST(a_case_remembers_its_route),
        SANDBOX_TEST(no_label_rests_on_digits_that_a_double_drops),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
