/* What tenon diff says of a change. */
#include <string.h>

#include "support/fixture.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tools/diff/diff.h"

struct versions {
    struct fixture fixtures[2];
    change_list changes;
};

static void compare(struct versions *versions, const char *older, const char *newer)
{
    open_fixture(&versions->fixtures[0], older, false);
    open_fixture(&versions->fixtures[1], newer, false);
    versions->changes = compare_entries(versions->fixtures[0].entry, versions->fixtures[1].entry);
}

static const struct change *find_change(const struct versions *versions, enum change_kind kind,
                                        const char *path)
{
    for (size_t i = 0; i < versions->changes.count; i++)
        if (versions->changes.items[i].kind == kind &&
            (!path || strcmp(versions->changes.items[i].path, path) == 0))
            return &versions->changes.items[i];
    return NULL;
}

static void close_versions(struct versions *versions)
{
    close_fixture(&versions->fixtures[0]);
    close_fixture(&versions->fixtures[1]);
}

static void each_widening_has_a_witness_and_reverses_to_a_narrowing(void **state)
{
    static const struct {
        const char *narrow, *wide, *path;
    } cases[] = {
        {"{type: integer, maximum: 5}", "{type: integer, maximum: 6}", ""},
        {"{type: number, exclusiveMinimum: 0.5}", "{type: number, minimum: 0.5}", ""},
        {"{type: number, multipleOf: 0.2}", "{type: number, multipleOf: 0.1}", ""},
        {"type: integer", "type: number", ""},
        {"type: string", "type: [string, 'null']", ""},
        {"enum: [a, b]", "enum: [a, b, c]", ""},
        {"enum: [a, b]", "{type: string, maxLength: 1}", ""},
        {"{type: string, pattern: '^[a-f]+$'}", "{type: string, pattern: '^[a-g]+$'}", ""},
        {"{type: string, format: date}", "type: string", ""},
        {"{type: array, items: {type: string, maxLength: 3}}", "{type: array, items: {type: string}}", "/*"},
        {"{type: array, uniqueItems: true}", "type: array", ""},
        {"{type: object, properties: {a: {}}}", "{type: object, properties: {a: {}, b: {}}}", "/b"},
        {"{type: object, properties: {a: {}}, required: [a]}", "{type: object, properties: {a: {}}}", "/a"},
        {"{type: object, properties: {a: {}}}",
         "{type: object, properties: {a: {}}, additionalProperties: true}", ""},
        {"{type: object, properties: {a: {}, b: {}}, dependentRequired: {a: [b]}}",
         "{type: object, properties: {a: {}, b: {}}}", ""},
        {"{type: object, properties: {next: {$ref: '#'}, n: {const: 1}}}",
         "{type: object, properties: {next: {$ref: '#'}, n: {enum: [1, 2]}}}", "/n"},
        {"oneOf: [{type: object, required: [k], properties: {k: {const: a}}}]",
         "oneOf: [{type: object, required: [k], properties: {k: {const: b}}}, {type: object, required: [k], "
         "properties: {k: {const: a}}}]",
         ""},
    };

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const char *sides[] = {cases[i / 2].narrow, cases[i / 2].wide};
        size_t narrow = i % 2;
        struct versions v;

        compare(&v, sides[narrow], sides[!narrow]);

        const struct change *change =
            find_change(&v, narrow ? CHANGE_NARROWED : CHANGE_WIDENED, cases[i / 2].path);
        const char *witness = change && change->witness.data ? change->witness.data : "";

        if (!witness[0] || find_change(&v, narrow ? CHANGE_WIDENED : CHANGE_NARROWED, NULL) ||
            find_change(&v, CHANGE_UNDECIDED, NULL)) {
            print_changes(&v.fixtures[0].arena, &v.changes, stderr);
            fail_msg("from %s to %s", sides[narrow], sides[!narrow]);
        }
        expect_rejected(&v.fixtures[narrow], witness);
        expect_accepted(&v.fixtures[!narrow], witness);
        close_versions(&v);
    }
}

