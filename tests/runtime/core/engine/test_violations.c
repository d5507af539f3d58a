/* Each case gives all that a payload is told, as "stage path code keyword", in order. */
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"
#include "support/test.h"
#include "support/texts.h"

struct verdict_case {
    const char *schema; /* NULL for the previous case's */
    const char *payload, *violations;
};

static const char *list_violations(struct fixture *fixture)
{
    struct text list = text_new(&fixture->arena);

    for (size_t i = 0; i < fixture->parser.violation_count; i++) {
        const struct tenon_violation *violation = &fixture->parser.violations[i];

        text_printf(&list, "%s%s %s %s %s", i ? "; " : "", tenon_stage_name(violation->stage),
                    violation->path, violation->code, violation->keyword);
    }
    return list.data;
}

static void check_cases(const struct verdict_case *cases, size_t count)
{
    const char *schema = NULL;
    size_t wrong = 0;

    for (size_t i = 0; i < count; i++) {
        struct fixture fixture;

        schema = cases[i].schema ? cases[i].schema : schema;
        open_fixture(&fixture, schema, false);

        enum tenon_status status = judge_payload(&fixture, json_of(&fixture.arena, cases[i].payload));

        assert_int_equal(status, fixture.parser.violation_count ? TENON_REJECTED : TENON_ACCEPTED);
        if (strcmp(list_violations(&fixture), cases[i].violations) != 0) {
            print_error("%s\n  %s\n  got:  %s\n  want: %s\n", schema, cases[i].payload,
                        list_violations(&fixture), cases[i].violations);
            wrong++;
        }
        close_fixture(&fixture);
    }
    assert_int_equal(wrong, 0);
}

#define CHECK(...)                                            \
    static const struct verdict_case cases[] = {__VA_ARGS__}; \
    (void)state;                                              \
    check_cases(cases, COUNT_OF(cases))

#define SYNTAX "syntax  invalid_json "
#define STRUCTURE(path, keyword) "structure " path " schema_mismatch " keyword
#define SEMANTICS(path, code, keyword) "semantics " path " " code " " keyword
#define RECORD                                                                                      \
    "{type: object, required: [a], properties: {a: {type: integer, maximum: 5}, b: {type: string, " \
    "maxLength: 2}}}"

static void the_earliest_stage_wins_wherever_it_stands(void **state)
{
    CHECK(
        {RECORD, "{'b':'éé','a':5}", ""},
        {NULL, "{'a':6,'b':'abc'}",
         SEMANTICS("/a", "out_of_range", "maximum") "; " SEMANTICS("/b", "too_long", "maxLength")},
        {NULL, "{'a':6,'b':1,'c':[]}", STRUCTURE("/b", "type") "; " STRUCTURE("/c", "additionalProperties")},
        {NULL, "{'b':'abc'}", STRUCTURE("/a", "required")}, {NULL, "{'a':6,'c':[1,]}", SYNTAX},
        {NULL, "{'a':'x'} x", SYNTAX}, {NULL, "{'c':'\\ud800','a':1}", SYNTAX},
        {NULL, "{'c':'\xff'}", SYNTAX}, {NULL, "\xef\xbb\xbf{'a':1}", SYNTAX}, {NULL, "", SYNTAX},
        {NULL, "{'a':01}", SYNTAX}, {NULL, "{'a':1,}", SYNTAX}, {NULL, " {\r\n'a' :\t1 } ", ""});
}

static void keys_are_compared_decoded(void **state)
{
    CHECK({RECORD, "{'\\u0061':1}", ""}, {NULL, "{'a':1,'\\u0061':1}", STRUCTURE("/a", "duplicate_key")},
          {NULL, "{'a':1,'x/~':1}", STRUCTURE("/x~1~0", "additionalProperties")},
          {"{type: object, additionalProperties: {type: integer}, maxProperties: 1}",
           "{'k':1,'j':1,'\\u006a':2}", STRUCTURE("/j", "duplicate_key")},
          {NULL, "{'k':1,'j':1}", SEMANTICS("", "too_many_properties", "maxProperties")},
          {NULL, "{'k\\u0000':1}", STRUCTURE("/k~*", "nul")},
          {"{}", "[{'a':{'b':1,'b':2}}]", STRUCTURE("/0/a/b", "duplicate_key")},
          {NULL, "['\\u0000']", STRUCTURE("/0", "nul")},
          {"{not: {required: [z]}}", "{'a':1,'a':1}", STRUCTURE("/a", "duplicate_key")},
          {"{not: {type: string, maxLength: 0}}", "'\\u0000'", STRUCTURE("", "nul")});
}

