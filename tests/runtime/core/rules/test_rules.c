#include <stdlib.h>
#include <string.h>

#include "support/verdict.h"

#define CONTRACT(schema, rules) "tenon: 1\nschema: " schema "\nrules: [" rules "]\n"
#define LIST_OF(type) "{type: array, items: " type "}"
#define STRINGS LIST_OF("{type: string}")
#define RECORD(properties) "{type: object, properties: {" properties "}}"

struct rule_case {
    const char *payload, *expected;
};

static void run_cases(const char *definition, const struct tenon_parser *terms, const struct rule_case *cases)
{
    struct fixture fixture;

    open_fixture(&fixture, definition, false);
    if (terms)
        fixture.parser = *terms;
    for (; cases->payload; cases++)
        assert_verdict(&fixture, cases->payload, cases->expected);
    close_fixture(&fixture);
}

#define RUN_CASES(definition, terms, ...) \
    run_cases(definition, terms, (const struct rule_case[]){__VA_ARGS__, {0}})

static void unique_blames_every_later_repeat(void **state)
{
    (void)state;
    RUN_CASES(CONTRACT(LIST_OF("{type: [string, number, boolean, 'null']}"), "{unique: /*}"), NULL,
              {"[]", ""}, {"[1, \"1\", true, false, null, null, 1.5, -1]", ""},
              {"[\"b\", \"a\", \"\\u0062\", 0, -0.0, \"b\"]",
               "semantics /2 duplicate_value; semantics /4 duplicate_value; semantics /5 duplicate_value"});
    RUN_CASES(CONTRACT(LIST_OF("{type: integer}"), "{unique: /*}"), NULL,
              {"[9007199254740992, 9007199254740993, -9007199254740993]", ""});
    RUN_CASES(
        CONTRACT(LIST_OF(RECORD("a: {type: [integer, 'null']}, b: " STRINGS)), "{unique: /*, code: twice}"),
        NULL, {"[{}, {\"a\": null}, {\"a\": 0}, {\"b\": []}, {\"b\": [\"\"]}]", ""},
        {"[{\"a\": 1, \"b\": [\"x\"]}, {\"b\": [\"x\"], \"a\": 1.0}]", "semantics /1 twice"});
}

static void paths_pass_through_every_container(void **state)
{
    (void)state;
    RUN_CASES(
        CONTRACT("{type: object, additionalProperties: {anyOf: [" RECORD(
                     "id: {type: string}") ", "
                                           "{type: integer}, {type: 'null'}, {type: array, items: false, "
                                           "prefixItems: [{type: boolean}, " STRINGS "]}]}}",
                 "{unique: /*/id}, {each: /*/1/*, in: /*/id}, {each: /a~1b/id, in: /*/1/0, code: first}"),
        NULL,
        {"{\"p\": {\"id\": \"x\"}, \"q\": 1, \"r\": null, \"s\": {}, \"t\": [true, [\"x\"]], \"u\": []}", ""},
        {"{\"p\": {\"id\": \"x\"}, \"a/b\": {\"id\": \"x\"}, \"t\": [true, [\"y\", \"x\"]]}",
         "semantics /a~1b/id duplicate_value; semantics /t/1/0 unknown_reference; semantics /a~1b/id first"});
}

static void references_compare_values_not_c_types(void **state)
{
    (void)state;
    RUN_CASES(CONTRACT(RECORD("pick: {enum: [a, b]}, names: " STRINGS
                              ", n: {type: number}, ns: " LIST_OF("{type: integer, format: uint8}")),
                       "{each: /pick, in: /names/*}, {each: /n, in: /ns/*}"),
              NULL, {"{}", ""}, {"{\"pick\": \"b\", \"names\": [\"b\"], \"n\": 2.0, \"ns\": [3, 2]}", ""},
              {"{\"pick\": \"a\", \"n\": 2.5, \"ns\": [2]}",
               "semantics /pick unknown_reference; semantics /n unknown_reference"});
}

