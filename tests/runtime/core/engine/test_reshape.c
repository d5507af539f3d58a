#include <stdlib.h>

#include "support/quoting.h"

#define RECORD                                                                                          \
    "{'type':'object','properties':{'a':{'type':'integer','maximum':9},'b':{'type':['string','null']}," \
    "'c':{'type':'array','items':{'$ref':'#'}}}}"
#define MAP "{'type':'object','additionalProperties':"
#define HOLDER(schema) "{'type':'object','required':['m'],'properties':{'m':" schema "}}"

/* The payload is given with nothing after it, and the memory is what the bound promises to be enough. */
static enum tenon_status answer(struct routes_test *test, const char *payload)
{
    const struct tenon_definition *definition = test->fixture.entry->parser;
    size_t size = strlen(payload), capacity = tenon_memory_bound(definition, size);
    char *exact = malloc(size);

    assert_non_null(exact);
    memcpy(exact, json_of(&test->texts, payload), size);
    test->fixture.value = arena_alloc(&test->texts, 1, definition->size);
    tenon_parser_init(&test->fixture.parser, arena_alloc(&test->texts, capacity, 1), capacity);
    test->fixture.parser.route = test->route ? test->route : TENON_ROUTE_OPENAI_CHAT;

    enum tenon_status status =
        tenon_parse(definition, &test->fixture.parser, exact, size, test->fixture.value);

    free(exact);
    return status;
}

static void expect_reads_as(struct routes_test *test, const char *payload, const char *canonical)
{
    char written[512];
    size_t size;

    if (answer(test, payload) != TENON_ACCEPTED) {
        tenon_print_violations(&test->fixture.parser, stderr);
        fail_msg("%s is not accepted", payload);
    }
    assert_int_equal(
        tenon_write(test->fixture.entry->parser->root, test->fixture.value, written, sizeof written, &size),
        TENON_WRITTEN);
    assert_string_equal(written, json_of(&test->texts, canonical));
}

static const struct tenon_violation *expect_fault(struct routes_test *test, const char *payload,
                                                  const char *path, const char *keyword)
{
    if (answer(test, payload) != TENON_REJECTED)
        fail_msg("%s is not rejected", payload);
    assert_string_equal(test->fixture.parser.violations[0].path, path);
    assert_string_equal(test->fixture.parser.violations[0].keyword, keyword);
    return test->fixture.parser.violations;
}

static void null_is_absence_unless_the_member_is_nullable(void **state)
{
    define(*state, RECORD);
    expect_reads_as(*state, "{'a':null,'b':null,'c':null}", "{'b':null}");
    expect_reads_as(*state, " { 'c' : null , '\\u0061' : null } ", "{}");
    expect_reads_as(*state, "{'a':1,'c':[{'c':null,'a':2},{'a':null}]}", "{'a':1,'c':[{'a':2},{}]}");
    expect_fault(*state, "{'c':[null]}", "/c/0", "type");
    expect_fault(*state, "{'z':null}", "/z", "additionalProperties");
    assert_int_equal(expect_fault(*state, "{'c':null,'a':10}", "/a", "maximum")->stage,
                     TENON_STAGE_SEMANTICS);
}

static void an_alias_reads_as_its_key(void **state)
{
    struct routes_test *test = *state;

    test->route = TENON_ROUTE_ANTHROPIC_TOOL;
    define(test, "{'type':'object','dependentRequired':{'$a':['b "
                 "c']},'properties':{'$a':{'type':'integer','maximum':9},"
                 "'b c':" MAP "{'type':'integer'}},'':{'type':'boolean'},'\\n':{'type':'boolean'}}}");
    expect_reads_as(test, "{'_a':1,'b\\u005fc':[{'key':'_a','value':2}]}", "{'$a':1,'b c':{'_a':2}}");
    expect_reads_as(test, "{'_':true,'_n':false}", "{'':true,'\\n':false}");
    expect_reads_as(test, "{'b c':[]}", "{'b c':{}}");
    expect_fault(test, "{'_a':10,'b_c':[]}", "/$a", "maximum");
    expect_fault(test, "{'_a':1,'$a':1,'b_c':[]}", "/$a", "duplicate_key");
    assert_int_equal(answer(test, "{'_a':1}"), TENON_REJECTED);
    test->route = TENON_ROUTE_ANTHROPIC;
    expect_fault(test, "{'_':true}", "/_", "additionalProperties");
}