static void numbers_are_exact(void **state)
{
    CHECK({"{type: integer}", "1e2", ""}, {NULL, "-9223372036854775808.0", ""},
          {NULL, "1.5", STRUCTURE("", "type")},
          {NULL, "9223372036854775808", SEMANTICS("", "out_of_range", "maximum")},
          {NULL, "-1e400", SEMANTICS("", "out_of_range", "minimum")},
          {"{type: integer, format: uint64}", "18446744073709551615", ""}, {NULL, "-0", ""},
          {NULL, "-1", SEMANTICS("", "out_of_range", "minimum")},
          {"{type: integer, exclusiveMinimum: 0, multipleOf: 3}", "0",
           SEMANTICS("", "out_of_range", "exclusiveMinimum")},
          {NULL, "4", SEMANTICS("", "not_multiple", "multipleOf")},
          {"{type: number, exclusiveMinimum: 0, maximum: 0.1}", "0.1", ""},
          {NULL, "0.100000000000000000001", SEMANTICS("", "out_of_range", "maximum")},
          {NULL, "1e-400", SEMANTICS("", "out_of_range", "exclusiveMinimum")},
          {"{type: number}", "1e309", SEMANTICS("", "out_of_range", "maximum")},
          {NULL, "1.7976931348623157e308", ""},
          {"{enum: [1, {a: [2], b: x}]}", "{'b':'\\u0078', 'a':[20e-1]}", ""}, {NULL, "1.0", ""},
          {NULL, "{'a':[2]}", STRUCTURE("", "enum")});
}

#define DOUBLES "{type: array, items: {type: number}"
#define REPEATS SEMANTICS("", "duplicate_items", "uniqueItems")

static void checks_hold_for_the_stored_double(void **state)
{
    CHECK({"{enum: [9007199254740993, 0.1]}", "9007199254740993", STRUCTURE("", "enum")}, {NULL, "1e-1", ""},
          {"{type: number, minimum: 9007199254740993, maximum: 9007199254740993}", "9007199254740993",
           SEMANTICS("", "out_of_range", "minimum")},
          {"{type: number, multipleOf: 3}", "9007199254740993", SEMANTICS("", "not_multiple", "multipleOf")},
          {"{type: number, multipleOf: 0.1}", "0.3", ""},
          {"{type: number, not: {const: 0}}", "1e-400", STRUCTURE("", "not")}, {NULL, "5e-324", ""},
          {"{type: number, not: {type: integer}}", "1.00000000000000001", STRUCTURE("", "not")},
          {DOUBLES ", uniqueItems: true}", "[0.1,0.10000000000000001]", REPEATS},
          {NULL, "[-0,1e-400]", REPEATS}, {NULL, "[0.10000000000000001,3.14159265358979323846]", ""},
          {DOUBLES ", contains: {exclusiveMinimum: 1}}", "[1.00000000000000001]",
           SEMANTICS("", "too_few_matches", "contains")},
          {"{type: array, uniqueItems: true, items: {type: object, additionalProperties: " DOUBLES "}}}",
           "[{'a':[0.1],'b':[]},{'b':[],'a':[0.10000000000000001]}]", REPEATS});
}

static void a_double_is_rounded_to_within_its_bounds(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, "{type: number, minimum: 9007199254740993, maximum: 9223372036854775807}", false);
    expect_accepted(&fixture, "9007199254740993");
    assert_true(*(double *)fixture.value == 0x1p53 + 2);
    expect_accepted(&fixture, "9223372036854775807");
    assert_true(*(double *)fixture.value == 0x1p63 - 1024);
    close_fixture(&fixture);
}

static void only_doubles_are_rounded(void **state)
{
    CHECK({"{type: array, uniqueItems: true}", "[0.1,0.10000000000000001]", ""},
          {"{type: array, uniqueItems: true, items: {anyOf: [{type: integer}, {type: number}]}}",
           "[9007199254740992,9007199254740993,0.10000000000000001]", ""},
          {"{type: array, uniqueItems: true, items: {anyOf: [" DOUBLES ", minItems: 2}, "
           "{type: array, items: {type: integer}}]}}",
           "[[9007199254740992],[9007199254740993]]", ""});
}