static void rules_report_beside_the_schema(void **state)
{
    (void)state;
    RUN_CASES(
        CONTRACT(
            RECORD(
                "ids: {type: array, maxItems: 2, items: {type: string, maxLength: 1}}, use: {type: string}"),
            "{unique: /ids/*}, {each: /use, in: /ids/*}"),
        NULL, {"{\"ids\": [\"a\", \"a\"], \"use\": 1}", "structure /use schema_mismatch"},
        {"{\"ids\": [\"aa\"], \"use\": \"b\"}",
         "semantics /ids/0 too_long; semantics /use unknown_reference"},
        {"{\"ids\": [\"a\", \"b\", \"c\"], \"use\": \"c\"}", "semantics /ids too_many_items"});
}

static void emptiness_is_judged_for_each_shared_item(void **state)
{
    (void)state;
    RUN_CASES(
        CONTRACT(LIST_OF(RECORD("a: " STRINGS ", b: {type: [string, 'null']}, c: {}, d: {type: integer}")),
                 "{not_all_empty: [/*/a, /*/b, /*/c, /*/d]}"),
        NULL, {"[{\"a\": [\"\"]}, {\"b\": \"x\"}, {\"c\": [0]}, {\"d\": 0}]", ""},
        {"[{}, {\"b\": \"x\"}, {\"a\": [], \"b\": null, \"c\": { }}, {\"b\": \"\"}]",
         "semantics /0 all_empty; semantics /2 all_empty; semantics /3 all_empty"});
    RUN_CASES(CONTRACT("{type: [object, 'null'], properties: {a: " STRINGS "}}", "{not_all_empty: [/a]}"),
              NULL, {"null", "semantics '' all_empty"});
}

#define NARROWED                                                                                     \
    CONTRACT(RECORD("tags: " STRINGS ", level: {type: integer}, map: {additionalProperties: {type: " \
                    "integer}, type: [object, string]}"),                                            \
             "{allowed: /tags/*, setting: tags}, {allowed: /level, setting: levels},"                \
             "{max_items: /tags, setting: most}, {max_items: /map, setting: most}")

static void settings_narrow_only_when_given(void **state)
{
    static const char *const tags[] = {"a"}, *const levels[] = {"-1", "2"};
    static const struct tenon_setting items[] = {{"tags", tags, 1}, {"levels", levels, 2}, {"most", NULL, 1}};
    static const char wide[] = "{\"tags\": [\"a\", \"b\"], \"level\": 1, \"map\": {\"x\": 1, \"y\": 2}}";
    struct tenon_parser terms = {.settings = &(struct tenon_settings){items, COUNT_OF(items)}};

    (void)state;
    RUN_CASES(NARROWED, NULL, {wide, ""});
    RUN_CASES(NARROWED, &terms, {"{\"tags\": [\"a\"], \"level\": -1.0}", ""},
              {wide, "semantics /tags/1 value_not_allowed; semantics /level value_not_allowed; "
                     "semantics /tags too_many_items; semantics /map too_many_items"});
}

static void terms_that_do_not_suit_are_misuse(void **state)
{
    static const char *const values[] = {"a"};
    static const struct tenon_setting wrong[][2] = {{{"tag", values, 1}},
                                                    {{"most", values, 1}},
                                                    {{"tags", NULL, 1}},
                                                    {{"most", NULL, 1}, {"most", NULL, 2}}};
    static const char *const needy[] = {CONTRACT(STRINGS, "{cites: /*}"), CONTRACT(STRINGS, "{hook: mine}")};
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, NARROWED, false);
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        fixture.parser.settings = &(struct tenon_settings){wrong[i], wrong[i][1].name ? 2 : 1};
        assert_int_equal(judge_by_rules(&fixture, "{}"), TENON_MISUSE);
    }
    close_fixture(&fixture);
    for (size_t i = 0; i < COUNT_OF(needy); i++) {
        open_fixture(&fixture, needy[i], false);
        assert_int_equal(judge_by_rules(&fixture, "[]"), TENON_MISUSE);
        close_fixture(&fixture);
    }
}

