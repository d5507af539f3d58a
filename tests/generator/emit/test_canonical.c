#include "emit/schema.h"
#include "support/quoting.h"

#define CANONICAL TENON_ROUTE_NONE

static void objects_are_closed_and_keep_their_order(void **state)
{
    const struct entry *entry =
        define(*state, "{'title':'T','type':'object','required':['a','z'],'properties':{"
                       "'z':{'type':'boolean','description':'Last.'},'a':{'type':'string'}}}");

    assert_string_equal(node_compact(entry->arena, canonical_schema(entry)).data,
                        json_of(entry->arena,
                                "{'$schema':'https://json-schema.org/draft/2020-12/schema','title':'T',"
                                "'type':'object','properties':{'z':{'description':'Last.','type':"
                                "'boolean'},'a':{'type':'string'}},'required':['z','a'],"
                                "'additionalProperties':false}"));
}

static void each_keyword_is_printed(void **state)
{
    static const char *const cases[][2] = {
        {"{'type':'integer'}", "'minimum':-9223372036854775808,'maximum':9223372036854775807"},
        {"{'type':'integer','format':'uint8'}", "'minimum':0,'maximum':255,'format':'uint8'"},
        {"{'type':'number','exclusiveMinimum':0.10,'multipleOf':1e-2}",
         "'exclusiveMinimum':0.1,'multipleOf':0.01"},
        {"{'anyOf':[{'type':'string','maxLength':3},{'type':'null'}]}",
         "'type':['string','null'],'maxLength':3"},
        {"{'enum':['a',null]}", "'type':['string','null'],'enum':['a',null]"},
        {"{'type':['string','boolean']}", "'type':['"},
        {"{'type':'string','allOf':[{'pattern':'a'},{'pattern':'b'}]}",
         "'pattern':'a','allOf':[{'pattern':'b'}]"},
        {"{'type':'array','prefixItems':[{'type':'null'}],'items':false}", "[{'type':'null'}],'items':false"},
        {"{'type':'array','contains':{'const':1},'maxContains':2}", "'contains':{'const':1},'maxContains':2"},
        {"{'type':'string','if':{'minLength':2},'then':{'pattern':'a'}}", "'then':{'pattern':'a'}}"},
        {"{'type':'object','properties':{'a':{},'b':{}},'dependentRequired':{'a':['b']}}",
         "'dependentRequired':{'a':['b']}"},
        {"{'type':'object','patternProperties':{'^x':{'type':'boolean'}}}", "{'^x':{'type':'boolean'}}"},
        {"{'type':'string','default':'x','examples':['y'],'deprecated':true}",
         "'default':'x','examples':['y'],'deprecated':true"},
        {"{'not':{}}", "'not':{}"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        define(*state, cases[i][0]);
        expect_says(*state, CANONICAL, cases[i][1]);
    }
}

static void notes_that_would_mislead_are_left_out(void **state)
{
    define(*state, "{'type':'object','properties':{'a':{'type':'string','default':3}}}");
    expect_says(*state, CANONICAL, "'a':{'type':'string'}");
}

static void shared_and_recursive_types_are_defined_once(void **state)
{
    define(*state, "{'type':'object','properties':{'a':{'$ref':'#/$defs/a b'},'b':{'$ref':'#/$defs/a b',"
                   "'description':'Mine.'},'c':{'$ref':'#/$defs/a_b'},'next':{'$ref':'#'}},"
                   "'$defs':{'a b':{'enum':['x'],'description':'Shared.'},'a_b':{'type':'boolean'}}}");
    expect_says(*state, CANONICAL,
                "'a':{'$ref':'#/$defs/a_b'},'b':{'description':'Mine.','$ref':'#/$defs/a_b'},"
                "'c':{'$ref':'#/$defs/a_b_2'},'next':{'$ref':'#'}");
    expect_says(*state, CANONICAL, "'$defs':{'a_b':{'description':'Shared.',");
}

static void equal_schemas_give_equal_bytes(void **state)
{
    define(*state, "{'type':'number','maximum':1000.0,'enum':[0.50,2]}");

    const char *from_json = schema_text(*state, CANONICAL);

    define(*state, "type: number\nmaximum: 1e3\nenum: [.5, 2.0]\n");
    assert_string_equal(schema_text(*state, CANONICAL), from_json);
}

static void loading_it_again_gives_the_same_verdicts(void **state)
{
    struct routes_test *test = *state;
    static const char *const payloads[] = {"{'a':1}", "{'b':'x'}",     "{'a':1,'b':'x'}",
                                           "{}",      "{'a':1,'c':1}", "null"};

    define(test, "{'type':'object','properties':{'a':{'type':'integer'},'b':{'type':'string'}},"
                 "'oneOf':[{'required':['a']},{'required':['b']}]}");
    define(test, schema_text(test, CANONICAL));
    for (size_t i = 0; i < COUNT_OF(payloads); i++)
        assert_int_equal(judge_payload(&test->fixture, json_of(&test->texts, payloads[i])),
                         i < 2 ? TENON_ACCEPTED : TENON_REJECTED);
}

static void a_long_chain_of_references_stays_flat(void **state)
{
    struct routes_test *test = *state;
    struct text chain = text_new(&test->texts);

    text_add(&chain, "{'$ref':'#/$defs/d0','$defs':{");
    for (int i = 0; i < 20000; i++)
        text_printf(&chain, "'d%d':{'type':'array','items':{'$ref':'#/$defs/d%d'}},", i, i + 1);
    text_add(&chain, "'d20000':{'type':'null'}}}");
    define(test, chain.data);
    assert_true(strlen(schema_text(test, CANONICAL)) < 2 * chain.size);
    assert_true(strlen(schema_text(test, TENON_ROUTE_VLLM)) < 2 * chain.size);
    assert_null(lower_to_route(test->fixture.entry, TENON_ROUTE_GEMINI)->schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(objects_are_closed_and_keep_their_order),
        ROUTES_TEST(each_keyword_is_printed),
        ROUTES_TEST(notes_that_would_mislead_are_left_out),
        ROUTES_TEST(shared_and_recursive_types_are_defined_once),
        ROUTES_TEST(equal_schemas_give_equal_bytes),
        ROUTES_TEST(loading_it_again_gives_the_same_verdicts),
        ROUTES_TEST(a_long_chain_of_references_stays_flat),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