static void a_cut_path_names_no_other_member(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, RECORD, false);
    expect_violation(&fixture, "{\"a\":1,\"a\\u0000x\":1}", TENON_STAGE_STRUCTURE, "/a~*", "schema_mismatch");
    expect_violation(&fixture, "{\"a\":1,\"a~*\":1}", TENON_STAGE_STRUCTURE, "/a~0*", "schema_mismatch");
    close_fixture(&fixture);

    open_fixture(&fixture, "{type: object, additionalProperties: {$ref: '#'}}", false);

    struct text json = text_new(&fixture.arena), path = text_new(&fixture.arena);

    expect_violation(&fixture, arena_printf(&fixture.arena, "{\"%064d\":{},\"%065d\":1}", 0, 0),
                     TENON_STAGE_STRUCTURE, arena_printf(&fixture.arena, "/%064d~*", 0), "schema_mismatch");
    for (int i = 0; i < 17; i++)
        text_printf(&json, "{\"%063d\":", i);
    text_add(&json, "1}}}}}}}}}}}}}}}}}");
    for (int i = 0; i < 15; i++)
        text_printf(&path, "/%063d", i);
    text_add(&path, "/~*");
    expect_violation(&fixture, json.data, TENON_STAGE_STRUCTURE, path.data, "schema_mismatch");
    close_fixture(&fixture);
}

static void arrays_have_bounds(void **state)
{
    CHECK({"{type: array, items: {type: integer, minimum: 0}, minItems: 1, maxItems: 2, uniqueItems: true}",
           "[]", SEMANTICS("", "too_few_items", "minItems")},
          {NULL, "[1,1.0]", SEMANTICS("", "duplicate_items", "uniqueItems")},
          {NULL, "[1,2,-3]",
           SEMANTICS("/2", "out_of_range", "minimum") "; " SEMANTICS("", "too_many_items", "maxItems")},
          {NULL, "[1,2,'x']", STRUCTURE("/2", "type")},
          {"{type: array, uniqueItems: true}", "[{'a':1,'b':[]}, {'b':[ ],'a':1e0}]",
           SEMANTICS("", "duplicate_items", "uniqueItems")},
          {NULL, "[1,'1',[1],true,[[1]],['a','b'],['ab'],[1,2],[12]]", ""},
          {"{type: array, prefixItems: [{type: string}, {type: boolean}], minItems: 2, items: false}",
           "['a']", SEMANTICS("", "too_few_items", "minItems")},
          {NULL, "['a',true,1]", STRUCTURE("/2", "items")},
          {"{type: array, prefixItems: [{type: string}], maxItems: 1}", "['a',1]",
           SEMANTICS("", "too_many_items", "maxItems")},
          {"{type: array, contains: {const: 1}, maxContains: 1}", "[2]",
           SEMANTICS("", "too_few_matches", "contains")},
          {NULL, "[1,1]", SEMANTICS("", "too_many_matches", "maxContains")});
}

static void a_union_reports_its_one_likely_branch(void **state)
{
    CHECK({"{oneOf: [{type: object, required: [k, n], properties: {k: {const: a}, n: {type: integer, "
           "maximum: 1}}},"
           "{type: object, required: [k], properties: {k: {const: b}, s: {type: string}}}]}",
           "{'s':'\\n','k':'b'}", ""},
          {NULL, "{'n':2,'k':'a'}", SEMANTICS("/n", "out_of_range", "maximum")},
          {NULL, "{'k':'a'}", STRUCTURE("/n", "required")}, {NULL, "{'k':'c'}", STRUCTURE("/k", "oneOf")},
          {NULL, "{'n':1}", STRUCTURE("/k", "required")}, {NULL, "1", STRUCTURE("", "oneOf")},
          {"{anyOf: [{type: object, required: [a], properties: {a: {type: string, minLength: 2}}},"
           "{type: object, required: [b], properties: {b: {type: string}}}]}",
           "{'b':'x'}", ""},
          {NULL, "{'a':'x'}", SEMANTICS("/a", "too_short", "minLength")},
          {NULL, "{'a':1}", STRUCTURE("", "anyOf")}, {NULL, "{'a':1,'b':tru}", SYNTAX},
          {"{oneOf: [{type: integer}, {type: number, minimum: 2}]}", "3", STRUCTURE("", "oneOf")},
          {NULL, "1", ""}, {NULL, "1.5", SEMANTICS("", "out_of_range", "minimum")});
}