static void a_manifest_is_right_in_any_order(void **state)
{
    static const char *const ordered[] = {"1", "2", "3"}, *const reversed[] = {"3", "2", "1"};
    static const struct tenon_evidence sorted[] = {
        {"a", NULL, ordered, 3}, {"b", NULL, NULL, 0}, {"c", NULL, ordered, 1}};
    static const struct tenon_evidence jumbled[] = {
        {"c", NULL, ordered, 1}, {"a", NULL, reversed, 2}, {"b", NULL, NULL, 0}, {"a", NULL, ordered, 1}};
    const struct tenon_manifest manifests[] = {
        tenon_manifest_of(sorted, 3), tenon_manifest_of(jumbled, 4), {.entries = jumbled, .count = 4}};

    (void)state;
    assert_true(manifests[0].known_sorted);
    for (size_t i = 0; i < COUNT_OF(manifests); i++)
        RUN_CASES(CONTRACT(LIST_OF(RECORD("id: {type: string}, at: {type: [string, 'null']}")),
                           "{cites: /*, id: id, locator: at}"),
                  &(struct tenon_parser){.evidence = &manifests[i]},
                  {"[{\"id\":\"a\",\"at\":\"1\"}, {\"id\":\"a\",\"at\":\"3\"}, {\"id\":\"b\",\"at\":null}, "
                   "{\"id\":\"c\"}]",
                   ""},
                  {"[{\"id\":\"c\",\"at\":\"2\"}, {\"id\":\"d\",\"at\":\"1\"}, {\"at\":\"1\"}]",
                   "evidence /0/at unknown_locator; evidence /1/id unknown_evidence_id; evidence /2/at "
                   "unknown_locator"});
}

static void the_densest_join_fits_the_memory_bound(void **state)
{
    struct fixture fixture;
    struct text json;

    (void)state;
    open_fixture(&fixture, CONTRACT(LIST_OF("{type: integer, format: uint8}"), "{unique: /*}"), false);
    json = text_new(&fixture.arena);
    for (int i = 0; i < 100000; i++)
        text_add(&json, i ? ",0" : "[0");
    text_add(&json, "]");
    assert_int_equal(judge_by_rules(&fixture, json.data), TENON_REJECTED);
    assert_int_equal(fixture.parser.violation_count, TENON_MAX_VIOLATIONS);
    assert_true(fixture.parser.more_violations);
    close_fixture(&fixture);
}

static void too_little_memory_is_never_a_verdict(void **state)
{
    static const char json[] = "[1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,1]";
    enum tenon_status status = TENON_OUT_OF_MEMORY;
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, CONTRACT(LIST_OF("{type: integer}"), "{unique: /*}"), false);
    for (size_t capacity = 1; status == TENON_OUT_OF_MEMORY; capacity++) {
        void *memory = malloc(capacity);
        struct tenon_list list;

        tenon_parser_init(&fixture.parser, memory, capacity);
        status = tenon_parse(fixture.entry->parser, &fixture.parser, json, sizeof json - 1, &list);
        assert_violations(&fixture.parser,
                          status == TENON_OUT_OF_MEMORY ? "" : "semantics /20 duplicate_value");
        free(memory);
    }
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unique_blames_every_later_repeat),
        cmocka_unit_test(paths_pass_through_every_container),
        cmocka_unit_test(references_compare_values_not_c_types),
        cmocka_unit_test(rules_report_beside_the_schema),
        cmocka_unit_test(emptiness_is_judged_for_each_shared_item),
        cmocka_unit_test(settings_narrow_only_when_given),
        cmocka_unit_test(terms_that_do_not_suit_are_misuse),
        cmocka_unit_test(a_manifest_is_right_in_any_order),
        cmocka_unit_test(the_densest_join_fits_the_memory_bound),
        cmocka_unit_test(too_little_memory_is_never_a_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