static void a_filler_reads_as_nothing(void **state)
{
    struct routes_test *test = *state;

    test->route = TENON_ROUTE_GEMINI;
    define(test, HOLDER("{'type':'object','additionalProperties':false}"));
    expect_reads_as(test, "{'m':{}}", "{'m':{}}");
    expect_reads_as(test, "{'m':{ '_empty' : false }}", "{'m':{}}");
    expect_fault(test, "{'m':{'_empty':'text'}}", "/m", "type");
    expect_fault(test, "{'m':{'_empty':true,'_empty':true}}", "/m/_empty", "additionalProperties");
    expect_fault(test, "{'m':{},'_empty':true}", "/_empty", "additionalProperties");
}

static void spilt_keys_join_their_record(void **state)
{
    define(*state, "{'type':'object','minProperties':2,'properties':{'a':{'type':'string'}},'"
                   "patternProperties':{'^p':{'type':'integer'}}}");
    expect_reads_as(*state, "{'a':'x','_other_keys':[{'key':'p1','value':1}]}", "{'a':'x','p1':1}");
    expect_reads_as(*state, "{'_other_keys':[{'value':1,'key':'p1'},{'key':'p2','value':2}],'a':null}",
                    "{'p1':1,'p2':2}");
    expect_fault(*state, "{'_other_keys':[ ],'a':'x'}", "", "minProperties");
    expect_fault(*state, "{'a':'x','_other_keys':[{'key':'a','value':'y'}]}", "/a", "duplicate_key");
    expect_fault(*state, "{'a':'x','_other_keys':[{'key':'p','value':'y'}]}", "/p", "type");
}

static void a_repeated_key_is_refused_though_null_hides_it(void **state)
{
    struct routes_test *test = *state;
    struct text wide = text_new(&test->texts);

    define(test, RECORD);
    expect_fault(test, "{'a':null,'a':1}", "/a", "duplicate_key");
    expect_fault(test, "{'a':1,'\\u0061':null}", "/a", "duplicate_key");
    expect_fault(test, "{'a':null,'a':null}", "/a", "duplicate_key");

    text_add(&wide, "{'type':'object','properties':{'m':{}");
    for (int i = 0; i < 100; i++)
        text_printf(&wide, ",'m%d':{'type':'boolean'}", i);
    text_add(&wide, "}}");
    define(test, wide.data);
    expect_reads_as(test, "{'m99':null,'m35':true}", "{'m35':true}");
    expect_fault(test, "{'m99':null,'m99':true}", "/m99", "duplicate_key");
}

static void the_wrapper_is_due_and_disappears(void **state)
{
    define(*state, "{'type':'array','items':{'type':'integer'}}");
    expect_reads_as(*state, "{ 'v\\u0061lue' : [1,2] }", "[1,2]");
    expect_fault(*state, "[1]", "", "type");
    expect_fault(*state, "{}", "", "required");
    expect_fault(*state, "{'value':[],'key':'k'}", "", "additionalProperties");
    expect_fault(*state, "{'value':[],'value':[]}", "", "duplicate_key");
    assert_int_equal(expect_fault(*state, "{'value':[1,'x']}", "/1", "type")->offset, 12);
}