static void assertions_name_their_keyword(void **state)
{
    CHECK(
        {"{type: string, not: {pattern: x}}", "'a\\u0078'", STRUCTURE("", "not")}, {NULL, "'a\\n'", ""},
        {"{type: object, properties: {a: {type: integer}, b: {type: integer}}, dependentRequired: {a: [b]}}",
         "{'a':1}", STRUCTURE("/b", "dependentRequired")},
        {NULL, "{'b':1}", ""},
        {"{type: integer, if: {minimum: 10}, then: {multipleOf: 10}, else: {minimum: 0}}", "11",
         SEMANTICS("", "not_multiple", "multipleOf")},
        {NULL, "-1", SEMANTICS("", "out_of_range", "minimum")},
        {"{type: object, additionalProperties: {type: integer}, propertyNames: {maxLength: 1}}", "{'ab':1}",
         STRUCTURE("/ab", "propertyNames")},
        {"{type: object, patternProperties: {'^a': {type: string}, 'b$': {type: string, minLength: 2}}}",
         "{'ab':'\\n'}", SEMANTICS("/ab", "too_short", "minLength")},
        {"{type: array, anyOf: [{prefixItems: [{const: 1}, {}]}, {prefixItems: [{}]}], unevaluatedItems: "
         "false}",
         "[1,2]", ""},
        {"{type: array, contains: {type: string}, unevaluatedItems: false}", "['a',2]",
         STRUCTURE("/1", "unevaluatedItems")},
        {"false", "1", STRUCTURE("", "false")});
}

static void limits_hold_in_raw_json_and_keys(void **state)
{
    CHECK({"{tenon: 1, name: a, limits: {max_depth: 2, max_text_bytes: 3, max_output_bytes: 24}, "
           "control_characters: reject, schema: {}}",
           "[['\\t\\r\\n']]", ""},
          {NULL, "[[[]]]", "syntax  too_deep max_depth"},
          {NULL, "{'abcd':'éé'}", SEMANTICS("/abcd", "text_too_large", "max_text_bytes")},
          {NULL, "['\x7f','\\u009f','\\u00a0']",
           SEMANTICS("/0", "control_character",
                     "control_characters") "; " SEMANTICS("/1", "control_character", "control_characters")},
          {NULL, "not even JSON, and too long", "envelope  output_too_large max_output_bytes"});
}

static void syntax_faults_have_a_line_and_column(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, "{}", false);
    expect_rejected(&fixture, "[\"\\n\",\r\n \"éé\" 1]");
    assert_int_equal(fixture.parser.violations->line, 2);
    assert_int_equal(fixture.parser.violations->column, 7);
    assert_int_equal(fixture.parser.violations->offset, 16);
    close_fixture(&fixture);
}

static void reports_are_capped_and_safe_to_print(void **state)
{
    struct fixture fixture;
    char *printed;
    size_t size;

    (void)state;
    open_fixture(&fixture, RECORD, false);

    struct text json = text_new(&fixture.arena);
    FILE *stream = open_memstream(&printed, &size);

    text_printf(&json, "{\"\\u001b[2J\\u009b\\u202e\":1,\"%063dé\":1", 0);
    for (int i = 0; i < TENON_MAX_VIOLATIONS; i++)
        text_printf(&json, ",\"k%d\":1", i);
    text_add(&json, "}");
    expect_rejected(&fixture, json.data);
    assert_int_equal(fixture.parser.violation_count, TENON_MAX_VIOLATIONS);
    assert_true(fixture.parser.more_violations);
    assert_int_equal(strlen(fixture.parser.violations[1].path), 1 + 63 + strlen("~*"));
    tenon_print_violations(&fixture.parser, stream);
    fclose(stream);
    assert_non_null(strstr(printed, "structure at /\\u001b[2J\\u009b\\u202e: expected only keys"));
    free(printed);
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_earliest_stage_wins_wherever_it_stands),
        cmocka_unit_test(keys_are_compared_decoded),
        cmocka_unit_test(numbers_are_exact),
        cmocka_unit_test(checks_hold_for_the_stored_double),
        cmocka_unit_test(a_double_is_rounded_to_within_its_bounds),
        cmocka_unit_test(only_doubles_are_rounded),
        cmocka_unit_test(a_cut_path_names_no_other_member),
        cmocka_unit_test(arrays_have_bounds),
        cmocka_unit_test(a_union_reports_its_one_likely_branch),
        cmocka_unit_test(assertions_name_their_keyword),
        cmocka_unit_test(limits_hold_in_raw_json_and_keys),
        cmocka_unit_test(syntax_faults_have_a_line_and_column),
        cmocka_unit_test(reports_are_capped_and_safe_to_print),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
