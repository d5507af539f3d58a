/* What masks allow, and that they never lead into a dead end. */
#include <string.h>

#include "oracle.h"
#include "support/fixture.h"
#include "support/test.h"
#include "support/text.h"

#include "incident/incident.h"
#include "safety_review/safety_review.h"

static struct arena arena;
static struct tokens tokens;

/* Lets JSON be written with apostrophes. */
static const char *json(const char *text)
{
    char *quoted = arena_printf(&arena, "%s", text);

    for (char *at = quoted; (at = strchr(at, '\''));)
        *at = '"';
    return quoted;
}

static struct mask_trial trial_of(const struct tenon_definition *definition)
{
    return (struct mask_trial){&arena, &tokens, definition, {.evidence = &made_up_evidence}, 1, 1, 0, 0};
}

/* The text must pass up to a "|" and be blocked there. Without one, it must end. */
static void expect(struct mask_trial trial, const char *marked)
{
    const char *text = json(marked), *mark = strchr(text, '|');
    const char *passing = arena_printf(&arena, "%.*s", (int)strcspn(text, "|"), text);
    struct mask_findings found;

    trial.compare_one_in = strlen(text) < 16 ? 1 : 3;
    found = follow_bytes(&trial, string_of(arena_printf(&arena, "%s%s", passing, mark ? mark + 1 : "")));
    if (found.outcome != (mark ? MASK_BLOCKED : MASK_ENDED) || strcmp(found.text, passing) != 0)
        fail_msg("%s: %s at %s", text, outcome_name(found.outcome), found.text);
}

static void expect_walks_to_end(struct mask_trial trial, size_t count)
{
    trial.compare_one_in = 8;
    for (size_t i = 0; i < count; i++) {
        struct mask_findings found = walk_masks(&trial, 10 * (i % 16));

        if (found.outcome != MASK_ENDED)
            fail_msg("limit %zu, %s: %s", trial.options.max_output_bytes, outcome_name(found.outcome),
                     found.text);
    }
}

struct sample {
    const char *definition;
    const char *texts[10];
};

static void expect_of_sample(const struct sample *sample, struct tenon_mask_options options)
{
    struct fixture fixture;
    struct mask_trial trial;

    open_fixture(&fixture, sample->definition, false);
    trial = trial_of(fixture.entry->parser);
    trial.options = options;
    trial.options.evidence = &made_up_evidence;
    for (size_t i = 0; i < COUNT_OF(sample->texts) && sample->texts[i]; i++)
        expect(trial, sample->texts[i]);
    close_fixture(&fixture);
}