static void pairs_become_a_map(void **state)
{
    define(
        *state,
        HOLDER(MAP
               "{'type':'object','properties':{'a':{'type':'integer','maximum':9},'b':{'type':'string'}}}}"));
    expect_reads_as(*state, "{'m':[]}", "{'m':{}}");
    expect_reads_as(*state, "{'m':[{'key':'x\\n','value':{'a':null}}, {'value':{'a':1},'key':''}]}",
                    "{'m':{'x\\n':{},'':{'a':1}}}");
    expect_reads_as(*state, "{'m':[{'value':{'b':'kept','a':null},'key':'a key that is far too long'}]}",
                    "{'m':{'a key that is far too long':{'b':'kept'}}}");
    expect_fault(*state, "{'m':[{'key':'k','value':{'a':10}}]}", "/m/k/a", "maximum");
    expect_fault(*state, "{'m':[{'key':'k','value':{}},{'key':'k','value':{}}]}", "/m/k", "duplicate_key");
}

static void a_map_in_any_other_shape_is_refused(void **state)
{
    define(*state, HOLDER(MAP "{'type':'boolean'}}"));
    expect_fault(*state, "{'m':{'k':true}}", "/m", "type");
    expect_fault(*state, "{'m':[['k',true]]}", "/m", "type");
    expect_fault(*state, "{'m':[{'key':1,'value':true}]}", "/m", "type");
    expect_fault(*state, "{'m':[{'key':'k'}]}", "/m", "required");
    expect_fault(*state, "{'m':[{'key':'k','key':'l','value':true}]}", "/m", "duplicate_key");
    expect_fault(*state, "{'m':[{'key':'k','value':true,'more':1}]}", "/m", "additionalProperties");
}

static void a_raw_object_is_paired_and_its_values_are_not(void **state)
{
    define(*state, HOLDER("{'type':'object'}"));
    expect_reads_as(*state, "{'m':[{'key':'k','value':[{'key':'l','value':null}]}]}",
                    "{'m':{'k':[{'key':'l','value':null}]}}");
}

static void a_tag_picks_the_branch_wherever_it_stands(void **state)
{
    define(*state,
           "{'oneOf':[{'type':'object','required':['op'],'properties':{'op':{'const':'a'},"
           "'x':{'type':'integer'}}},{'type':'object','required':['op'],'properties':{'op':{'const':'b'},"
           "'x':{'type':['integer','null']}}}]}");
    expect_reads_as(*state, "{'value':{'x':null,'op':'a'}}", "{'op':'a'}");
    expect_reads_as(*state, "{'value':{'x':null,'op':'\\u0062'}}", "{'op':'b','x':null}");
    assert_int_equal(answer(*state, "{'value':{'x':null,'op':'c'}}"), TENON_REJECTED);
}

static void a_map_and_a_list_are_told_apart_by_trial(void **state)
{
    define(*state, HOLDER("{'anyOf':[" MAP "{'type':'integer','maximum':9}},"
                          "{'type':'array','items':{'type':'integer'}}]}"));
    expect_reads_as(*state, "{'m':[1]}", "{'m':[1]}");
    expect_reads_as(*state, "{'m':[{'key':'k','value':1}]}", "{'m':{'k':1}}");
    expect_fault(*state, "{'m':[{'key':'k','value':10}]}", "/m/k", "maximum");
    expect_fault(*state, "{'m':{'k':1}}", "/m", "type");
}

static void one_branch_s_shape_never_passes_as_another(void **state)
{
    define(*state,
           HOLDER("{'anyOf':[{'type':'object','required':['x'],'properties':{'x':{'type':'integer'},"
                  "'a':{'type':'integer'}}},{'type':'object','properties':{'y':{'type':'integer'}}}," MAP
                  "{'type':'string'}}]}"));
    expect_reads_as(*state, "{'m':{'a':null,'x':1}}", "{'m':{'x':1}}");
    expect_reads_as(*state, "{'m':{'y':null}}", "{'m':{}}");
    expect_fault(*state, "{'m':{'a':null,'y':1}}", "/m", "anyOf");
    expect_fault(*state, "{'m':{'k':'v'}}", "/m", "anyOf");
    expect_fault(*state, "{'m':[{'key':'y','value':1}]}", "/m", "anyOf");
}

