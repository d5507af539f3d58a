#include "driver/routing.h"
#include "emit/c/routes.h"
#include "support/digest.h"
#include "support/quoting.h"

#define OPENAI TENON_ROUTE_OPENAI_CHAT
#define ANTHROPIC TENON_ROUTE_ANTHROPIC
#define GEMINI TENON_ROUTE_GEMINI
#define GEMINI_JSON TENON_ROUTE_GEMINI_JSON_SCHEMA
#define LLAMA TENON_ROUTE_LLAMA_CPP

static void expect_finding(struct routes_test *test, enum tenon_route route, const char *name,
                           const char *keyword, const char *path)
{
    const struct dialect *dialect = lower_to_route(test->fixture.entry, route);

    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (strcmp(finding->name, name) == 0 && strcmp(finding->keyword, keyword) == 0 &&
            strcmp(finding->path, path) == 0) {
            assert_non_null(finding->at.source);
            assert_int_equal(finding->kind == FINDING_OVER_LIMIT, dialect->schema == NULL);
            return;
        }
    }
    fail_msg("%s has no finding %s on %s at '%s'", tenon_route_name(route), name, keyword, path);
}

static void optional_members_become_nullable_at_every_depth(void **state)
{
    define(*state, "{'type':'object','required':['legs'],'properties':{'class':{'enum':['first','coach']},"
                   "'note':{'type':['string','null']},'legs':{'type':'array','items':{'type':'object',"
                   "'properties':{'seat':{'type':'string'}}}}}}");
    expect_says(*state, OPENAI,
                "'class':{'anyOf':[{'type':'string','enum':['first','coach']},{'type':'null'}]}");
    expect_says(*state, OPENAI, "{'seat':{'type':['string','null']}},'required':['seat']");
    expect_says(*state, OPENAI, "'required':['class','note','legs']");
    expect_finding(*state, OPENAI, "optional-as-null", "required", "/legs/*/seat");
    expect_finding(*state, OPENAI, "unsayable-absence", "required", "/note");
    expect_says(*state, ANTHROPIC, "'required':['legs']");
}

static void a_union_at_the_root_is_wrapped(void **state)
{
    define(*state, "{'oneOf':[{'type':'object','properties':{'op':{'const':'go'}},'required':['op']},"
                   "{'type':'object','properties':{'op':{'const':'halt'}},'required':['op']}]}");
    expect_says(*state, TENON_ROUTE_NONE, "'oneOf'");
    expect_says(*state, OPENAI, "{'type':'object','properties':{'value':{'anyOf':[");
    expect_omits(*state, OPENAI, "oneOf");
    expect_finding(*state, ANTHROPIC, "wrapped-root", "type", "");
    expect_omits(*state, GEMINI, "'value'");
}

static void a_root_with_no_type_is_offered_as_an_object(void **state)
{
    define(*state, "{'properties':{'a':{'type':'boolean'},'b':{'const':1}},'dependentRequired':{'a':['b']}}");
    expect_says(*state, OPENAI, "'type':'object','properties':{'a':");
    expect_omits(*state, LLAMA, "null");
    expect_finding(*state, OPENAI, "unsayable-untyped", "type", "");
    expect_finding(*state, OPENAI, "dropped-keyword", "dependentRequired", "");
}

static void no_route_closes_a_map(void **state)
{
    define(*state, "{'type':'object','required':['flags'],'properties':{"
                   "'flags':{'type':'object','additionalProperties':{'type':'boolean'}}}}");
    for (enum tenon_route route = OPENAI; route < TENON_ROUTE_COUNT; route++) {
        if (tenon_route_shapes(route) & TENON_SHAPE_PAIRS) {
            expect_says(*state, route, "'required':['key','value']");
            expect_finding(*state, route, "map-as-pairs", "additionalProperties", "/flags");
        } else {
            expect_says(*state, route, "'additionalProperties':{'type':'boolean'}");
        }
    }
}

static void dropped_bounds_are_restated_and_listed(void **state)
{
    define(*state,
           "{'type':'object','properties':{'n':{'type':'integer','maximum':9,'description':'How many.'},"
           "'id':{'type':'integer'},'x':{'type':'number','exclusiveMinimum':0},'a/b':{'type':'array',"
           "'minItems':2,'uniqueItems':true,'items':{'type':'string','maxLength':7}}}}");
    expect_says(*state, ANTHROPIC, "'n':{'description':'How many. Must be at most 9.','type':'integer'}");
    expect_says(*state, ANTHROPIC, "'id':{'type':'integer'}");
    expect_says(*state, ANTHROPIC, "'minItems':1");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "maximum", "/n");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "minItems", "/a~1b");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "uniqueItems", "/a~1b");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "maxLength", "/a~1b/*");
    expect_says(*state, GEMINI, "{'description':'Must be greater than 0.','type':'NUMBER','minimum':0}");
    expect_says(*state, OPENAI, "'exclusiveMinimum':0");
}

