/* The slips that people make on the command line: each gets its cause and a remedy, and does no harm. */
#include "support/sandbox.h"
#include "support/test.h"

static struct sandbox *furnished(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "note.json", "{\"type\": \"object\", \"properties\": {\"n\": {\"type\": \"integer\"}}}");
    put_file(box, "answer.json", "{\"n\": 1}");
    return box;
}

static void expect_told(struct sandbox *box, int status, const char *command, const char *words)
{
    expect_exit(box, status, command);
    expect_mention(box->err, words);
}

static void a_misspelt_word_gets_the_one_meant(void **state)
{
    struct sandbox *box = furnished(state);

    expect_told(box, 2, "tenon valdate note.json", "did you mean 'validate'?");
    expect_told(box, 2, "tenon generate note.json", "did you mean 'gen'?");
    expect_told(box, 2, "tenon gen note.json -o out --rout=vllm", "'--rout'; did you mean '--route'?");
    expect_told(box, 2, "tenon validate note.json --schema_only", "did you mean '--schema-only'?");
    expect_told(box, 2, "tenon gen note.json -open", "did you mean '--open'?");
    expect_told(box, 2, "tenon validate note.json -json", "did you mean '--json'?");
    expect_exit(box, 0, "tenon gen note.json -oout && test -f out/note.h && test ! -e pen");
}

static void wrong_operands_get_the_form_of_the_command(void **state)
{
    struct sandbox *box = furnished(state);

    expect_told(box, 2, "tenon gen note.json out", "'tenon gen DEF... --output DIR [OPTIONS]'");
    expect_told(box, 2, "tenon test note.json", "'tenon test DEF CORPUS... [OPTIONS]'");
    expect_told(box, 2, "tenon --open gen note.json", "the command comes first");
    expect_exit(box, 0, "tenon help gen");
    expect_mention(box->out, "--depfile FILE");
}

static void an_option_is_not_taken_for_a_value(void **state)
{
    struct sandbox *box = furnished(state);

    expect_told(box, 2, "tenon gen note.json -o --check", "--output needs a value");
    expect_exit(box, 0, "test ! -e ./--check");
    expect_exit(box, 0, "tenon request note.json --route vllm --model m --prompt '--stream means what?'");
    expect_exit(box, 0, "tenon request note.json --route vllm --model m --prompt=--stream");
}

static void a_dash_is_read_once_and_never_written(void **state)
{
    struct sandbox *box = furnished(state);

    expect_told(box, 2, "tenon validate - < note.json", "only once");
    expect_told(box, 2, "tenon diff - '-#/properties/n' < note.json", "only once");
    expect_told(box, 2, "tenon decode - --route vllm --request - < note.json", "only once");
    expect_told(box, 2, "tenon request - --route vllm --model m --prompt - < note.json", "only once");
    expect_told(box, 2, "tenon gen note.json -o -", "--output takes a path");
    expect_told(box, 2, "tenon test note.json answer.json --junit -", "--junit takes a path");
    expect_exit(box, 0, "test ! -e ./- && tenon stats - --html - < /dev/null");
}

static void a_file_of_another_kind_gets_its_remedy(void **state)
{
    struct sandbox *box = furnished(state);

    expect_exit(box, 0, "tenon bind note.json > contract.json && cp note.json renamed.json");
    expect_told(box, 2, "tenon validate note.json answer.json --contract note.json", "'tenon bind' printed");
    expect_told(box, 2, "tenon receipt note.json --contract contract.json --generation answer.json",
                "'tenon decode' printed");
    expect_told(box, 2, "tenon validate renamed.json answer.json --contract contract.json",
                "bound for 'note', and this is 'renamed'");
    expect_told(box, 2, "tenon test note.json answer.json", "--add FILE");
    put_file(box, "answers.jsonl", "{}\n{}\n");
    expect_told(box, 1, "tenon validate note.json answers.jsonl", "give --lines");
}

static void bind_says_what_its_options_take(void **state)
{
    struct sandbox *box = furnished(state);

    expect_told(box, 2, "tenon bind note.json --evidence answer.json", "--evidence takes [{\"id\"");
    expect_told(box, 2, "tenon bind note.json --behavior abc", "as sha256sum prints it");
    expect_told(box, 2, "tenon bind note.json --set require_strict_decoding=no", "the value is JSON");
}

static void receipt_names_what_decode_was_not_given(void **state)
{
    struct sandbox *box = furnished(state);

    put_file(box, "response.json",
             "{\"id\": \"1\", \"model\": \"m\", \"choices\": [{\"finish_reason\": \"stop\", "
             "\"message\": {\"content\": \"{}\"}}]}");
    expect_exit(box, 0, "tenon bind note.json > c.json && tenon decode response.json --route vllm > g.json");
    expect_told(box, 1, "tenon receipt note.json --contract c.json --generation g.json",
                "rejected, with contract_mismatch");
    expect_mention(box->err, "give --contract to 'tenon decode'");
    expect_mention(box->err, "the --request that was sent");
}

static void validate_runs_hooks_that_were_made_under_another_name(void **state)
{
    struct sandbox *box = furnished(state);

    expect_exit(box, 0, "tenon gen note.json -o out --name memo");
    expect_exit(box, 0, "tenon validate note.json answer.json --hooks out/memo_hooks.c --name memo");
}

