#include "emit/gbnf/gbnf.h"
#include "generator/emit/gbnf/gbnf_reader.h"
#include "support/fixture.h"
#include "support/test.h"

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* EXACT: the parser accepts every sample. WIDER: it may reject one, but only for its meaning. */
enum closeness {
    EXACT,
    WIDER
};

static void expect_samples_to_parse(struct fixture *fixture, const struct gbnf_node *root,
                                    enum closeness closeness)
{
    uint64_t random = 7;
    int sampled = 0;

    for (int i = 0; i < 200; i++) {
        const char *text = sample_gbnf(&fixture->arena, root, &random);

        sampled += text != NULL;
        if (text && judge_payload(fixture, text) != TENON_ACCEPTED &&
            (closeness == EXACT || fixture->parser.violations[0].stage != TENON_STAGE_SEMANTICS))
            expect_accepted(fixture, text);
    }
    assert_true(sampled > 50);
}

static void check_grammar(const char *definition, enum closeness closeness, const char *const *admitted,
                          const char *const *barred)
{
    struct fixture fixture;

    open_fixture(&fixture, definition, false);

    const char *grammar = emit_gbnf(fixture.entry).data;
    const struct gbnf_node *root = read_gbnf(&fixture.arena, grammar);

    for (; *admitted; admitted++)
        if (!gbnf_admits(root, *admitted))
            fail_msg("%s is not admitted by\n%s", *admitted, grammar);
    for (; *barred; barred++)
        if (gbnf_admits(root, *barred))
            fail_msg("%s is admitted by\n%s", *barred, grammar);
    expect_samples_to_parse(&fixture, root, closeness);
    close_fixture(&fixture);
}

static void members_keep_their_order_and_their_commas(void **state)
{
    (void)state;
    check_grammar("{properties: {a: {const: 1}, b: {const: 2}, c: {const: 3}}, required: [b], type: object}",
                  EXACT, TEXTS("{\"b\":2}", "{\"a\":1,\"b\":2,\"c\":3}", "{\n  \"b\": 2,\n  \"c\": 3\n}"),
                  TEXTS("{}", "{\"b\":2,\"a\":1}", "{\"b\":2,}", "{  \"b\":2}", "{\"b\":2} "));
    check_grammar("{properties: {a: {const: 1}, b: {const: 2}, c: false, d: {type: boolean}}, type: object}",
                  EXACT, TEXTS("{}", "{\"b\":2}", "{\"a\":1, \"d\":true}"),
                  TEXTS("{,\"b\":2}", "{\"b\":2,\"b\":2}", "{\"c\":null}"));
    check_grammar("{properties: {a: {const: 1}}, minProperties: 1, type: object}", EXACT, TEXTS("{\"a\":1}"),
                  TEXTS("{}"));
}

static void optional_members_take_linear_room(void **state)
{
    struct arena arena = {0};
    struct text definition = text_new(&arena);
    struct fixture fixture;

    (void)state;
    text_add(&definition, "type: object\nproperties:\n");
    for (int i = 0; i < 500; i++)
        text_printf(&definition, "  m%d: {type: boolean}\n", i);
    open_fixture(&fixture, definition.data, false);
    assert_in_range(emit_gbnf(fixture.entry).size, 500, 500 * 150);
    close_fixture(&fixture);
    arena_free(&arena);
}

static void integer_ranges_are_exact(void **state)
{
    uint64_t random = 1;

    (void)state;
    for (int round = 0; round < 40; round++) {
        int low = (int)random_below(&random, 1400) - 1100,
            high = low + (int)random_below(&random, 1500 >> round % 8);
        char text[80];
        struct fixture fixture;

        snprintf(text, sizeof text, "{type: integer, minimum: %d, maximum: %d}", low, high);
        open_fixture(&fixture, text, false);

        const struct gbnf_node *root = read_gbnf(&fixture.arena, emit_gbnf(fixture.entry).data);

        for (int value = low - 120; value <= high + 120; value++) {
            snprintf(text, sizeof text, "%d", value);
            assert_int_equal(gbnf_admits(root, text), value >= low && value <= high);
        }
        close_fixture(&fixture);
    }
    check_grammar("{type: integer}", EXACT, TEXTS("0", "9223372036854775807", "-9223372036854775808"),
                  TEXTS("9223372036854775808", "-9223372036854775809", "01", "-"));
}

