/* JSON and YAML as nodes: values, positions, and the errors that people really make. */
#include <string.h>

#include "load/document/document.h"
#include "load/uri.h"
#include "support/sandbox.h"
#include "support/test.h"

/* The document as compact JSON, or else its diagnostics as printed. */
static const char *outcome(struct arena *arena, const char *path, const char *text)
{
    struct diagnostics diagnostics = {.arena = arena};
    struct source source = {path, string_of(text)};
    const struct node *root = parse_document(&diagnostics, &source);
    struct locator locator = {.arena = arena};
    struct text printed = text_new(arena);

    for (size_t i = 0; i < diagnostics.list.count; i++)
        text_add_diagnostic(&printed, &locator, &diagnostics.list.items[i]);
    return root ? node_compact(arena, root).data : printed.data;
}

static void values_are_exact(void **state)
{
    static const char *const cases[][3] = {
        {"a.json", " [18446744073709551616, 0.10, -1E+400] ", "[18446744073709551616,0.10,-1E+400]"},
        {"a.JSON", "\"\\u00e9\\ud83d\\ude00\\u0000\\/\\n\"", "\"\xc3\xa9\xf0\x9f\x98\x80\\u0000/\\n\""},
        {"<stdin>", "\r\n\t{\"a\": {}}", "{\"a\":{}}"},
        {"<stdin>", "a: b", "{\"a\":\"b\"}"},
        {"a.YML", "[no, on, yes, ~, Null, TRUE, '1', 1_000, 2001-01-01]",
         "[\"no\",\"on\",\"yes\",null,null,true,\"1\",\"1_000\",\"2001-01-01\"]"},
        {"a.yaml", "[010, 0x1F, 0o17, .5, +1, -.5e3, 1., 00, 1e3, 1e, .]",
         "[10,31,15,0.5,1,-0.5e3,1,0,1e3,\"1e\",\".\"]"},
        {"a.yaml", "{1: a, true: b, null: c, 010: d}",
         "{\"1\":\"a\",\"true\":\"b\",\"null\":\"c\",\"010\":\"d\"}"},
        {"a.yaml", "[!!str 1, !!int '2', ! 3]", "[\"1\",2,\"3\"]"},
        {"a.yaml", "- &a {x: 1, y: 2}\n- &b {x: 3, z: 4}\n- {<<: [*a, *b], y: 5}\n- {'<<': 6}",
         "[{\"x\":1,\"y\":2},{\"x\":3,\"z\":4},{\"x\":1,\"z\":4,\"y\":5},{\"<<\":6}]"},
        {"a.yaml", "%YAML 1.2\r\n---\r\na: |\r\n  b\r\n  c\r\n---\r\n", "{\"a\":\"b\\nc\\n\"}"},
    };
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(outcome(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    arena_free(&arena);
}

static void errors_have_a_place_and_a_remedy(void **state)
{
    static const char *const cases[][4] = {
        {"a.json", "{\"a\": 1,\n \"a\": 2}", "a.json:2:2: error: duplicate key 'a'", "a.json:1:2: note:"},
        {"a.json", "[1,\n]", "a.json:1:3:", "trailing comma"},
        {"a.json", "{ // why\n}", "a.json:1:3:", "no comments"},
        {"a.json", "{'a': 1}", "a.json:1:2:", "double quotes"},
        {"a.json", "[\"\xc3\xa9\", None]", "a.json:1:7:", "json.dumps"},
        {"a.json", "[01]", "a.json:1:2:", "invalid number"},
        {"a.json", "\"\\d\"", "a.json:1:2:", "invalid escape"},
        {"a.json", "\"\\ud800x\"", "a.json:1:2:", "surrogate"},
        {"a.json", "\"a\\", "a.json:1:3:", "invalid escape"},
        {"a.json", "{} {}", "a.json:1:4:", "nothing after"},
        {"a.json", "", "a.json:1:1:", "the text ends"},
        {"a.json", "\"caf\xe9\"", "a.json:1:5:", "UTF-8"},
        {"a.yaml", "\xc3\xa9: 1\r\nb: [\xe2\x82\xac, 0x10000000000000000]", "a.yaml:2:8:", "no such number"},
        {"a.yaml", "a: 0x10000000000000000", "a.yaml:1:4:", "no such number"},
        {"a.yaml", "a: 1\nb: 2\na: 3", "a.yaml:3:1: error: duplicate", "a.yaml:1:1: note:"},
        {"a.yaml", "a:\n\tb: 1", "a.yaml:2:1:", "indent with spaces"},
        {"a.yaml", "a: \"\\d\"", "a.yaml:1:5:", "single quotes"},
        {"a.yaml", "a: 1\n---\nb: 2", "a.yaml:2:1:", "second document"},
        {"a.yaml", "&a [*a]", "a.yaml:1:5:", "$ref"},
        {"a.yaml", "<<: 1", "a.yaml:1:5:", "merges a mapping"},
        {"a.yaml", "a: !include b", "a.yaml:1:4:", "!include"},
        {"a.yaml", "[[1]]: b", "a.yaml:1:1:", "key must be text"},
        {"a.yaml", "a:\xc2\xa0x\nb: 1", "a.yaml:1:3: note:", "no-break space"},
        {"a.yaml", "```yaml\na: 1", "a.yaml:1:1:", "fence"},
        {"a.yaml", "# nothing", "a.yaml:1:1:", "empty"},
    };
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_mention(outcome(&arena, cases[i][0], cases[i][1]), cases[i][2]);
        expect_mention(outcome(&arena, cases[i][0], cases[i][1]), cases[i][3]);
    }
    arena_free(&arena);
}

static const char *nested(struct arena *arena, size_t depth)
{
    char *text = arena_alloc(arena, 2 * depth + 1, 1);

    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    return text;
}

static void limits_are_named(void **state)
{
    struct arena arena = {0};
    struct text doubling = text_new(&arena);

    (void)state;
    for (int yaml = 0; yaml < 2; yaml++) {
        const char *path = yaml ? "a.yaml" : "a.json";

        assert_string_equal(outcome(&arena, path, nested(&arena, 256)), nested(&arena, 256));
        expect_mention(outcome(&arena, path, nested(&arena, 257)), "[too-deep]");
        expect_mention(outcome(&arena, path, nested(&arena, 400000)), "[too-deep]");
    }
    text_add(&doubling, "- &a0 x\n");
    for (int i = 1; i < 60; i++)
        text_printf(&doubling, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    expect_mention(outcome(&arena, "a.yaml", doubling.data), "[alias-expansion]");
    arena_free(&arena);
}

static void references_resolve_as_in_rfc_3986(void **state)
{
    static const char *const cases[][3] = {
        {"http://a/b/c/d?q", "g", "http://a/b/c/g"},
        {"http://a/b/c/d?q", "./g/", "http://a/b/c/g/"},
        {"http://a/b/c/d?q", "/g", "http://a/g"},
        {"http://a/b/c/d?q", "//g", "http://g"},
        {"http://a/b/c/d?q", "?y", "http://a/b/c/d?y"},
        {"http://a/b/c/d?q", "..", "http://a/b/"},
        {"http://a/b/c/d?q", "../../../g", "http://a/g"},
        {"http://a", "g", "http://a/g"},
        {"http://a/b", "urn:x:y", "urn:x:y"},
        {"file:///a/b.json", "c.json", "file:///a/c.json"},
    };
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(uri_resolve(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_exact),
        cmocka_unit_test(errors_have_a_place_and_a_remedy),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(references_resolve_as_in_rfc_3986),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
