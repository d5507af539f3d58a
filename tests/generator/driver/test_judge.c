/* Hooks that a command compiles and runs. */
#include "support/test.h"

#include "support/sandbox.h"

#define SIGNATURES "#include \"order.h\"\nvoid order_check(const struct order *v, struct tenon_check *c) {}\n"

static struct sandbox *with_order(void **state)
{
    put_file(*state, "order.yaml",
             "{tenon: 1, schema: {type: object, properties: {n: {type: integer}}}, rules: [{hook: is_even, "
             "at: /n}]}");
    put_file(*state, "answers", "{\"n\": 2}\n{\"n\": 3}\n");
    return *state;
}

static void declared_hooks_are_never_skipped_silently(void **state)
{
    struct sandbox *box = with_order(state);

    expect_exit(box, 2, "tenon validate order.yaml answers --lines");
    expect_mention(box->err, "order_is_even");
    expect_exit(box, 0, "tenon validate order.yaml answers --lines --schema-only");
    expect_exit(box, 2, "tenon validate order.yaml answers --lines --schema-only --hooks hooks.c");
    expect_exit(box, 2, "tenon validate order.yaml answers --lines --hooks absent.c");
    expect_mention(box->err, "cannot read 'absent.c'");
}

static void hooks_run_from_a_moved_program_whatever_their_path(void **state)
{
    struct sandbox *box = with_order(state);

    put_file(box, "-a b;$(touch x)/hooks.c",
             SIGNATURES "void order_is_even(const int64_t *n, struct tenon_check *c)\n"
                        "{ if (*n % DIVISOR) TENON_REJECT(c, *n, \"odd\", \"expected an even number\"); }\n");
    put_file(box, "-a b;$(touch x)/order.h",
             "#ifndef ORDER_GENERATED_H\n#error a stale header was used\n#endif\n");
    expect_exit(box, 1,
                "cp \"$TENON\" moved && mkdir tmp && CC=\"$CC -DDIVISOR=2\" TMPDIR=tmp "
                "./moved validate order.yaml answers --lines --json --hooks '-a b;$(touch x)/hooks.c'");
    expect_mention(box->out, "\"accepted\"");
    expect_mention(box->out, "\"odd\"");
    expect_exit(box, 0, "rmdir tmp && test ! -e x");
}

static void broken_hooks_give_no_verdict(void **state)
{
    struct sandbox *box = with_order(state);

    put_file(box, "hooks.c", SIGNATURES);
    expect_exit(box, 2, "tenon validate order.yaml answers --lines --hooks hooks.c");
    expect_mention(box->err, "order_is_even");
    expect_exit(box, 2,
                "mkdir tmp; CC=false TMPDIR=tmp \"$TENON\" validate order.yaml answers --hooks hooks.c");
    expect_mention(box->err, "cannot compile 'hooks.c'");
    expect_exit(box, 0, "rmdir tmp");
}

#define EVEN_CHECK                                                                                         \
    "#include \"tally.h\"\n"                                                                               \
    "void tally_check(const struct tally *value, struct tenon_check *check)\n"                             \
    "{ (void)value; /* } */ if (value->n % 2) TENON_REJECT(check, value->n, \"odd\", \"expected even\"); " \
    "}\n"

/* Its contract names no hooks yet. */
static struct sandbox *with_tally(void **state)
{
    put_file(
        *state, "schemas/tally.yaml",
        "tenon: 1\nschema: {type: object, required: [n], properties: {n: {enum: [2, 3], type: integer}}}\n");
    put_file(*state, "odd.json", "{\"n\": 3}");
    put_file(*state, "response.json",
             "{\"id\": \"1\", \"model\": \"m\", \"choices\": [{\"finish_reason\": \"stop\","
             " \"message\": {\"role\": \"assistant\", \"content\": \"{\\\"n\\\": 3}\"}}]}");
    expect_exit(
        *state, 0,
        "tenon bind schemas/tally.yaml > c.json && tenon request schemas/tally.yaml --route openai-chat "
        "--model m --contract c.json --prompt Count > request.json && tenon decode response.json "
        "--route openai-chat --request request.json --contract c.json > g.json");
    return *state;
}

static void name_hooks(struct sandbox *box)
{
    put_file(box, "src/checks.c", EVEN_CHECK);
    expect_exit(box, 0, "echo 'hooks: ../src/checks.c' >> schemas/tally.yaml");
}

#define ON_RECORDS " schemas/tally.yaml --contract c.json --generation g.json"

static void every_command_runs_the_hooks_that_a_contract_names(void **state)
{
    struct sandbox *box = with_tally(state);

    name_hooks(box);
    expect_exit(box, 0, "tenon bind schemas/tally.yaml | cmp - c.json");
    expect_exit(box, 1, "cd src && tenon validate ../schemas/tally.yaml ../odd.json");
    expect_exit(box, 0, "tenon validate schemas/tally.yaml odd.json --schema-only");
    expect_exit(box, 0, "tenon test schemas/tally.yaml kept.jsonl --add odd.json");
    expect_mention(box->out, "as odd");
    expect_exit(box, 1, "tenon receipt" ON_RECORDS " > r.json");
    expect_exit(box, 0, "tenon verify" ON_RECORDS " --receipt r.json");
    expect_mention(box->out, "verified: rejected");
}