static void diff_cannot_decide_when_a_piped_definition_reads_the_working_copy(void **state)
{
    struct sandbox *box = furnished(state);

    put_file(box, "note.yaml", "tenon: 1\nschema: note.json\n");
    expect_exit(box, 1, "tenon diff - note.yaml < note.yaml");
    expect_mention(box->out, "undecided: note.json was read as it is now");
    expect_told(box, 2, "mkdir up && cd up && tenon diff - ../note.yaml < ../note.yaml", "git worktree add");
    expect_exit(box, 0, "tenon diff - note.json < note.json");
    assert_string_equal(box->err, "");
}

static void diff_does_not_take_a_file_name_for_a_change(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "note.yaml", "tenon: 1\nschema: {type: object, properties: {n: {type: integer}}}\n");
    expect_exit(box, 0, "tenon diff - note.yaml --strict < note.yaml");
    assert_string_equal(box->out, "no change\n");
    expect_exit(box, 0, "for name in a b; do { cat note.yaml; echo \"name: $name\"; } > $name.yaml; done");
    expect_exit(box, 1, "tenon diff a.yaml b.yaml --strict");
    expect_mention(box->out, "a is now called b");
}

static void what_is_no_definition_is_pointed_out(void **state)
{
    struct sandbox *box = furnished(state);

    put_file(box, "model.py", "import json\nclass Note(BaseModel):\n    n: int\n");
    put_file(box, "empty.json", "\n");
    put_file(box, "bug.json", "{\"title\": \"A bug\", \"description\": \"It fails\"}");
    expect_told(box, 2, "tenon gen model.py -o out", "export a JSON Schema first");
    expect_told(box, 2, "tenon gen empty.json -o out", "there is no text");
    expect_told(box, 2, "tenon validate bug.json note.json", "give the definition first");
}

static void a_wrapped_schema_is_named_after_its_file(void **state)
{
    put_file(*state, "search.json", "{\"name\": \"s\", \"input_schema\": {\"type\": \"string\"}}");
    expect_exit(*state, 0, "tenon gen 'search.json#/input_schema' -o out && test -f out/search.h");
}

static void corpus_says_why_it_reaches_no_rule(void **state)
{
    struct sandbox *box = furnished(state);

    put_file(box, "note.yaml", "{tenon: 1, schema: note.json, rules: [{hook: is_even}]}");
    expect_told(box, 0, "tenon corpus note.yaml", "run the corpus with --schema-only");
    put_file(box, "note.yaml", "{tenon: 1, schema: note.json, rules: [{allowed: /n, setting: numbers}]}");
    expect_told(box, 0, "tenon corpus note.yaml", "give --contract FILE");
}

static void a_report_replaces_only_a_report(void **state)
{
    struct sandbox *box = furnished(state);

    expect_exit(box, 0, "tenon corpus note.json | tee a.jsonl > b.jsonl");
    expect_told(box, 2, "tenon test note.json --junit a.jsonl b.jsonl", "would replace 'a.jsonl'");
    expect_told(box, 2, "tenon stats --html a.jsonl /dev/null", "would replace 'a.jsonl'");
    expect_exit(box, 0, "cmp a.jsonl b.jsonl");
    put_file(box, "report.xml", "<testsuite/>");
    expect_exit(box, 0, "tenon test note.json a.jsonl --junit report.xml && grep -q testcase report.xml");
}

static void an_override_replaces_what_tenon_cannot_enforce(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "export.yaml",
             "properties: {a: {$ref: '#/$defs/twice'}, b: {$ref: '#/$defs/twice'}, id: {format: ticket}}\n"
             "$defs: {twice: {type: string, pattern: '^(.)\\1$'}}\n");
    put_file(box, "one.yaml", "{tenon: 1, schema: export.yaml, overrides: {/a: {pattern: ^aa$}}}");
    put_file(box, "all.yaml",
             "{tenon: 1, schema: export.yaml, overrides: "
             "{/a: {pattern: ^aa$}, /b: {pattern: ^bb$}, /id: {format: uuid}}}");
    expect_told(box, 2, "echo {} | tenon validate one.yaml", "[unsupported-pattern]");
    expect_mention(box->err, "[unknown-format]");
    expect_exit(box, 0, "echo '{\"a\": \"aa\", \"b\": \"bb\"}' | tenon validate all.yaml");
    assert_string_equal(box->err, "");
    expect_exit(box, 1, "echo '{\"b\": \"aa\", \"id\": \"1\"}' | tenon validate all.yaml");
    expect_mention(box->out, "pattern_mismatch");
    expect_mention(box->out, "invalid_format");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_misspelt_word_gets_the_one_meant),
        SANDBOX_TEST(wrong_operands_get_the_form_of_the_command),
        SANDBOX_TEST(an_option_is_not_taken_for_a_value),
        SANDBOX_TEST(a_dash_is_read_once_and_never_written),
        SANDBOX_TEST(a_file_of_another_kind_gets_its_remedy),
        SANDBOX_TEST(bind_says_what_its_options_take),
        SANDBOX_TEST(receipt_names_what_decode_was_not_given),
        SANDBOX_TEST(validate_runs_hooks_that_were_made_under_another_name),
        SANDBOX_TEST(diff_cannot_decide_when_a_piped_definition_reads_the_working_copy),
        SANDBOX_TEST(diff_does_not_take_a_file_name_for_a_change),
        SANDBOX_TEST(what_is_no_definition_is_pointed_out),
        SANDBOX_TEST(a_wrapped_schema_is_named_after_its_file),
        SANDBOX_TEST(corpus_says_why_it_reaches_no_rule),
        SANDBOX_TEST(a_report_replaces_only_a_report),
        SANDBOX_TEST(an_override_replaces_what_tenon_cannot_enforce),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
