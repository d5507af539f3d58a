#include "support/test.h"

#include <string.h>

#include "driver/output.h"
#include "support/sandbox.h"

#define ORDER "{type: object, required: [n], properties: {n: {type: integer, maximum: 9}}}"
#define WIDER_ORDER "{type: object, required: [n], properties: {n: {type: integer, maximum: 10}}}"
#define AGE_OUTPUT "touch -t 200001010000 out/* && touch -t 200101010000 then"
#define NOTHING_IS_NEWER "test -z \"$(find out -type f -newer then)\""

static struct sandbox *generated_order(void **state)
{
    put_file(*state, "order.yaml", ORDER);
    expect_exit(*state, 0, "tenon gen order.yaml -o out && " AGE_OUTPUT);
    return *state;
}

static void output_depends_on_the_definition_alone(void **state)
{
    struct sandbox *box = generated_order(state);

    put_file(box, "else where/order.json",
             "\xef\xbb\xbf{\"type\": \"object\", \"required\": [\"n\"],\r\n"
             "\t\"properties\": {\"n\": {\"type\": \"integer\", \"maximum\": 9}}}");
    expect_exit(box, 0, "tenon gen \"$PWD/else where/order.json\" -o other/ && diff -r out other");
    expect_exit(
        box, 0,
        "tenon gen - --name order -o piped < 'else where/order.json' && diff out/order.h piped/order.h");
    assert_string_equal(box->out, "");
}

static void the_manifest_holds_each_digest(void **state)
{
    struct sandbox *box = generated_order(state);

    expect_exit(
        box, 0,
        "cd out && for file in $(ls | grep -v -e _hooks -e manifest); do "
        "grep -q \"\\\"$file\\\": \\\"$(sha256sum < $file | cut -c-64)\" order.manifest.json || exit; done");
    expect_exit(box, 0, "grep $(tr -d ' \\n' < out/order.schema.json | sha256sum | cut -c-64) out/order.h");
    expect_mention(box->out, "#define ORDER_SCHEMA_SHA256");
}

static void nothing_is_touched_when_unchanged_or_on_failure(void **state)
{
    struct sandbox *box = generated_order(state);

    expect_exit(box, 0, "tenon gen order.yaml -o out && " NOTHING_IS_NEWER);
    put_file(box, "order.yaml", "{type: objekt}");
    expect_exit(box, 2, "tenon gen order.yaml -o out");
    expect_exit(box, 2, "tenon gen order.yaml -o new");
    put_file(box, "order.yaml", WIDER_ORDER);
    expect_exit(box, 2, "tenon gen order.yaml -o out --depfile order.yaml/order.d");
    expect_exit(box, 0, "test ! -e new && " NOTHING_IS_NEWER);
}

static void check_names_stale_files_and_writes_nothing(void **state)
{
    struct sandbox *box = generated_order(state);

    expect_exit(box, 0,
                "echo '/* mine */' >> out/order_hooks.c && " AGE_OUTPUT
                " && tenon gen order.yaml -o out --check");
    put_file(box, "order.yaml", WIDER_ORDER);
    expect_exit(box, 1, "tenon gen order.yaml -o out --check --depfile out/order.d");
    expect_mention(box->err, "'out/order.schema.json' is stale");
    expect_exit(box, 1, "tenon gen order.yaml -o new --check");
    expect_mention(box->err, "'new/order.h' is missing");
    expect_exit(box, 0, "test ! -e new && " NOTHING_IS_NEWER);
}

static void hooks_are_written_once_and_new_stubs_are_printed(void **state)
{
    struct sandbox *box = generated_order(state);

    put_file(box, "out/order_hooks.c", "/* order_is_even_soon */");
    put_file(box, "order.yaml", "{tenon: 1, schema: " ORDER ", rules: [{hook: is_even, at: /n}]}");
    expect_exit(box, 0, "tenon gen order.yaml -o out");
    expect_mention(box->out, "void order_is_even(const int64_t *value, struct tenon_check *check)\n{");
    assert_string_equal(file_text(box, "out/order_hooks.c"), "/* order_is_even_soon */");
    expect_exit(box, 0, "tenon gen order.yaml -o new --hooks src/mine.c && test ! -e new/order_hooks.c");
    assert_string_equal(box->out, "");
    expect_mention(file_text(box, "src/mine.c"), "void order_is_even(");
}