static void enums_that_a_route_refuses_reach_the_model_as_words(void **state)
{
    define(*state, "{'type':'object','properties':{'rpm':{'enum':[33,45]},'ok':{'const':true},"
                   "'side':{'enum':['a',null]},'unit':{'const':'in\\u0022'}}}");
    expect_says(*state, GEMINI, "'rpm':{'description':'Must be one of [33,45].','type':'INTEGER'}");
    expect_says(*state, GEMINI, "'ok':{'description':'Must be true.','type':'BOOLEAN'}");
    expect_says(*state, GEMINI, "'side':{'type':'STRING','enum':['a'],'nullable':true}");
    expect_omits(*state, GEMINI_JSON, "'const'");
    expect_says(*state, GEMINI_JSON, "'enum':[33,45]");
    expect_finding(*state, OPENAI, "dropped-keyword", "const", "/unit");
}

static void a_constant_object_is_offered_by_its_outline(void **state)
{
    define(*state, "{'const':{'at':[1,2]}}");
    expect_says(*state, ANTHROPIC,
                "'properties':{'at':{'type':'array','items':{'type':'integer'}}},'required':['at']");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "const", "");
}

static void grammar_routes_get_only_plain_anchored_patterns(void **state)
{
    define(*state, "{'type':'object','properties':{'zip':{'type':'string','pattern':'^\\\\d{5}$'},"
                   "'word':{'type':'string','pattern':'ab'},'ahead':{'type':'string','pattern':'^(?!x)a$'},"
                   "'essay':{'type':'string','maxLength':5000}}}");
    expect_says(*state, LLAMA, "'pattern':'^[0-9]{5}$'");
    expect_finding(*state, LLAMA, "dropped-keyword", "pattern", "/word");
    expect_finding(*state, LLAMA, "dropped-keyword", "maxLength", "/essay");
    expect_says(*state, OPENAI, "'pattern':'ab'");
    expect_finding(*state, OPENAI, "dropped-keyword", "pattern", "/ahead");
}

static void every_route_keeps_the_order_written(void **state)
{
    define(*state, "{'type':'object','required':['a','9'],'properties':{'z':{'type':'boolean'},"
                   "'9':{'type':'boolean'},'a':{'type':'boolean'}}}");
    for (enum tenon_route route = OPENAI; route < TENON_ROUTE_COUNT; route++) {
        const char *text = schema_text(*state, route);

        assert_true(strstr(text, "\"z\"") < strstr(text, "\"9\""));
        assert_true(strstr(text, "\"9\"") < strstr(text, "\"a\""));
    }
    expect_says(*state, GEMINI, "'propertyOrdering':['z','9','a']");
}

static void inheritance_is_one_object_and_nullable_a_type(void **state)
{
    define(*state, "{'allOf':[{'$ref':'#/$defs/Base'},{'properties':{'n':{'maximum':3},'s':{'type':'string',"
                   "'nullable':true}},'required':['s']}],'$defs':{'Base':{'type':'object','required':['n'],"
                   "'properties':{'n':{'type':'integer','minimum':1}}}}}");
    assert_string_equal(
        schema_text(*state, OPENAI),
        json_of(&((struct routes_test *)*state)->texts,
                "{'type':'object','properties':{'n':{'type':'integer','minimum':1,'maximum':3},"
                "'s':{'type':['string','null']}},'required':['n','s'],'additionalProperties':false}"));
}

static void what_cannot_be_said_is_named(void **state)
{
    define(*state,
           "{'type':'object','additionalProperties':{'type':'string'},'properties':{'any':{},"
           "'point':{'type':'array','prefixItems':[{'type':'string'},{'type':'boolean'}],'items':false},"
           "'either':{'anyOf':[{'type':'object'},{'type':'array','items':{'type':'string'}}]},"
           "'name':{'type':'string','not':{'const':'root'}}}}");
    expect_finding(*state, ANTHROPIC, "unsayable-extra-keys", "additionalProperties", "");
    expect_finding(*state, ANTHROPIC, "unsayable-any", "type", "/any");
    expect_finding(*state, ANTHROPIC, "unsayable-branch", "anyOf", "/either");
    expect_finding(*state, ANTHROPIC, "dropped-keyword", "prefixItems", "/point");
    expect_says(*state, OPENAI, "'items':{'anyOf':[{'type':'string'},{'type':'boolean'}]},'maxItems':2");
    expect_says(*state, OPENAI, "Must also fit the schema {\\'not\\':{\\'const\\':\\'root\\'}}.");
}

