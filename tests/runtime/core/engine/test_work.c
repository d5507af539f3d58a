/* The limits on work and stack: what stays within them, and that white space has no say. */
#include <string.h>
#include <sys/resource.h>

#include "support/verdict.h"
#include "tenon/gen/read.h"

#define ITEMS "type: array, items: {$ref: '#'}"
#define OVERLAPPING "{oneOf: [{" ITEMS ", maxItems: 2}, {" ITEMS ", minItems: 3}, {type: integer}]}"

static const char *repeated(struct fixture *fixture, const char *text, size_t count)
{
    struct text all = text_new(&fixture->arena);

    while (count--)
        text_add(&all, text);
    return all.data;
}

static const char *nested(struct fixture *fixture, size_t depth, const char *head, const char *middle,
                          const char *tail)
{
    return arena_printf(&fixture->arena, "%s%s%s", repeated(fixture, head, depth), middle,
                        repeated(fixture, tail, depth));
}

static void overlapping_branches_are_tried_once(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, OVERLAPPING, false);
    assert_verdict(&fixture, nested(&fixture, 60, "[", "1", "]"), "");
    assert_verdict(&fixture, nested(&fixture, 55, "[[[[1]]],", "1", ",[[[1]]]]"), "");
    assert_verdict(&fixture, nested(&fixture, 60, "[", "true", "]"), "structure '' schema_mismatch");
    close_fixture(&fixture);
}

static void white_space_costs_no_verdict(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(
        &fixture,
        "{type: array, items: {type: integer}, allOf: [{not: {$ref: '#/$defs/n'}}], $defs: {n: {anyOf: ["
        "{contains: {const: 2}}, {contains: {const: 3}}, {contains: {const: 4}}, "
        "{contains: {const: 5}}, {contains: {const: 6}}, {contains: {const: 7}}]}}}",
        false);

    const char *spaces = repeated(&fixture, " ", 900000);

    assert_verdict(&fixture, arena_printf(&fixture.arena, "[1,%s1]", spaces), "");
    assert_verdict(&fixture, arena_printf(&fixture.arena, "[\" \\\" \",%strue]", spaces),
                   "structure /0 schema_mismatch; structure /1 schema_mismatch");
    assert_int_equal(fixture.parser.violations[1].offset, 8 + strlen(spaces));
    close_fixture(&fixture);
}

/* Each of the checks reads the whole list, which is more than 256 times for each byte allows. */
static void white_space_buys_no_work(void **state)
{
    struct arena arena = {0};
    struct text schema = text_new(&arena);
    struct fixture fixture;

    (void)state;
    text_add(&schema, "{type: array, items: {type: string}, not: {anyOf: [");
    for (int i = 0; i < 1000; i++)
        text_printf(&schema, "{minItems: %d},", i + 2);
    text_add(&schema, "false]}}");
    open_fixture(&fixture, schema.data, false);

    const char *json = arena_printf(&arena, "[\"%s\"]", repeated(&fixture, "a", 20000));

    assert_verdict(&fixture, json, "structure '' too_complex");
    assert_verdict(&fixture, arena_printf(&arena, "%s%200000s", json, ""), "structure '' too_complex");
    close_fixture(&fixture);
    arena_free(&arena);
}

static void a_tag_spares_the_trial_of_other_alternatives(void **state)
{
    struct arena arena = {0};
    struct text schema = text_new(&arena);
    struct fixture fixture;

    (void)state;
    text_add(&schema, "{not: {not: {oneOf: [");
    for (int i = 0; i < 1000; i++)
        text_printf(&schema, "{allOf: [{minProperties: 1}, {properties: {type: {const: t%d}}}]},", i);
    text_add(&schema, "false]}}}");
    open_fixture(&fixture, schema.data, false);

    const char *text = repeated(&fixture, "a", 20000);

    assert_verdict(&fixture, arena_printf(&arena, "{\"text\":\"%s\",\"type\":\"t999\"}", text), "");
    assert_verdict(&fixture, "{\"type\":\"\\u00741\"}", "");
    assert_verdict(&fixture, "{\"type\":\"t1000\"}", "structure '' schema_mismatch");
    close_fixture(&fixture);
    arena_free(&arena);
}

static void try_nested_checks(struct fixture *fixture, unsigned max_depth)
{
    char definition[1024];

    snprintf(definition, sizeof definition,
             "{tenon: 1, name: a, limits: {max_depth: %u}, schema: "
             "{not: {not: {not: {not: {not: {not: {not: {not: {" ITEMS "}}}}}}}}}}",
             max_depth);
    try_fixture(fixture, definition, false);
}

static void a_definition_that_needs_too_much_stack_is_refused(void **state)
{
    struct fixture fixture;

    (void)state;
    try_nested_checks(&fixture, 555);
    assert_null(fixture.entry);
    assert_true(has_diagnostic(&fixture, "stack-too-deep"));
    close_fixture(&fixture);

    try_nested_checks(&fixture, 554);
    assert_non_null(fixture.entry);
    assert_verdict(&fixture, nested(&fixture, 554, "[", "", "]"), "");
    close_fixture(&fixture);
}

/* The stated stack is that of a plain build. A sanitizer's frames are several times as large. */
static void allow_for_sanitizer(void)
{
#if TENON_UNDER_ASAN
    struct rlimit stack;

    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = (rlim_t)64 << 20;
        setrlimit(RLIMIT_STACK, &stack);
    }
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_branches_are_tried_once),
        cmocka_unit_test(white_space_costs_no_verdict),
        cmocka_unit_test(white_space_buys_no_work),
        cmocka_unit_test(a_tag_spares_the_trial_of_other_alternatives),
        cmocka_unit_test(a_definition_that_needs_too_much_stack_is_refused),
    };

    allow_for_sanitizer();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
