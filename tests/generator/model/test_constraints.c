/* The table of constraints against real schemas, and what each back end does with one that it does not
 * handle. */
#include <string.h>

#include "emit/gbnf/gbnf.h"
#include "model/constraints.h"
#include "route/dialect.h"
#include "support/fixture.h"
#include "support/test.h"
#include "tools/corpus/audit.h"
#include "tools/diff/diff.h"

/* For each constraint that a schema can state: a schema with it, and a payload that breaks it. */
static const struct sample {
    const char *keyword, *schema, *payload;
} samples[TENON_CONSTRAINT_COUNT] = {
#define SAMPLE(NAME, ...) [TENON_CONSTRAINT_##NAME] = {__VA_ARGS__}
    SAMPLE(MULTIPLE_OF, "multipleOf", "{type: integer, multipleOf: 3}", "4"),
    SAMPLE(ENUM, "enum", "{enum: [a, b]}", "\"c\""),
    SAMPLE(CONST, "const", "{const: 1}", "2"),
    SAMPLE(MINIMUM, "minimum", "{type: number, minimum: 1}", "0"),
    SAMPLE(EXCLUSIVE_MINIMUM, "exclusiveMinimum", "{type: number, exclusiveMinimum: 1}", "1"),
    SAMPLE(MAXIMUM, "maximum", "{type: number, maximum: 1}", "2"),
    SAMPLE(EXCLUSIVE_MAXIMUM, "exclusiveMaximum", "{type: number, exclusiveMaximum: 1}", "1"),
    SAMPLE(EACH, "each", NULL, NULL),
    SAMPLE(MIN_LENGTH, "minLength", "{type: string, minLength: 1}", "\"\""),
    SAMPLE(MAX_LENGTH, "maxLength", "{type: string, maxLength: 1}", "\"ab\""),
    SAMPLE(PATTERN, "pattern", "{type: string, pattern: a}", "\"b\""),
    SAMPLE(FORMAT, "format", "{type: string, format: date}", "\"b\""),
    SAMPLE(MIN_ITEMS, "minItems", "{type: array, minItems: 1}", "[]"),
    SAMPLE(MAX_ITEMS, "maxItems", "{type: array, maxItems: 1}", "[1,2]"),
    SAMPLE(UNIQUE_ITEMS, "uniqueItems", "{type: array, uniqueItems: true}", "[1,1]"),
    SAMPLE(CONTAINS, "contains", "{type: array, contains: {const: 1}}", "[2]"),
    SAMPLE(MIN_CONTAINS, "minContains", "{type: array, contains: {const: 1}, minContains: 2}", "[1]"),
    SAMPLE(MAX_CONTAINS, "maxContains", "{type: array, contains: {const: 1}, maxContains: 1}", "[1,1]"),
    SAMPLE(UNEVALUATED_ITEMS, "unevaluatedItems",
           "{type: array, contains: {const: 1}, unevaluatedItems: false}", "[1,2]"),
    SAMPLE(MIN_PROPERTIES, "minProperties",
           "{type: object, additionalProperties: {type: integer}, minProperties: 1}", "{}"),
    SAMPLE(MAX_PROPERTIES, "maxProperties",
           "{type: object, additionalProperties: {type: integer}, maxProperties: 1}", "{\"a\":1,\"b\":2}"),
    SAMPLE(PROPERTY_NAMES, "propertyNames",
           "{type: object, additionalProperties: {type: integer}, propertyNames: {maxLength: 1}}",
           "{\"ab\":1}"),
    SAMPLE(PATTERN_PROPERTIES, "patternProperties", "{type: object, patternProperties: {a: {type: integer}}}",
           "{\"a\":true}"),
    SAMPLE(DEPENDENT_SCHEMAS, "dependentSchemas",
           "{type: object, properties: {a: {}}, dependentSchemas: {a: false}}", "{\"a\":1}"),
    SAMPLE(UNEVALUATED_PROPERTIES, "unevaluatedProperties",
           "{not: {not: {anyOf: [{properties: {a: {}}}], unevaluatedProperties: false}}}", "{\"b\":1}"),
    SAMPLE(ALL_OF, "allOf", "{not: {allOf: [{minimum: 1}, {maximum: 3}]}}", "2"),
    SAMPLE(ANY_OF, "anyOf", "{not: {anyOf: [{const: 1}, {const: 2}]}}", "2"),
    SAMPLE(ONE_OF, "oneOf", "{type: integer, oneOf: [{minimum: 1}, {maximum: 3}]}", "2"),
    SAMPLE(NOT, "not", "{type: integer, not: {const: 1}}", "1"),
    SAMPLE(IF, "if", "{type: integer, if: {minimum: 1}, then: {const: 1}}", "2"),
    SAMPLE(MAX_TEXT_BYTES, "max_text_bytes", NULL, NULL),
    SAMPLE(CONTROL_CHARACTERS, "control_characters", NULL, NULL),
};