static void look_alikes_are_found_at_any_depth(void **state)
{
    define(*state,
           "{'type':'object','properties':{'lists':{'anyOf':["
           "{'type':'array','items':{'type':'object','additionalProperties':{'type':'string'}}},"
           "{'type':'array','items':{'type':['array','null'],'items':{'type':'string'}}}]},"
           "'nulls':{'anyOf':["
           "{'type':'object','properties':{'a':{'type':'object','properties':{'b':{'type':'string'}}}}},"
           "{'type':'object','properties':{'a':{'type':'object','properties':{'b':{'type':'null'}}}}}]}}}");
    expect_finding(*state, ANTHROPIC, "unsayable-branch", "anyOf", "/lists");
    expect_finding(*state, OPENAI, "unsayable-branch", "anyOf", "/nulls");
}

static void recursion_goes_only_where_it_is_taken(void **state)
{
    define(*state, "{'type':'object','properties':{'next':{'$ref':'#'}}}");
    expect_says(*state, OPENAI, "{'$ref':'#'}");
    expect_says(*state, LLAMA, "{'$ref':'#/$defs/root'}");
    expect_finding(*state, GEMINI_JSON, "unsayable-depth", "$ref", "/next");
    expect_finding(*state, ANTHROPIC, "recursive-schema", "$ref", "/next");
    expect_finding(*state, GEMINI, "recursive-schema", "$ref", "/next");

    /* The cycle of required members is first reached through an optional one. */
    define(*state, "{'type':'object','required':['b'],'properties':{'a':{'$ref':'#/$defs/L'},"
                   "'b':{'$ref':'#/$defs/L'}},'$defs':{'L':{'type':'array','items':{'$ref':'#'}}}}");
    expect_finding(*state, GEMINI_JSON, "recursive-schema", "$ref", "/a/*");
}

static void define_wide(struct routes_test *test, int count, const char *member)
{
    struct text text = text_new(&test->texts);

    text_add(&text, "{'type':'object','properties':{");
    for (int i = 0; i < count; i++)
        text_printf(&text, "%s'm%d':%s", i ? "," : "", i, member);
    text_add(&text, "}}");
    define(test, text.data);
}

