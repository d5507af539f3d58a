/* Huge and explosive definitions are refused by name, or else every command deals with them in time. */
#include "support/test.h"

#include "system/limits/strain.h"

#define OBJECT(members) "{'type':'object','properties':{" members "}}"
#define INTEGER "{'type':'integer'}"

/* The root is the last of that many definitions, each made of the one before it. */
#define CHAIN(count, link) \
    "{'$ref':'#/$defs/a" #count "','$defs':{<" #count ":'a@':" link ",>'a0':" INTEGER "}}"
#define BEFORE "{'$ref':'#/$defs/a%'}"

struct refusal {
    const char *definition, *name;
};

struct workable {
    const char *definition, *payload, *verdict;
};

static void put_expanded(struct sandbox *box, const char *name, const char *pattern)
{
    struct arena arena = {0};

    put_file(box, name, expand(&arena, pattern).data);
    arena_free(&arena);
}

/* Every command reads a definition in the same way. */
static void expect_refusals(struct sandbox *box, const char *file, const struct refusal *rows, size_t count)
{
    for (const struct refusal *row = rows; row < rows + count; row++) {
        put_expanded(box, file, row->definition);
        expect_in_time(box, 2, arena_printf(&box->arena, "tenon gen %s -o out", file),
                       arena_printf(&box->arena, "[%s]", row->name));
        expect_exit(box, 1, "test -e out");
    }
}

static void expect_workable(struct sandbox *box, const struct workable *rows, size_t count)
{
    for (const struct workable *row = rows; row < rows + count; row++) {
        print_message("%.100s\n", row->definition);
        put_expanded(box, "big.json", row->definition);
        put_expanded(box, "payload.json", row->payload);
        expect_in_time(box, row->verdict ? 1 : 0, "tenon validate big.json payload.json",
                       row->verdict ? row->verdict : "accepted");
        expect_in_time(box, 0, "tenon gen big.json -o out --route llama-cpp && ls out", "big.c");
        expect_in_time(box, 0, "tenon lint big.json", "");
        expect_in_time(box, 0, "tenon corpus big.json", "");
        expect_in_time(box, 1, "sed s/integer/number/g big.json > new.json && tenon diff big.json new.json",
                       "");
    }
}

static void what_is_past_a_limit_is_refused(void **state)
{
    static const struct refusal json[] = {
        {"<400000:[>", "too-deep"},
        {"{'maximum':1.<900000:0>1}", "number-too-long"},
        {"{'multipleOf':1.<900000:0>}", "number-too-long"},
        {"{'pattern':'^(a|b)*a(a|b){30}$'}", "pattern-too-large"},
        {"{'$ref':'#/$defs/a','$defs':{'a':{'$ref':'#/$defs/b'},'b':{'$ref':'#/$defs/a'}}}",
         "reference-cycle"},
        {CHAIN(50000, BEFORE), "reference-chain"},
    };
    static const struct refusal yaml[] = {
        {"a: <400000:[>", "too-deep"},
        {"<400000:- >a", "too-deep"},
        {"allOf:\n- &a0 {}\n<60:- &a@ {allOf: [*a%, *a%]}\n>", "alias-expansion"},
        {"title: &a <1000000:x>\nallOf:\n<20000:- {title: *a}\n>", "alias-expansion"},
    };

    expect_refusals(*state, "big.json", json, COUNT_OF(json));
    expect_refusals(*state, "big.yaml", yaml, COUNT_OF(yaml));
}

static void what_doubles_or_nests_stays_small(void **state)
{
    static const struct workable rows[] = {
        {CHAIN(60, OBJECT("'a':" BEFORE ",'b':" BEFORE)), "<60:{'b':>1<60:}>", NULL},
        {CHAIN(60, "{'allOf':[" BEFORE "," BEFORE "]}"), "1.5", "schema_mismatch"},
        {CHAIN(60, "{'anyOf':[" BEFORE "," BEFORE "]}"), "1", NULL},
        {CHAIN(60, "{'type':'object','default':{},'properties':{'a':" BEFORE ",'b':" BEFORE "}}"), "{}",
         NULL},
        {"<60:{'anyOf':[{'type':'string'},{'type':'array','items':>" INTEGER "<60:}]}>", "<60:[>1<60:]>",
         NULL},
        {"{'type':['integer','string'],'pattern':'^(a+)+$'}", "'<900000:a>b'", "pattern_mismatch"},
    };

    expect_workable(*state, rows, COUNT_OF(rows));
}