static const struct sample samples[] = {
    {"{type: string, minLength: 2, maxLength: 3}",
     {"'é\\ud83d\\ude00'", "'a|'", "'abc|d'", "'a\\u000|0'", "'\\ud|c00'", "'\xed|\xa0", " 'ab'\n"}},
    {"{type: string, pattern: '^(ab)+c?$', minLength: 3, maxLength: 4}",
     {"'abc'", "'ab|'", "'abab|c'", "'\\u00|7"}},
    {"{type: string, pattern: '^[a-z]+-[0-9]{3}$', maxLength: 6}", {"'ab-123'", "'ab|c"}},
    {"{type: string, pattern: 'é'}", {"'aé日'", "'a|'"}},
    {"{type: string, format: date-time}",
     {"'2024-02-29T23:59:60Z'", "'2023-02-2|9", "'2024-01-01t10:00:00.123+02:00'"}},
    {"{type: string, format: email}", {"'a.b@xn--bcher-kva.example'", "'a.|.", "'a@ab-|-", "'a@xn--a|'"}},
    {"{type: string, format: uri}", {"'http://[::1]:80/a?b#c'", "'|/a'", "'a:%2|x"}},
    {"{enum: [low, lower, é, 12.5, -3, true, null]}",
     {"'l\\u006fw'", "'lo|'", "'\\u00|a", "'\xc3|\xa8", "1.25e1", "12|5", "12|6", "|false", "-|4"}},
    {"{type: integer, minimum: 17, maximum: 120}",
     {"17.0", "1.2e2", "120|0", "12|", "17|1", "|-1", "17.|5", "|0"}},
    {"{type: integer, minimum: -40, maximum: 1000, multipleOf: 7}", {"-35", "0", "994", "99|5", "-|42"}},
    {"{type: number, exclusiveMinimum: 0.25, maximum: 0.5}",
     {"0.5", "3e-01", "0.25|", "0.|6", "0.5|1", "3e|1", "3e-|2", "0.|0"}},
    {"{type: number, minimum: 10, maximum: 100}", {"20|0", "100.0|1", "2.5e+01", "99.99"}},
    {"{type: number, multipleOf: 0.25, minimum: 1, maximum: 2}", {"1.75", "1.|3", "1.2|"}},
    {"{type: number}",
     {"-1.5E+300", "25e-2", "0.5e1", "1e-07", "1e30|9", "1234567890123456789012345678901234567890|1"}},
    {"{type: array, uniqueItems: true, items: {enum: [a, ab, 1, true]}}",
     {"['a','ab',1,true]", "['a','a|'", "['ab','a',|'", "[true,|t", "[1,|1", "['a','ab',1,true|,"}},
    {"{type: array, uniqueItems: true, minItems: 2, items: {type: string, pattern: '^[ab]{1,2}$'}}",
     {"['a','b']", "['a'|]", "['aa','ab','a','|a", "['a','b','aa','ab','ba','bb'|,"}},
    {"{type: array, uniqueItems: true, items: {type: integer, minimum: 1, maximum: 3}}",
     {"[1,|1", "[3,2,1|,"}},
    {"{type: array, uniqueItems: true, items: {type: object, required: [a, b], properties: {a: {type: "
     "boolean}, "
     "b: {enum: [x, y]}}}}",
     {"[{'a':true,'b':'x'},{'a':true,'b':'|x", "[{'a':true,'b':'x'},{'a':true,'b':'y'},{'a':|t"}},
    {"{type: object, required: [b], properties: {a: {type: string}, b: {type: [integer, 'null']}, id: {type: "
     "boolean}}}",
     {"{'a':'','b':null}", "{'|id", "{'b':1,'|a", "{'a':''|}", "{'b':1,'id':true|,",
      "{                    | "}},
    {"{type: object, minProperties: 2, maxProperties: 2, required: [id], properties: {a: {const: 1}, b: "
     "{const: 1}, "
     "id: {const: 1}}}",
     {"{'b':1,'id':1}", "{'|id", "{'a':1,'|b"}},
    {"{type: object, properties: {id: {type: string}}, additionalProperties: {type: integer}}",
     {"{'id':'','i':1,'idd':2}", "{'a':1,'\\u0061|'", "{'a':1,'id|'", "{'id':|1"}},
    {"{type: object, patternProperties: {'^[ab]$': {type: string}, '^1+$': {type: boolean}}, maxProperties: "
     "3}",
     {"{'a':'','11':true}", "{'a':'','|a", "{'1':|'", "{'a':'','b':'','1':true|,"}},
    {"{anyOf: [{type: object, required: [kind], properties: {kind: {const: a}, b: {type: string, maxLength: "
     "1}}}, "
     "{type: object, required: [kind, b], properties: {kind: {const: b}, b: {type: string, pattern: "
     "'^1+$'}}}]}",
     {"{'kind':'a'}", "{'kind':'b'|}", "{'kind':'b','b':'11'}", "{'kind':'a','b':'1|1"}},
    {"{type: object, propertyNames: {enum: [0, b]}, additionalProperties: {type: integer}}",
     {"{'b':0}", "{'|0"}},
    {"{type: object, propertyNames: {type: integer}, additionalProperties: {type: integer}}", {"{}", "{|'"}},
    {"{type: object, properties: {\"a\\0\": {}, b: {}}}", {"{'|a", "{'b':1}"}},
    {"{tenon: 1, name: n, control_characters: reject, schema: {type: object, properties: {\"\\x01\": {}}}}",
     {"{'\\u0001':1}"}},
    {"{tenon: 1, name: n, schema: {type: array, items: {type: object, properties: {a: {type: string}, b: "
     "{type: string}}}}, "
     "rules: [{not_all_empty: [/*/a, /*/b]}]}",
     {"[{'b':'x'}]", "[{|}", "[{'a':''|}", "[{'b':'|'"}},
    {"{enum: [0.5, 1e-400, 9007199254740993]}", {"0.5", "|1", "|9"}},
    {"{type: number, exclusiveMinimum: 0}", {"1e-99|9", "5e-324"}},
    {"{type: array, uniqueItems: true, items: {type: number}}",
     {"[0,1e-99|9", "[1e-999,0|]", "[0.1,0.10000000000000000001|]"}},
    {"{type: string, maxLength: 9, not: {const: a}}", {"'ab'", "'a|'"}},
    {"{}", {"[{'a':[1,null]},'']", "{'a':1,'a|'"}},
    {"{tenon: 1, name: n, control_characters: reject, limits: {max_depth: 2, max_text_bytes: 5}, "
     "schema: {type: array, items: {anyOf: [{type: string}, {$ref: '#'}]}}}",
     {"[['a\\n']]", "[[|[", "['\\|b", "['\xc2|\x85", "['éé|é"}},
    {"{tenon: 1, name: n, schema: {type: object, required: [ids, id], properties: {ids: {type: array, items: "
     "{type: integer}}, id: {type: integer}}}, rules: [{each: /id, in: /ids/*, code: c}, {unique: /ids/*, "
     "code: d}]}",
     {"{'ids':[4,5],'id':5}", "{'ids':[|]", "{'ids':[4],'id':|5", "{'ids':[4,4|]"}}};

