/* Definitions that span files, or lie inside other documents. */
#include "support/sandbox.h"
#include "support/test.h"

static void expect_only_one(struct sandbox *box, const char *definition)
{
    expect_exit(box, 0, arena_printf(&box->arena, "echo '[1]' | tenon validate %s", definition));
    expect_exit(box, 1, arena_printf(&box->arena, "echo '[2]' | tenon validate %s", definition));
}

static void siblings_lie_beside_the_file_that_names_them(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0, "mkdir -p 'a b/parts'");
    put_file(box, "a b/list.yaml", "items: {$ref: 'parts/item.YML#/$defs/item'}");
    put_file(box, "a b/parts/item.YML", "$defs: {item: {$ref: '../the%20one.json'}}");
    put_file(box, "a b/the one.json", "\xef\xbb\xbf{\r\n\t\"const\": 1\r\n}\r\n");
    put_file(box, "a b/url.yaml", "{$id: 'https://example.invalid/x/url', items: {$ref: the%20one.json}}");
    put_file(box, "a b/contract.yaml", "{tenon: 1, schema: list.yaml}");
    expect_only_one(box, "'a b/list.yaml'");
    expect_only_one(box, "'a b/url.yaml'");
    expect_only_one(box, "'a b/contract.yaml'");
}

static void a_file_stands_for_a_url_only_by_its_id(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "a.yaml",
             "{$id: 'https://example.invalid/a.yaml', items: {$ref: 'https://example.invalid/b.yaml'}}");
    put_file(box, "b.yaml", "const: 1");
    expect_exit(box, 2, "tenon lint a.yaml");
    expect_mention(box->err, "[remote-reference]");
    put_file(box, "b.yaml", "{$id: 'https://example.invalid/b.yaml', const: 1}");
    expect_only_one(box, "a.yaml");
}

static void refs_say_where_urls_lie(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0, "mkdir -p all/v1 newer");
    put_file(box, "a.yaml", "items: {$ref: 'https://example.invalid/v1/item#/$defs/it'}");
    put_file(box, "all/v1/item.json", "{\"$defs\": {\"it\": {\"$ref\": \"one\"}}}");
    put_file(box, "all/v1/one.json", "{\"const\": 1}");
    expect_exit(box, 2, "tenon lint a.yaml");
    expect_mention(box->err, "--refs https://example.invalid/v1/=FOLDER");
    expect_only_one(box, "a.yaml --refs https://example.invalid=all");
    expect_exit(box, 2, "tenon lint a.yaml --refs https://example.invalid/=newer");
    expect_mention(box->err, "'newer/v1/item'");
    expect_exit(box, 0,
                "tenon gen a.yaml -o out --depfile a.d --refs https://example.invalid/=all && "
                "grep all/v1/item.json a.d && grep all/v1/one.json a.d");

    put_file(box, "newer/item.json", "{\"$defs\": {\"it\": {\"const\": 2}}}");
    expect_exit(box, 0,
                "echo '[2]' | tenon validate a.yaml --refs https://example.invalid/=all "
                "--refs https://example.invalid/v1/=newer");
    expect_exit(box, 2, "tenon lint a.yaml --refs all");
    expect_mention(box->err, "PREFIX=DIR");
    expect_exit(box, 2, "tenon diff a.yaml a.yaml --refs https://example.invalid/=nowhere");
    expect_mention(box->err, "no folder");
}

static void recursion_stays_inside_a_component(void **state)
{
    struct sandbox *box = *state;

    put_file(
        box, "api.yaml",
        "{openapi: 3.1.0, components: {schemas: {All: {items: {$ref: '#/components/schemas/Tree'}}, Tree: "
        "{$recursiveAnchor: true, anyOf: [{const: 1}, {type: array, items: {$recursiveRef: '#'}}]}}}}");
    expect_exit(box, 0, "echo '[[1,[1]]]' | tenon validate 'api.yaml#/components/schemas/All'");
    expect_exit(box, 1, "echo '[[1,[2]]]' | tenon validate 'api.yaml#/components/schemas/All'");
}

static void the_suggested_pointer_works(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "tools.yaml",
             "tools: [{type: function, function: {parameters: {items: {$ref: '#/$defs/n'}, $defs: {n: "
             "{const: 1}}}}}]");
    expect_exit(box, 2, "tenon lint tools.yaml");
    expect_mention(box->err, "'tools.yaml#/tools/0/function/parameters'");
    expect_only_one(box, "'tools.yaml#/tools/0/function/parameters'");

    put_file(box, "api.yaml",
             "{openapi: 3.0.3, components: {schemas: {Pets: {items: {$ref: '#/components/schemas/N'}}, N: "
             "{enum: [1]}}}}");
    expect_exit(box, 2, "tenon bind api.yaml");
    expect_mention(box->err, "'api.yaml#Pets'");
    expect_mention(box->err, "'api.yaml#/components/schemas/Pets'");
    expect_only_one(box, "'api.yaml#/components/schemas/Pets'");
    expect_exit(box, 0, "tenon gen 'api.yaml#/components/schemas/Pets' -o out && ls out | grep -ix pets.h");
    expect_exit(box, 2, "tenon lint 'api.yaml#/components/schemas/pets'");
    expect_mention(box->err, "did you mean 'Pets'?");

    put_file(box, "contract.yaml", "{tenon: 1, schema: 'api.yaml#/components/schemas/Pets'}");
    expect_only_one(box, "contract.yaml");
    put_file(box, "whole.yaml", "$ref: tools.yaml");
    expect_exit(box, 2, "tenon lint whole.yaml");
    expect_mention(box->err, "[not-a-schema]");
}

static void a_name_may_hold_a_hash(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "c#.yaml", "{items: {const: 1}, $defs: {a: {items: {$ref: '#/items'}}}}");
    expect_only_one(box, "'c#.yaml'");
    expect_only_one(box, "'c#.yaml#/$defs/a'");
}

static void unreadable_files_say_why(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 2, "tenon lint missing.json");
    expect_mention(box->err, "tenon: error: cannot read 'missing.json'");
    put_file(box, "wide.json", "\xff\xfe{");
    expect_exit(box, 2, "tenon lint wide.json");
    expect_mention(box->err, "UTF-16");
    expect_exit(box, 2, "head -c 16777217 /dev/zero | tenon lint -");
    expect_mention(box->err, "[file-too-large]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(siblings_lie_beside_the_file_that_names_them),
        SANDBOX_TEST(a_file_stands_for_a_url_only_by_its_id),
        SANDBOX_TEST(refs_say_where_urls_lie),
        SANDBOX_TEST(recursion_stays_inside_a_component),
        SANDBOX_TEST(the_suggested_pointer_works),
        SANDBOX_TEST(a_name_may_hold_a_hash),
        SANDBOX_TEST(unreadable_files_say_why),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