static void totals_are_refused_just_past_the_limit(void **state)
{
    static const struct {
        enum tenon_route route;
        int most;
        const char *member, *name, *keyword;
    } cases[] = {
        {ANTHROPIC, 24, "{'type':'string'}", "too-many-optional", "required"},
        {ANTHROPIC, 16, "{'type':['string','null']}", "too-many-unions", "anyOf"},
        {TENON_ROUTE_AZURE_OPENAI, 100, "{'type':'string'}", "too-many-properties", "properties"},
        {OPENAI, 250, "{'enum':['a','b','c','d']}", "too-many-enum-values", "enum"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        define_wide(*state, cases[i].most, cases[i].member);
        assert_true(worst_finding(lower_to_route(((struct routes_test *)*state)->fixture.entry,
                                                 cases[i].route)) < FINDING_OVER_SOME_LIMIT);
        define_wide(*state, cases[i].most + 1, cases[i].member);
        expect_finding(*state, cases[i].route, cases[i].name, cases[i].keyword, "");
    }
}

static void limits_of_strict_decoding_skip_what_a_reference_holds(void **state)
{
    struct routes_test *test = *state;
    struct text members = text_new(&test->texts);

    for (int i = 0; i < 25; i++)
        text_printf(&members, "%s'm%d':{'type':['string','null']}", i ? "," : "", i);
    define(test, arena_printf(&test->texts,
                              "{'type':'object','properties':{'a':{'type':'object','properties':{%s}}}}",
                              members.data));
    expect_says(test, ANTHROPIC, "'a':{'$ref':'#/$defs/a'}");
    assert_true(worst_finding(lower_to_route(test->fixture.entry, ANTHROPIC)) < FINDING_OVER_SOME_LIMIT);
    define_wide(test, 25, "{'type':'string'}");
    assert_int_equal(worst_finding(lower_to_route(test->fixture.entry, ANTHROPIC)), FINDING_OVER_SOME_LIMIT);
}

static void gemini_is_sent_nothing_empty(void **state)
{
    define(*state, "{'type':'object','properties':{'side':{'enum':['a','']},'blank':{'const':''},"
                   "'halt':{'type':'object','additionalProperties':false},'none':{'const':{}}}}");
    expect_omits(*state, GEMINI, "'enum'");
    expect_omits(*state, GEMINI, "'properties':{}");
    expect_finding(*state, GEMINI, "dropped-keyword", "enum", "/side");
    expect_finding(*state, GEMINI, "filled-object", "properties", "/halt");
    expect_finding(*state, GEMINI, "filled-object", "properties", "/none");
    expect_says(*state, GEMINI_JSON, "'enum':['a','']");
    expect_omits(*state, OPENAI, "_empty");
}

static void tools_get_keys_that_fit(void **state)
{
    define(*state,
           "{'type':'object','required':['$a'],'properties':{'$a':{'type':'boolean'},'_a':{'type':'boolean'},"
           "'x123456789x123456789x123456789x123456789x123456789x123456789x1234':{'type':'boolean'}}}");
    expect_says(*state, TENON_ROUTE_ANTHROPIC_TOOL,
                "'_a_2':{'description':'Stands for the key \\'$a\\'.','type':'boolean'}");
    expect_says(*state, TENON_ROUTE_BEDROCK, "'required':['_a_2']");
    expect_says(*state, ANTHROPIC, "'required':['$a']");
    expect_finding(*state, TENON_ROUTE_ANTHROPIC_TOOL, "key-too-long", "properties",
                   "/x123456789x123456789x123456789x123456789x123456789x123456789x1234");
}

static void dropped_defaults_and_formats_become_words(void **state)
{
    define(*state, "{'type':'object','properties':{'n':{'type':['integer','null'],'default':3},"
                   "'at':{'type':'string','format':'uuid'}}}");
    expect_says(*state, ANTHROPIC, "'n':{'description':'Default: 3.',");
    expect_says(*state, GEMINI, tenon_format_uuid.example);
    expect_omits(*state, LLAMA, "Default");
}

#define HOLDING(schema) "{'type':'object','required':['a'],'properties':{'a':" schema "}}"
#define TWO_NULLABLE \
    "'type':'object','properties':{'x':{'type':['string','null']},'y':{'type':['string','null']}}"

static void no_route_is_sent_what_accepts_nothing(void **state)
{
    static const char *const cases[][3] = {
        {HOLDING("false"), "type", ""},
        {HOLDING("{'type':'string','format':'date-time','maxLength':10}"), "format", "/a"},
        {"{'type':'object','required':['A'],'properties':{'A':{}},'propertyNames':{'pattern':'^[a-z]'}}",
         "propertyNames", ""},
        {HOLDING("{'type':'string','pattern':'^[a-z]{5}$','maxLength':3}"), "pattern", "/a"},
        {HOLDING("{'type':'string','allOf':[{'pattern':'^a'},{'pattern':'^b'}]}"), "pattern", "/a"},
        {HOLDING("{'type':'string','not':{'type':'string'}}"), "not", "/a"},
        {HOLDING("{'type':'array','minItems':3,'uniqueItems':true,'items':{'type':'boolean'}}"),
         "uniqueItems", "/a"},
        {"{'tenon':1,'limits':{'max_text_bytes':4},'schema':{'type':'string','minLength':5}}", "minLength",
         ""},
        {"{'tenon':1,'limits':{'max_output_bytes':6},'schema':" HOLDING("{'type':'integer'}") "}",
         "max_output_bytes", ""},
        {"{'tenon':1,'limits':{'max_depth':1},'schema':" HOLDING(HOLDING("{}")) "}", "max_depth", ""},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(is_answerable(define(*state, cases[i][0])));
        for (enum tenon_route route = OPENAI; route < TENON_ROUTE_COUNT; route++)
            expect_finding(*state, route, "unanswerable", cases[i][1], cases[i][2]);
    }
    assert_true(is_answerable(
        define(*state, "{'tenon':1,'limits':{'max_output_bytes':7,'max_depth':1},'schema':" HOLDING(
                           "{'type':'integer'}") "}")));
    assert_true(
        is_answerable(define(*state, "{'type':'object','properties':{'a':{'type':'string','not':{}}}}")));
    assert_true(is_answerable(define(
        *state,
        "{'type':'object','required':['a'],'properties':{'a':{}},'propertyNames':{'pattern':'^[a-z]'}}")));
}

static void a_dialect_that_leaves_no_answer_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"{" TWO_NULLABLE ",'maxProperties':1}", "maxProperties"},
        {"{" TWO_NULLABLE ",'not':{'required':['x','y']}}", "not"},
        {"{" TWO_NULLABLE ",'oneOf':[{'required':['x']},{'required':['y']}]}", "oneOf"},
        {"{'type':'array','contains':{'type':'object'}}", "contains"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(is_answerable(define(*state, cases[i][0])));
        expect_finding(*state, OPENAI, "unanswerable", cases[i][1], "");
        expect_says(*state, LLAMA, "'type'");
    }
    define(*state, "{'type':'object','minProperties':2,'properties':{'a':{'type':'string'}},'"
                   "additionalProperties':{'type':'integer'}}");
    expect_finding(*state, OPENAI, "keys-as-pairs", "minProperties", "");
    expect_says(*state, GEMINI, "'required':['_other_keys']");
}

