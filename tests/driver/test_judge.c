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

#define ON_RECORDS " schemas/tally.yaml --contract c.json --generation g.json"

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
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(declared_hooks_are_never_skipped_silently),
        SANDBOX_TEST(hooks_run_from_a_moved_program_whatever_their_path),
        SANDBOX_TEST(broken_hooks_give_no_verdict),
        SANDBOX_TEST(a_check_that_nothing_names_is_neither_run_nor_ignored),
        SANDBOX_TEST(a_receipt_that_ran_no_hooks_still_verifies),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