static void syntax_wins_and_is_placed_in_the_original(void **state)
{
    define(*state, "{'type':'array','items':{'type':'integer'}}");
    assert_int_equal(answer(*state, "{'other':\n  [1,]}"), TENON_REJECTED);

    const struct tenon_violation *violation = ((struct routes_test *)*state)->fixture.parser.violations;

    assert_string_equal(violation->code, "invalid_json");
    assert_int_equal(violation->line, 2);
    assert_int_equal(violation->column, 6);
}

static const char *nested(struct routes_test *test, int depth, const char *open, const char *core,
                          const char *close)
{
    struct text text = text_new(&test->texts);

    text_add(&text, "{'value':");
    for (int i = 0; i < 2 * depth + 1; i++)
        text_add(&text, i < depth ? open : i == depth ? core : close);
    text_add(&text, "}");
    return text.data;
}

static void depth_is_that_of_the_canonical_value(void **state)
{
    define(*state, MAP "{'$ref':'#'}}");
    assert_int_equal(answer(*state, nested(*state, 63, "[{'key':'k','value':", "[]", "}]")), TENON_ACCEPTED);
    expect_fault(*state, nested(*state, 64, "[{'key':'k','value':", "[]", "}]"), "", "max_depth");
}

static void trials_are_remembered(void **state)
{
    struct routes_test *test = *state;

    define(test, "{'anyOf':[{'type':'object','properties':{'n':{'$ref':'#'},'a':{'type':'integer'}}},"
                 "{'type':'object','properties':{'n':{'$ref':'#'},'b':{'type':'integer'}}}]}");
    assert_int_equal(answer(test, nested(test, 60, "{'b':1,'n':", "null", "}")), TENON_ACCEPTED);
    assert_int_equal(answer(test, nested(test, 60, "{'n':", "1", "}")), TENON_REJECTED);
    assert_string_equal(test->fixture.parser.violations[0].code, "schema_mismatch");
}

static void too_little_memory_is_never_a_verdict(void **state)
{
    struct routes_test *test = *state;
    const struct entry *entry = define(test, "{'anyOf':[" MAP "{'type':'integer'}},{'type':'array'}]}");
    const char *json = json_of(&test->texts, "{'value':[{'key':'k','value':1}]}");
    void *value = arena_alloc(&test->texts, 1, entry->parser->size);
    enum tenon_status status = TENON_OUT_OF_MEMORY;

    for (size_t size = 1; status == TENON_OUT_OF_MEMORY; size++) {
        void *memory = malloc(size);
        struct tenon_parser parser;

        tenon_parser_init(&parser, memory, size);
        parser.route = TENON_ROUTE_ANTHROPIC;
        status = tenon_parse(entry->parser, &parser, json, strlen(json), value);
        free(memory);
    }
    assert_int_equal(status, TENON_ACCEPTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(null_is_absence_unless_the_member_is_nullable),
        ROUTES_TEST(an_alias_reads_as_its_key),
        ROUTES_TEST(a_filler_reads_as_nothing),
        ROUTES_TEST(spilt_keys_join_their_record),
        ROUTES_TEST(a_repeated_key_is_refused_though_null_hides_it),
        ROUTES_TEST(the_wrapper_is_due_and_disappears),
        ROUTES_TEST(pairs_become_a_map),
        ROUTES_TEST(a_map_in_any_other_shape_is_refused),
        ROUTES_TEST(a_raw_object_is_paired_and_its_values_are_not),
        ROUTES_TEST(a_tag_picks_the_branch_wherever_it_stands),
        ROUTES_TEST(a_map_and_a_list_are_told_apart_by_trial),
        ROUTES_TEST(one_branch_s_shape_never_passes_as_another),
        ROUTES_TEST(syntax_wins_and_is_placed_in_the_original),
        ROUTES_TEST(depth_is_that_of_the_canonical_value),
        ROUTES_TEST(trials_are_remembered),
        ROUTES_TEST(too_little_memory_is_never_a_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
