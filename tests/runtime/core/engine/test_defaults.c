/* What a rule or check holds for the text, it holds for the struct with its defaults. */
#include "support/texts.h"
#include "support/verdict.h"

#define CONTRACT(properties, rules) "{tenon: 1, name: a, schema: " RECORD(properties) ", rules: [" rules "]}"
#define RECORD(properties) "{type: object, properties: {" properties "}}"
#define NODES "nodes: {type: array, items: " RECORD("id: {type: string, default: main}")

struct default_case {
    const char *payload, *violations;
};

static void run_cases(const char *definition, struct tenon_parser terms, const struct default_case *cases)
{
    struct fixture fixture;

    open_fixture(&fixture, definition, false);
    fixture.parser = terms;
    for (; cases->payload; cases++)
        assert_verdict(&fixture, json_of(&fixture.arena, cases->payload), cases->violations);
    close_fixture(&fixture);
}

#define RUN_CASES(definition, terms, ...) \
    run_cases(definition, terms, (const struct default_case[]){__VA_ARGS__, {0}})

static const struct tenon_parser no_terms;

static void settings_narrow_defaults(void **state)
{
    static const char *const read[] = {"read"};
    static const struct tenon_setting items[] = {{"actions", read, 1}, {"most", NULL, 1}};
    struct tenon_parser terms = {.settings = &(struct tenon_settings){items, 2}};
    const char *definition = CONTRACT(
        "step: {default: {}, type: object, properties: {action: {enum: [read, delete], default: delete}}},"
        "tags: {type: array, items: {type: integer}, default: [1, 2]}",
        "{allowed: /step/action, setting: actions}, {max_items: /tags, setting: most}");

    (void)state;
    RUN_CASES(definition, no_terms, {"{}", ""});
    RUN_CASES(definition, terms, {"{'step':{'action':'read'},'tags':[]}", ""},
              {"{}", "semantics /step/action value_not_allowed; semantics /tags too_many_items"});
    terms.route = TENON_ROUTE_OPENAI_CHAT;
    RUN_CASES(definition, terms,
              {"{'step':{'action':null},'tags':[]}", "semantics /step/action value_not_allowed"});
}

static void joins_see_defaults(void **state)
{
    (void)state;
    RUN_CASES(CONTRACT(NODES "}", "{unique: /nodes/*/id}"), no_terms, {"{'nodes':[{},{'id':'a'}]}", ""},
              {"{'nodes':[{},{'id':'main'}]}", "semantics /nodes/1/id duplicate_value"});
    RUN_CASES(CONTRACT(NODES "}", "{unique: /nodes/*}"), no_terms,
              {"{'nodes':[{},{'id':'main'}]}", "semantics /nodes/1 duplicate_value"});
    RUN_CASES(CONTRACT(NODES ", uniqueItems: true}", ""), no_terms, {"{'nodes':[{},{'id':'a'}]}", ""},
              {"{'nodes':[{'id':'main'},{'id':'a'},{}]}", "semantics /nodes duplicate_items"});
    RUN_CASES(CONTRACT(NODES "}, start: {type: string, default: main}", "{each: /start, in: /nodes/*/id}"),
              no_terms, {"{'nodes':[{}]}", ""},
              {"{'nodes':[{'id':'a'}]}", "semantics /start unknown_reference"},
              {"{'nodes':[{}],'start':'main'}", "semantics /start unknown_reference"});
}

static void the_bound_covers_joined_defaults(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(
        &fixture,
        CONTRACT("rows: {type: array, items: " RECORD(
                     "ids: {type: array, items: {type: integer}, default: [1,2,3,4,5,6,7,8,9,10,11,12]}") "}",
                 "{each: /rows/0/ids/0, in: /rows/*/ids/*}"),
        false);

    struct text json = text_new(&fixture.arena);

    text_add(&json, "{\"rows\":[{}");
    for (int i = 0; i < 5000; i++)
        text_add(&json, ",{}");
    text_add(&json, "]}");
    assert_verdict(&fixture, json.data, "");
    close_fixture(&fixture);
}