static void a_corpus_calls_nothing_accepted_that_the_hooks_reject(void **state)
{
    struct sandbox *box = with_tally(state);

    expect_exit(box, 0, "tenon corpus schemas/tally.yaml > blind.jsonl");
    name_hooks(box);
    expect_exit(box, 1, "tenon test schemas/tally.yaml blind.jsonl");
    expect_exit(box, 0, "tenon corpus schemas/tally.yaml > cases.jsonl && grep -q accepted cases.jsonl");
    expect_mention(box->err, "the hooks reject");
    expect_exit(box, 0, "tenon test schemas/tally.yaml cases.jsonl");
}

static void gen_keeps_the_hooks_where_the_contract_says(void **state)
{
    struct sandbox *box = with_tally(state);

    expect_exit(box, 0,
                "echo 'hooks: checks.c' >> schemas/tally.yaml && tenon gen schemas/tally.yaml -o out");
    expect_exit(box, 0, "grep -q tally_check schemas/checks.c && test ! -e out/tally_hooks.c");
    expect_exit(box, 0, "tenon gen schemas/tally.yaml -o out --hooks \"$PWD/schemas/checks.c\"");
    expect_exit(box, 2, "tenon gen schemas/tally.yaml -o out --hooks other.c");
    expect_mention(box->err, "schemas/checks.c");

    put_file(box, "int.yaml", "{tenon: 1, schema: not-exported-yet.json, hooks: src/mine.c}");
    expect_exit(box, 0, "for what in name hooks; do tenon gen int.yaml -o none --print $what; done");
    assert_string_equal(box->out, "int_schema\nsrc/mine.c\n");
    expect_exit(box, 0, "test ! -e none && test ! -e src");

    put_file(box, "tools.yaml", "[{name: dim, parameters: {}}, {name: wake, parameters: {}}]");
    expect_exit(box, 0,
                "set -- 'tools.yaml#/1/parameters' -o out && tenon gen \"$@\" && "
                "test -f out/$(tenon gen \"$@\" --print name).h");

    put_file(box, "self.yaml", "{tenon: 1, schema: {}, hooks: self.yaml}");
    expect_exit(box, 2, "tenon validate self.yaml odd.json");
    expect_mention(box->err, "ends in .c");
}

static void a_check_that_nothing_names_is_neither_run_nor_ignored(void **state)
{
    struct sandbox *box = with_tally(state);

    expect_exit(box, 0,
                "tenon gen schemas/tally.yaml -o schemas && tenon validate schemas/tally.yaml odd.json");
    put_file(box, "schemas/tally_hooks.c", EVEN_CHECK);
    expect_exit(box, 2, "tenon validate schemas/tally.yaml odd.json");
    expect_mention(box->err, "'schemas/tally_hooks.c' defines tally_check");
    expect_exit(box, 2, "mv schemas/tally_hooks.c . && tenon receipt" ON_RECORDS);
    expect_mention(box->err, "'tally_hooks.c' defines tally_check");
    expect_exit(box, 1, "tenon validate schemas/tally.yaml odd.json --hooks tally_hooks.c");
}

static void a_receipt_that_ran_no_hooks_still_verifies(void **state)
{
    struct sandbox *box = with_tally(state);

    expect_exit(box, 0, "tenon receipt" ON_RECORDS " > r.json");
    put_file(box, "schemas/tally_hooks.c", EVEN_CHECK);
    expect_exit(box, 0, "tenon verify" ON_RECORDS " --receipt r.json");
    expect_mention(box->out, "verified: accepted, without the hooks");
    name_hooks(box);
    expect_exit(box, 0, "tenon verify" ON_RECORDS " --receipt r.json");
    expect_mention(box->out, "verified: accepted, without the hooks");
    expect_exit(box, 1, "tenon verify" ON_RECORDS " --receipt r.json --hooks src/checks.c");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(declared_hooks_are_never_skipped_silently),
        SANDBOX_TEST(hooks_run_from_a_moved_program_whatever_their_path),
        SANDBOX_TEST(broken_hooks_give_no_verdict),
        SANDBOX_TEST(every_command_runs_the_hooks_that_a_contract_names),
        SANDBOX_TEST(a_corpus_calls_nothing_accepted_that_the_hooks_reject),
        SANDBOX_TEST(gen_keeps_the_hooks_where_the_contract_says),
        SANDBOX_TEST(a_check_that_nothing_names_is_neither_run_nor_ignored),
        SANDBOX_TEST(a_receipt_that_ran_no_hooks_still_verifies),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