static void samples_are_blocked_at_their_first_hopeless_byte(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        expect_of_sample(&samples[i], (struct tenon_mask_options){0});
}

static void plain_spelling_leaves_one_way_to_say_a_value(void **state)
{
    static const struct sample plain[] = {
        {"{type: integer, maximum: 10000}", {"9000", "9000|0", "9|.0", "9|e3", "0|e0", "-12"}},
        {"{type: integer, minimum: 1000000000000}", {"1000000000000", "12|"}},
        {"{type: number, minimum: 0, maximum: 1}", {"0.5", "|5", "1.|5", "1e-7", "1.0"}},
        {"{type: number}", {"6.02e23"}},
        {"{type: number, exclusiveMinimum: 0, maximum: 1e-30}", {"5e-31"}},
        {"{enum: [12, 1.5e50, 0]}", {"12", "1.5e50", "1.|2"}},
        {"{enum: [low, é, \"a\\n\"]}", {"'l|\\u006fw'", "'\\u00e9'", "'\\u00|6c", "'a\\n'"}},
        {"{type: string}", {"'\\'\\\\\\u00e9\\u007f\\u001f'", "'\\u00|61", "'\\u007|a", "'\\|/"}},
        {"{type: string, pattern: '^[a-z]+$'}", {"'a|\\u0061"}},
        {"{type: object, properties: {id: {type: string}}}", {"{'i|\\u0064"}}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        expect_of_sample(&plain[i], (struct tenon_mask_options){.plain_spelling = true});
}

static void walks_through_the_samples_end(void **state)
{
    static const size_t limits[] = {24, 60, 0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(samples) * COUNT_OF(limits); i++) {
        struct fixture fixture;
        struct mask_trial trial;

        open_fixture(&fixture, samples[i / COUNT_OF(limits)].definition, false);
        trial = trial_of(fixture.entry->parser);
        /* A reference that is required has no known size until its targets have closed. */
        trial.options.max_output_bytes = fixture.entry->parser->rules ? 0 : limits[i % COUNT_OF(limits)];
        trial.options.any_order = i % 2 && !fixture.entry->parser->rules;
        expect_walks_to_end(trial, 6);
        trial.options.plain_spelling = true;
        expect_walks_to_end(trial, 4);
        close_fixture(&fixture);
    }
}

/* A size that is first worked out in the middle of an answer can show that the limit is near. */
static void a_value_that_outgrows_the_limit_is_not_begun(void **state)
{
    static const struct sample large[] = {
        {"{type: object, properties: {a: {type: string, minLength: 2000}, b: {}}}", {"{'|a", "{'b':1}"}},
        {"{type: array, items: {type: array, minItems: 1000, items: {type: integer}}}", {"[|[", "[]"}}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(large); i++)
        expect_of_sample(&large[i], (struct tenon_mask_options){.max_output_bytes = 1600});
}

static void a_key_is_held_to_its_pattern_when_that_leaves_no_room(void **state)
{
    static const struct sample keys = {
        "{type: object, patternProperties: {b$: {type: string, format: uuid}}, additionalProperties: {}}",
        {"{'a':1,'bb|'", "{'ba':1}"}};

    (void)state;
    expect_of_sample(&keys, (struct tenon_mask_options){.max_output_bytes = 28});
}

static void white_space_leaves_room_for_an_item_that_differs(void **state)
{
    static const struct sample lists = {
        "{type: array, uniqueItems: true, items: {type: array, maxItems: 1, items: {const: true}}}",
        {"[[], [true]]", "[[], | ", "[[ ],| "}};

    (void)state;
    expect_of_sample(&lists, (struct tenon_mask_options){.max_output_bytes = 12});
}

/* There is one key for the two that are needed, which only counting the bytes shows. */
static void a_mask_is_empty_once_the_limit_shows_a_dead_end(void **state)
{
    struct fixture fixture;
    struct mask_trial trial;

    (void)state;
    open_fixture(&fixture,
                 "{type: object, minProperties: 2, patternProperties: {^a$: {type: array, items: {}}}}",
                 false);
    trial = trial_of(fixture.entry->parser);
    trial.options.max_output_bytes = 1300;
    trial.compare_one_in = 0;
    assert_int_equal(follow_bytes(&trial, string_of(arena_printf(&arena, "{\"a\":[\"%1200s", ""))).outcome,
                     MASK_BLOCKED);
    close_fixture(&fixture);
}

#define OPENING "{'schema_version':1,'summary':'s','severity':'low','claims':["
#define CLAIM(id) "{'id':'" id "','kind':'inference','statement':'s','confidence_bps':1,'citations':["
#define REFERS "{'root_cause':{'statement':'s','claim_ids':['c'"
#define CITES(id, locator) "{'evidence_id':'" id "','locator':'" locator "'}"

static void an_assessment_cites_only_what_was_shown(void **state)
{
    struct mask_trial trial = trial_of(&incident_definition);

    (void)state;
    expect(trial,
           OPENING CLAIM("c") CITES("log", "é\\'1") "]}],'root_cause':{'statement':'s','claim_ids':['c']},"
                                                    "'unknowns':[]}");
    expect(trial, OPENING CLAIM("c") "{'evidence_id':'lo|t");
    expect(trial, OPENING CLAIM("c") "{'evidence_id':'|bare");  /* it has no locator */
    expect(trial, OPENING CLAIM("c") "{'evidence_id':'|no id"); /* it breaks the pattern */
    expect(trial, OPENING CLAIM("c") "{'evidence_id':'log2','locator':'line:1|2");
    expect(trial, OPENING CLAIM("c") CITES("log2", "line:1") ",{'evidence_id':'log|2");
    expect(trial, OPENING CLAIM("c") CITES("log2", "line:1") "]},{'id':'c|'");
    expect(trial,
           OPENING CLAIM("c") CITES("log2", "line:1") "]}],'root_cause':{'statement':'s','claim_ids':['c'|,");
    expect(trial, OPENING "],'root_cause':|{");
    expect(trial, OPENING "],'root_cause':null,'unknowns':[|]");
    trial.options.evidence = &(struct tenon_manifest){0};
    expect(trial, OPENING "|{");
    trial.options.evidence = &made_up_evidence;
    trial.options.any_order = true;
    expect(trial, "{'claims':[{'citations':[{'locator':'line:12','evidence_id':'log|2");
    expect(trial, REFERS "]},'claims':[|]");
    expect(trial, REFERS "]},'claims':[" CLAIM("x") CITES("log", "line:1") "]}|]");
    expect(trial,
           REFERS "]},'claims':[" CLAIM("c")
               CITES("log", "line:1") "]}],'unknowns':[],'schema_version':1,'summary':'s','severity':'low'}");
}

static void settings_narrow_the_masks(void **state)
{
    static const char *const severities[] = {"low", "unheard of"};
    static const struct tenon_setting items[] = {{"allowed_severities", severities, 2},
                                                 {"max_claims", NULL, 1}};
    struct mask_trial trial = trial_of(&incident_definition);

    (void)state;
    trial.options.settings = &(struct tenon_settings){items, COUNT_OF(items)};
    expect(trial, "{'schema_version':1,'summary':'s','severity':'|high");
    expect(trial, OPENING CLAIM("c") CITES("log", "line:1") "]}|,");
    expect_walks_to_end(trial, 4);
    trial.options.any_order = true;
    expect(trial, REFERS "|,");
    expect(trial, REFERS "]},'claims':[{'id':'|x");
    trial.options.settings = &(struct tenon_settings){&(struct tenon_setting){"max_claims", NULL, 3}, 1};
    expect_walks_to_end(trial, 24);
}

static void walks_through_the_contracts_end(void **state)
{
    static const size_t limits[] = {0, 250, 700};

    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(limits); i++) {
        struct mask_trial trial = trial_of(i % 2 ? &incident_definition : &safety_review_definition);

        trial.options.max_output_bytes = limits[i / 2];
        expect_walks_to_end(trial, 16);
        /* Near the limit, a reference that came early may leave no room for its target. */
        trial.options.any_order = true;
        expect_walks_to_end(trial, trial.options.max_output_bytes ? 0 : 2);
    }
}

static int index_tokens(void **state)
{
    (void)state;
    tokens = made_up_tokens(&arena);
    return !tokens.vocabulary;
}

static int free_tokens(void **state)
{
    (void)state;
    tenon_vocabulary_free(tokens.vocabulary);
    arena_free(&arena);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_blocked_at_their_first_hopeless_byte),
        cmocka_unit_test(plain_spelling_leaves_one_way_to_say_a_value),
        cmocka_unit_test(walks_through_the_samples_end),
        cmocka_unit_test(a_mask_is_empty_once_the_limit_shows_a_dead_end),
        cmocka_unit_test(white_space_leaves_room_for_an_item_that_differs),
        cmocka_unit_test(a_value_that_outgrows_the_limit_is_not_begun),
        cmocka_unit_test(a_key_is_held_to_its_pattern_when_that_leaves_no_room),
        cmocka_unit_test(an_assessment_cites_only_what_was_shown),
        cmocka_unit_test(settings_narrow_the_masks),
        cmocka_unit_test(walks_through_the_contracts_end)};

    return cmocka_run_group_tests(tests, index_tokens, free_tokens);
}
