#include "support/fixture.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tools/lint/lint.h"

static void each_finding_has_a_name_and_a_path(void **state)
{
    static const char *const cases[][2] = {
        {"{type: string}", "unbounded-string /a;"},
        {"{type: string, pattern: '^a+$'}", "unbounded-string /a;"},
        {"{type: string, pattern: 'a'}", "unbounded-string /a;"},
        {"{type: string, pattern: '^[a+]{2,5}$'}", ""},
        {"{type: string, format: uuid}", ""},
        {"{type: array, items: {type: [string, 'null']}}", "unbounded-array /a;unbounded-string /a/*;"},
        {"{type: array, maxItems: 2}", "any-value /a;"},
        {"{}", "any-value /a;"},
        {"{type: object}", "open-map /a;"},
        {"{type: object, additionalProperties: {type: integer}}", "open-map /a;"},
        {"{type: object, additionalProperties: {type: integer}, maxProperties: 9}", ""},
        {"{type: object, properties: {b: {type: boolean}}, required: [c/d]}", "undeclared-required /a/c~1d;"},
        {"{type: boolean, maxLength: 3}", "idle-bound /a;"},
        {"{type: boolean, maximum: 3}", "idle-bound /a;"},
        {"{type: [string, integer], maxLength: 3, maximum: 3}", ""},
        {"{minimum: 1}", "missing-type /a;"},
        {"{$ref: '#'}", "recursion ;"},
        {"{type: [integer, boolean]}", ""},
        {"{anyOf: [{type: object, properties: {b: {const: 1}}}, {type: object, properties: {c: {const: "
         "1}}}]}",
         "broad-union /a;"},
        {"{anyOf: [{type: object, required: [k], properties: {k: {const: x}}}, {type: object, required: [k], "
         "properties: {k: {const: y}}}]}",
         ""},
        {"{type: integer, minimum: 2, maximum: 1}", "empty-range /a;empty-member /a;"},
        {"{type: integer, default: x}", "invalid-default /a;"},
        {"{type: array, maxItems: 1, items: {$ref: '#/$defs/typo'}}", "misspelt-keyword /a/*;"},
    };
    struct fixture fixture;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text found = text_new(&((struct sandbox *)*state)->arena);
        lint_findings findings = {0};

        open_fixture(
            &fixture,
            arena_printf(found.arena,
                         "{type: object, properties: {a: %s}, $defs: {typo: {type: integer, titel: one}}}",
                         cases[i][0]),
            false);
        lint_warnings(&fixture.diagnostics, fixture.entry, &findings);
        lint_types(fixture.entry, &findings);
        for (size_t j = 0; j < findings.count; j++)
            text_printf(&found, "%s %s;", findings.items[j].name, findings.items[j].path);
        assert_string_equal(found.data, cases[i][1]);
        close_fixture(&fixture);
    }
}

static void dead_ends_of_masks_are_named_on_request(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "not.yaml",
             "{type: object, properties: {a: {type: string, maxLength: 5, not: {pattern: b}}}}");
    put_file(box, "plain.yaml", "{type: string, maxLength: 5, pattern: b}");
    expect_exit(box, 0, "tenon lint not.yaml --strict");
    expect_exit(box, 1, "tenon lint not.yaml --strict --masks");
    expect_mention(box->out, "/a can run into a dead end under token masks, which judge not only");
    expect_exit(box, 0, "tenon lint plain.yaml --strict --masks");
}

#define WITH_RULE(required, reference, rule)                                                               \
    "{tenon: 1, name: n, rules: [" rule "], schema: {type: object, required: [" required "], properties: " \
    "{ids: {type: array, items: {type: integer}}, to: " reference "}}}"