static void numbers_follow_whole_bounds(void **state)
{
    (void)state;
    check_grammar("{type: number, minimum: 0, maximum: 1}", EXACT, TEXTS("0", "0.95", "1", "1.0", "1e-07"),
                  TEXTS("1.5", "-0.1", "95", "1e2"));
    check_grammar("{type: number, minimum: -90, maximum: -0.5}", WIDER, TEXTS("-90", "-89.99", "-0.5"),
                  TEXTS("-90.1", "1"));
    check_grammar("{type: number}", WIDER, TEXTS("-1.7976931348623157e+308", "0.0000012345678901234567"),
                  TEXTS("1.", "0.11111111111111111111111"));
}

static void strings_hold_no_nul_and_no_half_of_a_pair(void **state)
{
    (void)state;
    check_grammar("{type: string, minLength: 1, maxLength: 2}", EXACT,
                  TEXTS("\"\\ud83d\\uDC32é\"", "\"\\u001f\\n\"", "\"\\\"\\/\""),
                  TEXTS("\"\"", "\"abc\"", "\"\\u0000\"", "\"\\ud83d\"", "\"\\udc32\"", "\"\n\""));
    check_grammar("{type: string, maxLength: 2000}", WIDER, TEXTS("\"abc\""), TEXTS("abc"));
    check_grammar("{tenon: 1, name: t, control_characters: reject, schema: {type: string}}", WIDER,
                  TEXTS("\"\\t\""), TEXTS("\"\\b\"", "\"\\u0001\""));
}

static void patterns_and_lengths_apply_together(void **state)
{
    (void)state;
    check_grammar("{type: string, pattern: '[A-Z]{2,5}-\\d+'}", EXACT, TEXTS("\"a\\n\\\"OPS-12 x\""),
                  TEXTS("\"ops-1\""));
    check_grammar("{type: string, pattern: '^[a-z]+$', minLength: 2, maxLength: 4}", EXACT,
                  TEXTS("\"ab\"", "\"abcd\""), TEXTS("\"a\"", "\"abcde\"", "\"a1\""));
    check_grammar("{type: string, pattern: '^(?!b)[\\]^\\\\-]?(a|d\\0|bc{1,3})*$'}", EXACT,
                  TEXTS("\"\"", "\"\\\\bccca\""), TEXTS("\"bc\""));
    check_grammar("{type: string, pattern: '^[a-z]{3,700}$'}", WIDER, TEXTS("\"abc\""), TEXTS("abc"));
}

static void formats_admit_valid_values(void **state)
{
    (void)state;
    check_grammar("{type: string, format: date-time}", EXACT, TEXTS("\"2024-02-29T23:59:59.5+01:00\""),
                  TEXTS("\"2023-02-29T00:00:00Z\"", "\"2024-01-01T00:00:00\""));
    check_grammar("{type: string, format: duration}", EXACT, TEXTS("\"P1Y2MT3S\"", "\"P2W\""),
                  TEXTS("\"P1Y2D\""));
    check_grammar("{type: string, format: uuid}", EXACT, TEXTS("\"2EB8AA08-aa98-11ea-b4aa-73b441d16380\""),
                  TEXTS("\"2\""));
    check_grammar("{type: string, format: ipv4}", EXACT, TEXTS("\"10.0.199.255\""), TEXTS("\"1.2.3.256\""));
    check_grammar("{type: string, format: ipv6}", WIDER, TEXTS("\"::2:3:4:5:6:7:8\"", "\"::f:1.2.3.4\""),
                  TEXTS("\"1:2\""));
    check_grammar("{type: string, format: ipv6, pattern: '^[0-9:]{3,40}$'}", WIDER, TEXTS("\"::1\""),
                  TEXTS("\"::f\""));
    check_grammar("{type: string, format: email}", WIDER, TEXTS("\"a.b+c@x-y.org\""), TEXTS("\"a\""));
    check_grammar("{type: string, format: uri}", WIDER, TEXTS("\"https://[::1]/a%20b?c#d\""),
                  TEXTS("\"a b:\""));
}