static tenon_constraint_set constraints_in(const struct model *model)
{
    tenon_constraint_set all = 0;

    for (size_t i = 0; i < model->types.count; i++) {
        assert_int_equal(model->descriptors[i].constraints, model->types.items[i]->constraints);
        all |= model->types.items[i]->constraints;
    }
    return all;
}

static void each_constraint_is_carried_printed_and_enforced(void **state)
{
    (void)state;
    for (enum tenon_constraint i = 0; i < TENON_CONSTRAINT_COUNT; i++) {
        struct fixture fixture;

        if (!samples[i].keyword)
            fail_msg("%s needs a sample", keyword_of(i));
        assert_string_equal(keyword_of(i), samples[i].keyword);
        if (!samples[i].schema)
            continue;
        open_fixture(&fixture, samples[i].schema, false);
        if (!(constraints_in(fixture.entry->model) & TENON_SET_OF(i)))
            fail_msg("no type carries %s", keyword_of(i));
        if (!strstr(lower_to_route(fixture.entry, TENON_ROUTE_NONE)->schema,
                    arena_printf(&fixture.arena, "\"%s\":", keyword_of(i))))
            fail_msg("%s lacks %s", lower_to_route(fixture.entry, TENON_ROUTE_NONE)->schema, keyword_of(i));
        expect_rejected(&fixture, samples[i].payload);
        assert_string_equal(fixture.parser.violations->code, tenon_constraints[i].code);
        close_fixture(&fixture);
    }
}

/* No back end expects this on a type, so it stands for a keyword that is yet to come. */
#define STRANGER TENON_HAS(MAX_TEXT_BYTES)

static int open_with_stranger(void **state)
{
    static struct fixture fixture;

    open_fixture(&fixture, "{type: integer}", false);
    fixture.entry->root->constraints |= STRANGER;
    ((struct tenon_type *)fixture.entry->parser->root)->constraints |= STRANGER;
    *state = &fixture;
    return 0;
}

static int close_with_stranger(void **state)
{
    close_fixture(*state);
    return 0;
}

static void what_the_engine_does_not_handle_is_refused(void **state)
{
    struct fixture *fixture = *state;

    note_constraints(&fixture->diagnostics, &fixture->entry->model->types);
    assert_true(has_diagnostic(fixture, "unsupported-keyword"));
}

static void the_writer_writes_nothing(void **state)
{
    const struct fixture *fixture = *state;
    const int64_t value = 1;
    char text[8];
    size_t size;

    assert_int_equal(tenon_write_checked(fixture->entry->parser, &value, 0, text, sizeof text, &size),
                     TENON_WRITE_INVALID);
}

static void a_dialect_reports_it_dropped(void **state)
{
    const struct fixture *fixture = *state;
    const struct dialect *dialect = lower_to_route(fixture->entry, TENON_ROUTE_VLLM);

    assert_int_equal(dialect->findings.count, 1);
    assert_int_equal(dialect->findings.items[0].kind, FINDING_DROPPED);
    assert_string_equal(dialect->findings.items[0].keyword, "max_text_bytes");
}

static void the_grammar_leaves_it_to_the_parser(void **state)
{
    const struct fixture *fixture = *state;

    assert_non_null(strstr(emit_gbnf(fixture->entry).data, "# max_text_bytes is left to the parser\n"));
}

static void the_audit_gives_no_label(void **state)
{
    struct fixture *fixture = *state;
    struct audit audit =
        audit_value(auditor_new(fixture->entry), fixture->entry->root, node_number(&fixture->arena, "1"));

    assert_int_equal(audit.count, VIOLATIONS_UNKNOWN);
}

static void diff_is_undecided(void **state)
{
    const struct fixture *fixture = *state;
    change_list changes = compare_entries(fixture->entry, fixture->entry);

    assert_int_not_equal(changes.count, 0);
    for (size_t i = 0; i < changes.count; i++)
        assert_int_equal(changes.items[i].kind, CHANGE_UNDECIDED);
}

#define STRANGER_TEST(test) cmocka_unit_test_setup_teardown(test, open_with_stranger, close_with_stranger)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_constraint_is_carried_printed_and_enforced),
        STRANGER_TEST(what_the_engine_does_not_handle_is_refused),
        STRANGER_TEST(the_writer_writes_nothing),
        STRANGER_TEST(a_dialect_reports_it_dropped),
        STRANGER_TEST(the_grammar_leaves_it_to_the_parser),
        STRANGER_TEST(the_audit_gives_no_label),
        STRANGER_TEST(diff_is_undecided),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