static void only_our_own_route_files_are_removed(void **state)
{
    struct sandbox *box = generated_order(state);

    put_file(box, "out/order.vllm.json", "edited");
    expect_exit(box, 1, "tenon gen order.yaml -o out --route gemini --check");
    expect_mention(box->err, "'out/order.ollama.json' is not generated any more");
    expect_exit(box, 0, "tenon gen order.yaml -o out --route gemini && ls out/order.*.json");
    assert_string_equal(box->out, "out/order.gemini.json\nout/order.manifest.json\nout/order.schema.json\n"
                                  "out/order.vllm.json\n");
}

static void a_route_that_cannot_carry_the_schema_is_an_error_only_if_named(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "tree.yaml", "{type: object, properties: {children: {type: array, items: {$ref: '#'}}}}");
    expect_exit(box, 2, "tenon gen tree.yaml -o out --route anthropic");
    expect_exit(box, 0, "test ! -e out && tenon gen tree.yaml -o out && test ! -e out/tree.anthropic.json");
    expect_mention(box->err, "cannot carry this schema: ");
    expect_mention(box->err, "anthropic");
}

static void nothing_of_the_users_is_overwritten(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "order.schema.json", "{\"type\": \"string\"}");
    expect_exit(box, 2, "tenon gen order.schema.json -o . --name order");
    expect_mention(box->err, "part of the definition");
    put_file(box, "app/order.c", "int main(void) {}");
    expect_exit(box, 2, "tenon gen order.schema.json -o app --name order");
    expect_mention(box->err, "'app/order.c' is a file that tenon did not write");
    expect_exit(box, 2, "tenon gen order.schema.json -o out --name order --hooks out/order.c");
    expect_exit(box, 2, "tenon gen order.schema.json -o out --name order --hooks app");
    expect_exit(box, 0, "ls . app");
    assert_string_equal(box->out, ".:\napp\norder.schema.json\n\napp:\norder.c\n");
}

static void no_kind_of_file_is_taken_from_the_user(void **state)
{
    static const char *const files[] = {"order.h",
                                        "order_routes.c",
                                        "order.schema.json",
                                        "order.gemini.json",
                                        "order.gbnf",
                                        "order.manifest.json",
                                        "order.d"};
    struct sandbox *box = *state;

    put_file(box, "order.yaml", ORDER);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *path = arena_printf(&box->arena, "out/%s", files[i]);

        put_file(box, path, "{\"mine\": true}");
        expect_exit(box, 2, "tenon gen order.yaml -o out --depfile out/order.d");
        expect_mention(box->err, path);
        assert_string_equal(file_text(box, path), "{\"mine\": true}");
        expect_exit(box, 0, "tenon gen order.yaml -o out --depfile out/order.d --force");
    }
    expect_exit(box, 2, "tenon gen order.yaml -o out --name order_routes");
}

static void its_own_output_is_regenerated_wherever_it_is_now(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "a/order.yaml", ORDER);
    expect_exit(box, 0,
                "tenon gen a/order.yaml -o a/out --depfile a/order.d && mv a b && cp -R b c && cp -pR b a");
    expect_exit(box, 0,
                "awk '{print $0 \"\\r\"}' b/out/order.gbnf > c/out/order.gbnf && echo // >> c/out/order.h");
    put_file(box, "b/order.yaml", WIDER_ORDER);
    expect_exit(box, 0, "cp b/order.yaml c && mv a/order.yaml a/order.yml");
    expect_exit(box, 0,
                "tenon gen b/order.yaml -o b/out --depfile b/order.d && tenon gen c/order.yaml -o c/out");
    expect_exit(box, 0, "tenon gen a/order.yml -o a/out --small && diff -r b/out c/out");
}