static void references_keep_their_digits(void **state)
{
    (void)state;
    RUN_CASES(
        CONTRACT("ids: {type: array, items: {type: number}}, id: {type: number}", "{each: /id, in: /ids/*}"),
        no_terms, {"{'ids':[0.1,9007199254740992],'id':1e-1}", ""},
        {"{'ids':[9007199254740992],'id':9007199254740993}", "semantics /id out_of_range"});
}

static void evidence_and_limits_hold_for_defaults(void **state)
{
    static const struct tenon_evidence shown[] = {{.id = "log"}};
    struct tenon_manifest manifest = tenon_manifest_of(shown, 1);

    (void)state;
    RUN_CASES(CONTRACT("source: {type: string, default: web}", "{cites: /source}"),
              (struct tenon_parser){.evidence = &manifest}, {"{'source':'log'}", ""},
              {"{}", "evidence /source unknown_evidence_id"});
    RUN_CASES(CONTRACT("note: {type: string, default: none}", "{not_all_empty: [/note]}"), no_terms,
              {"{}", "semantics '' all_empty"});
    RUN_CASES(CONTRACT("note: {type: string, default: none}, raw: {default: [\"a\\nb\", four]}", ""),
              (struct tenon_parser){.max_text_bytes = 3}, {"{'note':'abc','raw':1}", ""},
              {"{}", "semantics /note text_too_large; semantics /raw text_too_large"});
}

#define JOB(checks)                                                                         \
    "{type: object, properties: {mode: {enum: [fast, slow], default: fast}, limit: {type: " \
    "integer}}, " checks "}"
#define MODE_IS(mode) "{required: [mode], properties: {mode: {const: " mode "}}}"

static void a_default_that_could_break_a_check_is_not_used(void **state)
{
    static const struct {
        const char *schema;
        bool is_unsafe;
    } cases[] = {
        {JOB("if: " MODE_IS("fast") ", then: {required: [limit]}"), true},
        {JOB("if: " MODE_IS("slow") ", then: {required: [limit]}"), false},
        {JOB("if: " MODE_IS("fast") ", else: {required: [limit]}"), false},
        {JOB("if: {required: [limit]}, then: {properties: {mode: {const: slow}}}"), true},
        {JOB("if: {required: [limit]}, then: {properties: {mode: {const: fast}}}"), false},
        {JOB("not: " MODE_IS("fast")), true},
        {JOB("dependentSchemas: {limit: {patternProperties: {'^m': {const: slow}}}}"), true},
        {JOB("dependentRequired: {mode: [limit]}, maxProperties: 2"), false},
        {JOB("oneOf: [{required: [mode]}, {required: [limit]}]"), false},
        {"{type: array, items: " JOB("title: Job") ", contains: {properties: {mode: {const: slow}}}}", true},
        {"{type: array, items: " JOB("title: Job") ", contains: " MODE_IS("fast") "}", false},
        {"{type: object, properties: {next: {$ref: '#', default: {}}}}", true},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture fixture;

        open_fixture(&fixture, cases[i].schema, false);

        const struct type *root = fixture.entry->root, *record = root->array.items ? root->array.items : root;

        if (has_diagnostic(&fixture, "unsafe-default") != cases[i].is_unsafe ||
            !record->object.members.items[0].fallback != cases[i].is_unsafe)
            fail_msg("%s", cases[i].schema);
        close_fixture(&fixture);
    }
}

static void a_default_on_a_cycle_holds_its_members_defaults(void **state)
{
    (void)state;
    RUN_CASES("{tenon: 1, name: a, rules: [{each: /child/parent/size, in: /sizes/*}], schema: " RECORD(
                  "child: " RECORD(
                      "parent: {$ref: '#', default: {}}") ", size: {type: integer, default: 5},"
                                                          "sizes: {type: array, items: {type: integer}}") "}",
              no_terms, {"{'child':{},'sizes':[5]}", ""},
              {"{'child':{},'sizes':[0]}", "semantics /child/parent/size unknown_reference"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_narrow_defaults),
        cmocka_unit_test(joins_see_defaults),
        cmocka_unit_test(the_bound_covers_joined_defaults),
        cmocka_unit_test(references_keep_their_digits),
        cmocka_unit_test(evidence_and_limits_hold_for_defaults),
        cmocka_unit_test(a_default_that_could_break_a_check_is_not_used),
        cmocka_unit_test(a_default_on_a_cycle_holds_its_members_defaults),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