/* Each level holds the next one twice. */
static void define_doubling(struct routes_test *test, int levels)
{
    struct text text = text_new(&test->texts);

    text_add(&text, "{'$ref':'#/$defs/d0','$defs':{");
    for (int i = 0; i < levels; i++)
        text_printf(&text,
                    "'d%d':{'type':'object','required':['l'],'properties':{'l':{'$ref':'#/$defs/d%d'},"
                    "'r':{'$ref':'#/$defs/d%d'}}},",
                    i, i + 1, i + 1);
    text_printf(&text, "'d%d':{'type':'boolean'}}}", levels);
    define(test, text.data);
}

static void depth_and_inlining_have_limits(void **state)
{
    struct routes_test *test = *state;

    define_doubling(test, 5);
    expect_says(test, TENON_ROUTE_AZURE_OPENAI, "'$defs'");
    expect_omits(test, GEMINI, "$ref");
    define_doubling(test, 6);
    expect_finding(test, TENON_ROUTE_AZURE_OPENAI, "too-deep", "properties", "/l/l/l/l/l");
    define_doubling(test, 40);
    report_obstacles(&test->fixture.diagnostics, lower_to_route(test->fixture.entry, GEMINI), SEVERITY_ERROR);
    assert_true(has_diagnostic(&test->fixture, "too-large"));
    assert_int_equal(test->fixture.diagnostics.error_count, 1);
}

static void equal_dialects_are_stored_once(void **state)
{
    const struct entry *entry = define(*state, "{'type':'object','properties':{'next':{'$ref':'#'}}}");
    route_set routes = ROUTE_BIT(OPENAI) | ROUTE_BIT(ANTHROPIC) | ROUTE_BIT(TENON_ROUTE_OPENAI_RESPONSES);
    const struct tenon_protocol *protocol = route_entry(NULL, entry, 0, routes)->protocol;
    struct writer w = writer_new(entry->arena);

    assert_int_equal(protocol->dialect_count, 2);
    assert_string_equal(protocol->grammar_sha256, sha256_of(entry->arena, string_of(protocol->grammar)));
    emit_protocols(&w, entry->model, &protocol);
    assert_non_null(strstr(w.text.data, "{TENON_ROUTE_OPENAI_CHAT, sample_dialect_1,"));
    assert_non_null(strstr(w.text.data, "{TENON_ROUTE_OPENAI_RESPONSES, sample_dialect_1,"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(optional_members_become_nullable_at_every_depth),
        ROUTES_TEST(a_union_at_the_root_is_wrapped),
        ROUTES_TEST(a_root_with_no_type_is_offered_as_an_object),
        ROUTES_TEST(no_route_closes_a_map),
        ROUTES_TEST(dropped_bounds_are_restated_and_listed),
        ROUTES_TEST(enums_that_a_route_refuses_reach_the_model_as_words),
        ROUTES_TEST(a_constant_object_is_offered_by_its_outline),
        ROUTES_TEST(grammar_routes_get_only_plain_anchored_patterns),
        ROUTES_TEST(every_route_keeps_the_order_written),
        ROUTES_TEST(inheritance_is_one_object_and_nullable_a_type),
        ROUTES_TEST(what_cannot_be_said_is_named),
        ROUTES_TEST(look_alikes_are_found_at_any_depth),
        ROUTES_TEST(recursion_goes_only_where_it_is_taken),
        ROUTES_TEST(totals_are_refused_just_past_the_limit),
        ROUTES_TEST(limits_of_strict_decoding_skip_what_a_reference_holds),
        ROUTES_TEST(gemini_is_sent_nothing_empty),
        ROUTES_TEST(tools_get_keys_that_fit),
        ROUTES_TEST(dropped_defaults_and_formats_become_words),
        ROUTES_TEST(no_route_is_sent_what_accepts_nothing),
        ROUTES_TEST(a_dialect_that_leaves_no_answer_is_refused),
        ROUTES_TEST(depth_and_inlining_have_limits),
        ROUTES_TEST(equal_dialects_are_stored_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