static void another_definitions_output_is_kept(void **state)
{
    struct sandbox *box = generated_order(state);

    put_file(box, "wider.yaml", WIDER_ORDER);
    put_file(box, "tools.yaml",
             "[{name: buy, input_schema: " ORDER "}, {name: sell, input_schema: " WIDER_ORDER "}]");
    expect_exit(box, 2, "tenon gen wider.yaml -o out --name order");
    expect_mention(box->err, "another definition");
    expect_exit(box, 0, NOTHING_IS_NEWER);
    expect_exit(box, 0,
                "tenon gen tools.yaml#/0/input_schema -o out && tenon gen tools.yaml#/1/input_schema -o out");
    expect_exit(box, 0, "test -f out/buy.h && test -f out/sell.h");
    expect_exit(box, 2, "tenon gen tools.yaml#/1/input_schema -o out --name buy");
    put_file(box, "tools.yaml",
             "[{name: sell, input_schema: " ORDER "}, {name: buy, input_schema: " ORDER "}]");
    expect_exit(box, 0, "tenon gen tools.yaml#/1/input_schema -o out");
}

static void files_of_one_name_are_told_apart(void **state)
{
    struct sandbox *box = generated_order(state);
    const char *manifest = arena_printf(&box->arena, "%s/out/order.manifest.json", box->folder);

    if (!marked_source(&box->arena, manifest))
        skip(); /* this file system has no extended attributes */
    put_file(box, "other/order.yaml", WIDER_ORDER);
    expect_exit(box, 2, "tenon gen other/order.yaml -o out");
    expect_exit(box, 0, NOTHING_IS_NEWER " && rm order.yaml && tenon gen other/order.yaml -o out");
}

static void the_depfile_lists_every_file_that_was_read(void **state)
{
    put_file(*state, "my dir/order.yaml", "{type: object, properties: {n: {$ref: n$.yaml}}}");
    put_file(*state, "my dir/n$.yaml", "{type: integer}");
    expect_exit(*state, 0, "tenon gen 'my dir/order.yaml' -o out --depfile order.d");
    assert_string_equal(file_text(*state, "order.d"),
                        "out/order.h out/order.c: \\\n  my\\ dir/order.yaml \\\n"
                        "  my\\ dir/n$$.yaml\n\nmy\\ dir/n$$.yaml:\n");
}

static void a_given_name_is_never_adjusted(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "time.yaml", ORDER);
    expect_exit(box, 2, "tenon gen time.yaml -o out --name ../up");
    expect_exit(box, 2, "tenon gen time.yaml -o out --name ''");
    expect_exit(box, 2, "tenon gen time.yaml -o out --name string");
    expect_exit(box, 0, "tenon gen time.yaml -o out && test -f out/time_schema.h");
    expect_mention(box->err, "[reserved-name]");
}

static void small_leaves_out_the_lane(void **state)
{
    struct sandbox *box = generated_order(state);

    expect_mention(file_text(box, "out/order.c"), ".lane = ");
    expect_exit(box, 0, "tenon gen order.yaml -o out --small");
    assert_null(strstr(file_text(box, "out/order.c"), "lane"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(output_depends_on_the_definition_alone),
        SANDBOX_TEST(the_manifest_holds_each_digest),
        SANDBOX_TEST(nothing_is_touched_when_unchanged_or_on_failure),
        SANDBOX_TEST(check_names_stale_files_and_writes_nothing),
        SANDBOX_TEST(hooks_are_written_once_and_new_stubs_are_printed),
        SANDBOX_TEST(only_our_own_route_files_are_removed),
        SANDBOX_TEST(a_route_that_cannot_carry_the_schema_is_an_error_only_if_named),
        SANDBOX_TEST(nothing_of_the_users_is_overwritten),
        SANDBOX_TEST(no_kind_of_file_is_taken_from_the_user),
        SANDBOX_TEST(its_own_output_is_regenerated_wherever_it_is_now),
        SANDBOX_TEST(another_definitions_output_is_kept),
        SANDBOX_TEST(files_of_one_name_are_told_apart),
        SANDBOX_TEST(the_depfile_lists_every_file_that_was_read),
        SANDBOX_TEST(a_given_name_is_never_adjusted),
        SANDBOX_TEST(small_leaves_out_the_lane),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