static void another_spelling_changes_nothing_that_is_accepted(void **state)
{
    static const char *const cases[][2] = {
        {"{type: integer, exclusiveMinimum: 0}", "{type: integer, minimum: 1}"},
        {"{type: string, pattern: '^[0-9]+$'}", "{type: string, pattern: '^\\d\\d*$'}"},
        {"type: [string, 'null']", "anyOf: [{type: 'null'}, {type: string}]"},
        {"enum: [a, b]", "oneOf: [{const: b}, {const: a}]"},
        {"{type: object, properties: {a: {type: string}, b: {}}}",
         "{allOf: [{properties: {b: {description: new}}}, {$ref: '#/$defs/x'}], $defs: {x: {type: object, "
         "properties: {a: {type: string}}}}}"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct versions v;

        compare(&v, cases[i][0], cases[i][1]);
        if (changes_acceptance(&v.changes))
            fail_msg("from %s to %s", cases[i][0], cases[i][1]);
        close_versions(&v);
    }
}

static void every_change_to_the_header_is_reported(void **state)
{
    static const char *const cases[][3] = {
        {"enum: [a, b]", "enum: [b, a]", "SAMPLE_VALUE_A was 1, and is now 2"},
        {"anyOf: [{type: string}, {type: integer}]", "anyOf: [{type: integer}, {type: string}]",
         "SAMPLE_STRING was 1"},
        {"anyOf: [{type: string, title: A}, {type: integer}]",
         "anyOf: [{type: string, title: B}, {type: integer}]", "as.a is gone"},
        {"anyOf: [{title: A, type: string, pattern: x}, {title: B, type: string, pattern: y}]",
         "anyOf: [{title: A, type: string, pattern: y}, {title: B, type: string, pattern: x}]",
         "what as.a held is now in as.b"},
        {"{type: array, prefixItems: [{title: x}, {title: y}]}",
         "{type: array, prefixItems: [{title: y}, {title: x}]}",
         "x stood for item 0, and now stands for item 1"},
        {"{type: object, properties: {a: {}, b: {}}}", "{type: object, properties: {b: {}, a: {}}}",
         "another order"},
        {"{enum: [1, 2], x-enum-varnames: [A, B]}", "{enum: [1, 2], x-enum-varnames: [B, A]}",
         "SAMPLE_A stood for the value 1"},
        {"enum: [1, 2]", "{enum: [1, 2], x-enum-varnames: [A, B]}", "SAMPLE_B is new"},
        {"{type: object, properties: {a: {enum: [x]}}}",
         "{type: object, properties: {a: {title: B, enum: [x]}}}",
         "enum sample_a is now called enum sample_b"},
        {"{type: integer, minimum: 0, maximum: 9}", "{type: integer, minimum: 0, maximum: 9, format: int32}",
         "was int64_t"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct versions v;
        bool is_reported = false;

        compare(&v, cases[i][0], cases[i][1]);
        for (size_t j = 0; j < v.changes.count; j++)
            is_reported |= v.changes.items[j].kind == CHANGE_C_INTERFACE &&
                           strstr(v.changes.items[j].message, cases[i][2]);
        if (!is_reported) {
            print_changes(&v.fixtures[0].arena, &v.changes, stderr);
            fail_msg("expected '%s'", cases[i][2]);
        }
        close_versions(&v);
        compare(&v, cases[i][1], cases[i][1]);
        assert_int_equal(v.changes.count, 0);
        close_versions(&v);
    }
}

static void what_cannot_be_decided_is_said(void **state)
{
    struct versions v;

    (void)state;
    compare(&v, "{type: integer, minimum: 1}", "{type: integer, minimum: 1, not: {maximum: 0}}");
    assert_non_null(find_change(&v, CHANGE_UNDECIDED, ""));
    assert_true(changes_acceptance(&v.changes));
    close_versions(&v);
}

static void contracts_are_compared_from_standard_input(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "old.yaml",
             "tenon: 1\nname: tree\nschema:\n  type: object\n  properties:\n    ids: {type: array, items: "
             "{type: string}}\n");
    expect_exit(box, 0, "tenon diff - old.yaml < old.yaml");
    expect_exit(
        box, 1,
        "(cat old.yaml; echo 'rules: [{unique: /ids/*, code: twice}]') | tenon diff old.yaml - --json");
    expect_mention(box->out,
                   "\"path\":\"/ids/*\",\"kind\":\"narrowed\",\"breaks\":[\"answers\"],\"witness\":\"{");
    expect_mention(box->out, "\"kind\":\"version\"");
    expect_exit(
        box, 1,
        "(cat old.yaml; echo \"    next: {\\$ref: '#'}\"; echo 'version: 2') | tenon diff old.yaml -");
    expect_mention(box->out, "route: anthropic");
    assert_null(strstr(box->out, "version"));
    expect_exit(
        box, 0,
        "(cat old.yaml; echo 'overrides: {/ids: {c_name: keys}}') > new.yaml; tenon diff old.yaml new.yaml");
    expect_mention(box->out, "/ids: c-interface: ids is now called keys");
    expect_exit(box, 1, "tenon diff old.yaml new.yaml --strict");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_widening_has_a_witness_and_reverses_to_a_narrowing),
        cmocka_unit_test(another_spelling_changes_nothing_that_is_accepted),
        cmocka_unit_test(every_change_to_the_header_is_reported),
        cmocka_unit_test(what_cannot_be_decided_is_said),
        SANDBOX_TEST(contracts_are_compared_from_standard_input),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