static void what_adds_up_is_refused(void **state)
{
    static const struct refusal rows[] = {
        {"{'allOf':[<200:{'pattern':'^(a|b)*a(a|b){30}%$'},>{}]}", "pattern-too-large"},
        {"{'allOf':[<500:{'pattern':'^(a|b)*a(a|b){14}%$'},>{}]}", "pattern-too-large"},
        {"{'$defs':{'a':{'enum':[<20000:'v%',>'z']}},'properties':{<5000:'k%':{'$ref':'#/$defs/"
         "a','maxLength':1%},>'z':{}}}",
         "too-many-types"},
        {OBJECT("<300000:'k%':" INTEGER ",>'z':{}"), "definition-too-large"},
    };

    if (includes_slow_cases())
        expect_refusals(*state, "big.json", rows, COUNT_OF(rows));
    else
        skip();
}

static void the_largest_definitions(void **state)
{
    static const struct workable rows[] = {
        {OBJECT("<30000:'k%':{'type':'boolean'},>'z':" INTEGER), "{<30000:'k%':true,>'z':1}", NULL},
        {OBJECT("'a':{'enum':[<100000:'v%',>'z']},'b':" INTEGER), "{'a':'v100000'}", "schema_mismatch"},
        {"{'oneOf':[<5000:{'type':'object','required':['t'],'properties':{'t':{'const':'v%'},'x':" INTEGER
         "}},>false]}",
         "{'t':'v4999','x':1}", NULL},
        {"{'anyOf':[<5000:{'type':'object','required':['k%'],'properties':{'k%':" INTEGER "}},>false]}",
         "{'k4999':1}", NULL},
        {"{'$defs':{'a':{'type':'integer','description':'<500000:x "
         ">'}},'type':'object','properties':{<5000:'k%':{'$ref':'#/$defs/a'},>'z':{}}}",
         "{}", NULL},
        {OBJECT("'n':" INTEGER
                ",'a':{'type':'array','minItems':10000,'items':{'type':'string','minLength':90000}}"),
         "{'a':[]}", "too_few_items"},
    };

    if (includes_slow_cases())
        expect_workable(*state, rows, COUNT_OF(rows));
    else
        skip();
}

static void a_deep_chain_that_accepts_nothing_is_found_out(void **state)
{
    if (!includes_slow_cases())
        skip();
    put_expanded(*state, "big.json", CHAIN(60, "{'oneOf':[" BEFORE "," BEFORE "]}"));
    expect_in_time(*state, 1, "echo 1 | tenon validate big.json -", "schema_mismatch");
    expect_in_time(*state, 2, "tenon gen big.json -o out --route llama-cpp", "[unanswerable]");
    expect_in_time(*state, 0, "tenon gen big.json -o out && ls out", "big.c");
    expect_in_time(*state, 0, "tenon lint big.json", "");
    expect_in_time(*state, 0, "tenon corpus big.json", "");
    expect_in_time(*state, 1, "sed s/integer/number/g big.json > new.json && tenon diff big.json new.json",
                   "");
}

static void seventy_thousand_properties(void **state)
{
    if (!includes_slow_cases())
        skip();
    put_expanded(*state, "big.json", OBJECT("<70000:'k%':{'type':'string'},>'z':{}"));
    put_expanded(*state, "payload.json", "{<69999:'k@':'',>'k0':''}");
    expect_in_time(*state, 0, "tenon validate big.json payload.json", "accepted");
    expect_in_time(*state, 0, "tenon gen big.json -o out --route llama-cpp", "");
}

static void a_value_far_larger_than_its_payload_gets_no_verdict(void **state)
{
    if (!includes_slow_cases())
        skip();
    put_expanded(*state, "big.json",
                 "{'type':'array','items':" OBJECT("<500:'k%':{'type':'string'},>'z':{}") "}");
    put_expanded(*state, "payload.json", "[<300000:{},>{}]");
    expect_in_time(*state, 2, "tenon validate big.json payload.json --json --value", "maxItems [no-verdict]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(what_is_past_a_limit_is_refused),
        SANDBOX_TEST(what_doubles_or_nests_stays_small),
        SANDBOX_TEST(what_adds_up_is_refused),
        SANDBOX_TEST(the_largest_definitions),
        SANDBOX_TEST(a_deep_chain_that_accepts_nothing_is_found_out),
        SANDBOX_TEST(seventy_thousand_properties),
        SANDBOX_TEST(a_value_far_larger_than_its_payload_gets_no_verdict),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