static void masks_cannot_foresee_what_may_run_short(void **state)
{
    static const struct {
        const char *definition, *mention; /* NULL if it has no dead end */
    } rows[] = {
        {"{type: string, format: email}", "Punycode"},
        {"{type: array, uniqueItems: true, minItems: 2, items: {type: boolean}}", "enough for minItems"},
        {"{type: array, uniqueItems: true, minItems: 1, items: {type: boolean}}", NULL},
        {"{type: object, minProperties: 2, patternProperties: {^a$: {}}}", "enough for minProperties"},
        {"{type: object, patternProperties: {^a: {type: string}}, additionalProperties: {}}",
         "patternProperties"},
        {WITH_RULE("to", "{type: integer}", "{each: /to, in: /ids/*}"), "a reference that is required"},
        {WITH_RULE("ids", "{type: integer}", "{each: /to, in: /ids/*}"), NULL},
        {WITH_RULE("to", "{type: array, minItems: 2, items: {type: integer}}", "{unique: /to/*}"),
         "a unique rule"},
        {WITH_RULE("to", "{type: array, items: {type: array, items: {const: 1}}}", "{unique: /to/*}"),
         "compares arrays"},
        {"{type: object, patternProperties: {^a: {type: string}}, propertyNames: {enum: [a, b]}}",
         "propertyNames"},
        {WITH_RULE("ids", "{type: string, default: a}", "{allowed: /to, setting: s}"), "a default"},
        {WITH_RULE("to", "{type: array, minItems: 1, items: {type: integer}}", "{unique: /to/*}"), NULL}};
    struct sandbox *box = *state;

    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        put_file(box, "a.yaml", rows[i].definition);
        expect_exit(box, 0, "tenon lint a.yaml --masks");
        if (rows[i].mention)
            expect_mention(box->out, rows[i].mention);
        else
            assert_null(strstr(box->out, "mask-dead-end"));
        assert_int_equal(!strstr(box->out, "mask-early-reference"), !strstr(rows[i].definition, "each:"));
    }
}

static void strict_makes_findings_fail(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "loose.yaml", "type: string");
    put_file(box, "tight.yaml", "{tenon: 1, routes: [anthropic], schema: {type: string, maxLength: 5}}");
    expect_exit(box, 0, "tenon lint loose.yaml");
    expect_mention(box->out, "loose.yaml:1:1: warning: ");
    expect_exit(box, 1, "tenon lint loose.yaml --strict --json");
    expect_mention(box->out,
                   "{\"findings\":[{\"name\":\"unbounded-string\",\"severity\":\"warning\",\"path\":\"\",");
    expect_exit(box, 0, "tenon lint tight.yaml --strict --json");
    assert_string_equal(box->out, "{\"findings\":[]}\n");
    expect_exit(box, 1, "tenon lint tight.yaml --strict --json --route anthropic");
    expect_mention(box->out, "\"route\":\"anthropic\",\"kind\":\"dropped\",\"keyword\":\"maxLength\"");
}

static void put_accepting(struct sandbox *box, const char *entries)
{
    put_file(box, "a.yaml",
             arena_printf(&box->arena,
                          "{tenon: 1, accepted_findings: [%s], schema: {type: object, properties: "
                          "{a: {type: string}, b: {type: string, maxLength: 5}, c: {$ref: '#'}}}}",
                          entries));
}

#define ACCEPT_BOTH "{name: unbounded-string, path: /a, reason: short}, {name: recursion, path: ''}"

static void a_contract_accepts_findings_by_name_and_path(void **state)
{
    struct sandbox *box = *state;

    put_accepting(box, "");
    expect_exit(box, 1, "tenon lint a.yaml --strict");
    expect_exit(box, 0, "tenon bind a.yaml");

    const char *contract = arena_printf(&box->arena, "%s", box->out);

    put_accepting(box, ACCEPT_BOTH ", {name: dropped-keyword, path: /b}");
    expect_exit(box, 0, "tenon lint a.yaml --strict");
    assert_string_equal(box->out, "");
    expect_exit(box, 0, "tenon bind a.yaml");
    assert_string_equal(box->out, contract);

    put_accepting(box, ACCEPT_BOTH ", {name: unbounded-string, path: /b}");
    expect_exit(box, 1, "tenon lint a.yaml --strict");
    expect_mention(box->out, "idle-acceptance");
    put_accepting(box, ACCEPT_BOTH ", {name: recursive-schema, path: /c}");
    expect_exit(box, 1, "tenon lint a.yaml --route anthropic");
    put_accepting(box, "unbounded-string");
    expect_exit(box, 2, "tenon lint a.yaml");
    expect_mention(box->err, "a name, a path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(each_finding_has_a_name_and_a_path),
                                       SANDBOX_TEST(strict_makes_findings_fail),
                                       SANDBOX_TEST(dead_ends_of_masks_are_named_on_request),
                                       SANDBOX_TEST(masks_cannot_foresee_what_may_run_short),
                                       SANDBOX_TEST(a_contract_accepts_findings_by_name_and_path)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