static void arrays_and_tuples_are_counted(void **state)
{
    (void)state;
    check_grammar("{type: array, items: {const: 1}, minItems: 2, maxItems: 3}", EXACT,
                  TEXTS("[1,1]", "[1, 1, 1]"), TEXTS("[]", "[1]", "[1,1,1,1]"));
    check_grammar(
        "{type: array, prefixItems: [{const: 1}, {const: 2}], items: {const: 3}, minItems: 1, maxItems: 3}",
        EXACT, TEXTS("[1]", "[1,2]", "[1,2,3]"), TEXTS("[]", "[1,3]", "[1,2,3,3]"));
    check_grammar("{type: array, items: false}", EXACT, TEXTS("[]"), TEXTS("[null]"));
    check_grammar("{type: array, items: {const: 1}, maxItems: 5000}", EXACT, TEXTS("[1,1]"), TEXTS("[2]"));
}

static void entries_never_take_a_declared_key(void **state)
{
    (void)state;
    check_grammar("{type: object, properties: {x1: {const: 0}}, required: [x1], maxProperties: 2,"
                  " patternProperties: {'^x\\d$': {type: integer}}, additionalProperties: {type: boolean}}",
                  EXACT, TEXTS("{\"x1\":0,\"x2\":5}", "{\"x1\":0,\"x22\":true}"),
                  TEXTS("{\"x1\":0,\"x1\":5}", "{\"x1\":0,\"x2\":true}", "{\"x1\":0,\"y\":5}"));
    check_grammar(
        "{type: object, propertyNames: {enum: [a, b]}, maxProperties: 1, additionalProperties: {const: 1}}",
        EXACT, TEXTS("{}", "{\"b\":1}"), TEXTS("{\"c\":1}"));
}

static void recursion_unions_and_raw_values(void **state)
{
    (void)state;
    check_grammar(
        "{type: object, properties: {next: {anyOf: [{$ref: '#'}, {type: 'null'}, {enum: [1, a]}]}}}", EXACT,
        TEXTS("{\"next\":{\"next\":null}}", "{\"next\":\"a\"}"), TEXTS("{\"next\":2}"));

    struct fixture fixture;

    open_fixture(&fixture, "{}", false);
    assert_true(
        gbnf_admits(read_gbnf(&fixture.arena, emit_gbnf(fixture.entry).data), "{\"a\": [1.5, null, {}]}"));
    close_fixture(&fixture);
}

static void the_authors_text_stays_text(void **state)
{
    (void)state;
    check_grammar("{\"title\": \"root\", \"type\": \"object\", \"properties\": {\"a\\\"\\nroot ::= é\": "
                  "{\"title\": \"ws\","
                  " \"enum\": [\"\\\\\", \"# 🐲\\r\"]}}}",
                  EXACT, TEXTS("{\"a\\\"\\nroot ::= é\":\"# 🐲\\r\"}"), TEXTS("é"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_keep_their_order_and_their_commas),
        cmocka_unit_test(optional_members_take_linear_room),
        cmocka_unit_test(integer_ranges_are_exact),
        cmocka_unit_test(numbers_follow_whole_bounds),
        cmocka_unit_test(strings_hold_no_nul_and_no_half_of_a_pair),
        cmocka_unit_test(patterns_and_lengths_apply_together),
        cmocka_unit_test(formats_admit_valid_values),
        cmocka_unit_test(arrays_and_tuples_are_counted),
        cmocka_unit_test(entries_never_take_a_declared_key),
        cmocka_unit_test(recursion_unions_and_raw_values),
        cmocka_unit_test(the_authors_text_stays_text),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
