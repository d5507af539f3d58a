#include <string.h>

#include "repair/mend.h"
#include "runtime/client/samples.h"
#include "support/fixture.h"

#define ORDER                                                                                            \
    "{type: object, required: [total, lines], properties: {total: {type: number}, note: {type: string}," \
    " lines: {type: array, items: {type: object, required: [name, count], properties: {name: {type: "    \
    "string},"                                                                                           \
    " count: {type: integer, minimum: 1}, unit: {type: string}}}}}}"
#define WORDS "{type: array, minItems: 2, maxItems: 4, items: {type: string, maxLength: 3}}"
#define SCORES                                                                                         \
    "{type: object, propertyNames: {pattern: '^[a-z0-9/~]+$'}, additionalProperties: {type: integer, " \
    "minimum: 1}}"
#define LONG_KEY "0123456789012345678901234567890123456789012345678901234567890123456789"

/* A merged text of NULL is the answer, which stays as it was for what the reply lost. */
struct sample {
    const char *answer, *reply, *merged;
};

static struct tenon_generation *generation_of(struct arena *arena, const struct tenon_contract *contract,
                                              enum tenon_route route, const char *payload)
{
    return tenon_generation_new(&(struct tenon_envelope){.contract_sha256 = contract->record.sha256,
                                                         .route = route,
                                                         .decoding_mode = TENON_DECODING_JSON_MODE,
                                                         .finish_reason = TENON_FINISH_STOP,
                                                         .payload = string_of(spelled(arena, payload))},
                                NULL);
}

static void expect_merge(struct arena *arena, const struct tenon_protocol *protocol, enum tenon_route route,
                         struct sample sample)
{
    struct tenon_contract *contract =
        tenon_bind(protocol, &(struct tenon_terms){.allow_loose_decoding = true}, NULL);
    struct tenon_generation *answer = generation_of(arena, contract, route, sample.answer);
    struct tenon_generation *reply = generation_of(arena, contract, route, sample.reply);
    struct tenon_verdict *verdict = tenon_verdict_new(protocol, contract, answer, NULL, NULL);
    bool lost_content;

    assert_int_equal(verdict->receipt.outcome, TENON_REJECTED);
    assert_true(tenon_mend(&verdict->receipt, &reply, &lost_content, NULL));
    assert_string_equal(reply->envelope.payload.data,
                        spelled(arena, sample.merged ? sample.merged : sample.answer));
    assert_int_equal(lost_content, !sample.merged);
    tenon_verdict_free(verdict);
    tenon_generation_free(reply);
    tenon_generation_free(answer);
    tenon_contract_free(contract);
}

/* The samples end with an empty one. */
static void expect_merges(const char *definition, enum tenon_route route, const struct sample *samples)
{
    struct fixture fixture;

    open_fixture(&fixture, definition, false);
    for (; samples->answer; samples++)
        expect_merge(&fixture.arena, &(struct tenon_protocol){.definition = fixture.entry->parser}, route,
                     *samples);
    close_fixture(&fixture);
}

static void only_blamed_members_change(void **state)
{
    static const struct sample samples[] = {
        {"{'total':1.10e1,'note':5,'lines':[]}", "{'lines':[1],'note':'x','total':12}",
         "{'total':1.10e1,'note':'x','lines':[]}"},
        {"{'total':1,'note':5,'lines':[]}", "{'total':2,'lines':[]}", "{'total':1,'lines':[]}"},
        {"{'lines':[]}", "{'t~u006ftal':2,'note':'new'}", "{'lines':[],'total':2}"},
        {"{'sum':2,'lines':[]}", "{'total':2,'lines':[]}", "{'lines':[],'total':2}"},
        {"{'total':1,'lines':[],'a/b':{'c':1}}", "{'total':2,'lines':[],'note':'new'}",
         "{'total':1,'lines':[]}"},
        {"{'total':1,'lines':[],'" LONG_KEY "':1,'a~u0000':2}", "{'total':2}", "{'total':1,'lines':[]}"},
        {"{'total':1,'total':2,'lines':[]}", "{'total':2,'lines':[1]}", "{'total':2,'lines':[]}"},
        {"[{'total':1}]", "{'total':2,'lines':[]}", "{'total':2,'lines':[]}"},
        {"{'total':1,'lines':[],'notes':'x'}", "{'total':1,'lines':[],'note':'x'}", NULL},
        {"{'total':'1','lines':[]}", "{'total':1,'total':2,'lines':[]}", NULL},
        {"{'total':'1','lines':[]}", "[1]", NULL},
        {0},
    };

    (void)state;
    expect_merges(ORDER, TENON_ROUTE_NONE, samples);
}

#define LINES(items) "{'total':1,'lines':[" items "]}"
#define LINE(name, count) "{'name':'" #name "','count':" #count ",'unit':'kg'}"

static void an_item_is_mended_from_its_own_counterpart(void **state)
{
    static const char answer[] = LINES(LINE(bolt, 0) "," LINE(nut, 3));
    static const char mended[] = LINES(LINE(bolt, 5) "," LINE(nut, 3));
    static const struct sample samples[] = {
        {answer, LINES(LINE(Bolts, 5) "," LINE(Nuts, 4)), mended},
        {answer, LINES(LINE(nut, 3) "," LINE(bolt, 5)), mended},
        {answer, LINES(LINE(Nuts, 3) "," LINE(Bolts, 5)), mended},
        {answer, LINES(LINE(pin, 9) "," LINE(bolt, 5)), mended},
        {answer, LINES(LINE(pin, 9) "," LINE(nut, 3) "," LINE(bolt, 5)), mended},
        {answer, LINES(LINE(nut, 3)), NULL},
        {answer, LINES(LINE(Nuts, 3)), NULL},
        {answer, LINES(LINE(Parts, 8)), NULL},
        {0},
    };

    (void)state;
    expect_merges(ORDER, TENON_ROUTE_NONE, samples);
}

static void a_list_loses_and_gains_only_what_it_must(void **state)
{
    static const struct sample samples[] = {
        {"['long','a','b']", "['a','b']", "['a','b']"},
        {"['long','a','b']", "['b']", "['a','b']"},
        {"['long','a']", "['a','x']", "['x','a']"},
        {"['long','a']", "['x','A']", "['x','a']"},
        {"['long','a']", "['a','a']", "['a','a']"},
        {"['a','long']", "['new','a','x']", "['a','x']"},
        {"['long','a']", "['x']", NULL},
        {"['a']", "['b','a']", "['b','a']"},
        {"['a','b','c','d','e']", "['a','c','e']", "['a','c','e']"},
        {0},
    };

    (void)state;
    expect_merges(WORDS, TENON_ROUTE_NONE, samples);
}

static void a_resized_container_keeps_the_content_of_what_stays(void **state)
{
    (void)state;
    expect_merges(
        "{type: array, minItems: 2, maxItems: 2, items: {type: object, additionalProperties: true}}",
        TENON_ROUTE_NONE,
        (struct sample[]){
            {"[{'a':1,'b':1}]", "[{'a':1,'b':9},{'a':2}]", "[{'a':1,'b':1},{'a':2}]"},
            {"[{'a':1},{'a':2,'b':1},{'a':3}]", "[{'a':2,'b':9},{'a':3}]", "[{'a':2,'b':1},{'a':3}]"},
            {0}});
    expect_merges("{tenon: 1, name: n, schema: " ORDER ", rules: [{not_all_empty: [/note, /lines]}]}",
                  TENON_ROUTE_NONE,
                  (struct sample[]){{"{'total':1,'note':'','lines':[]}", "{'total':2,'note':'x','lines':[]}",
                                     "{'total':1,'note':'x','lines':[]}"},
                                    {0}});
}

static void maps_are_matched_by_key(void **state)
{
    static const struct sample samples[] = {
        {"{'a/b':0,'c':1}", "{'c':2,'a/b':3,'d':4}", "{'a/b':3,'c':1}"},
        {"{'A':7,'c':1}", "{'a':7,'c':2}", "{'a':7,'c':1}"},
        {"{'" LONG_KEY "a':1,'" LONG_KEY "b':0}", "{'" LONG_KEY "a':2,'" LONG_KEY "b':3}",
         "{'" LONG_KEY "a':1,'" LONG_KEY "b':3}"},
        {0},
    };

    (void)state;
    expect_merges(SCORES, TENON_ROUTE_NONE, samples);
}

#define PAIR(key, value) "{'key':'" #key "','value':" #value "}"

static void a_path_that_was_cut_still_finds_its_place(void **state)
{
    (void)state;
    expect_merges(
        "{type: object, additionalProperties: " ORDER "}", TENON_ROUTE_NONE,
        (struct sample[]){{"{'" LONG_KEY "':{'lines':[]}}", "{'" LONG_KEY "':{'lines':[1],'total':2}}",
                           "{'" LONG_KEY "':{'lines':[],'total':2}}"},
                          {"{'" LONG_KEY "a':{'lines':[]},'" LONG_KEY "b':{'lines':[],'total':1}}",
                           "{'" LONG_KEY "a':{'lines':[1],'total':2},'" LONG_KEY "b':{'total':3}}",
                           "{'" LONG_KEY "a':{'lines':[],'total':2},'" LONG_KEY "b':{'lines':[],'total':1}}"},
                          {0}});
}

static void a_dialect_keeps_its_shapes(void **state)
{
    (void)state;
    expect_merges(SCORES, TENON_ROUTE_OPENAI_CHAT,
                  (struct sample[]){{"{'value':[" PAIR(1, 0) "," PAIR(0, 1) "]}",
                                     "{'value':[" PAIR(0, 2) "," PAIR(1, 3) "]}",
                                     "{'value':[" PAIR(1, 3) "," PAIR(0, 1) "]}"},
                                    {"{'value':[" PAIR(a, 1) "," PAIR(b, 1) "," PAIR(a, 2) "]}",
                                     "{'value':[" PAIR(a, 2) "," PAIR(b, 9) "]}",
                                     "{'value':[" PAIR(a, 2) "," PAIR(b, 1) "]}"},
                                    {"{'a':1}", "{'value':[" PAIR(a, 1) "]}", "{'value':[" PAIR(a, 1) "]}"},
                                    {0}});
    expect_merges(
        ORDER, TENON_ROUTE_OPENAI_CHAT,
        (struct sample[]){{"{'total':'1','note':'x','lines':[]}", "{'total':1,'note':null,'lines':[]}",
                           "{'total':1,'note':'x','lines':[]}"},
                          {0}});
}

static void faults_that_were_hidden_are_taken_from_the_same_reply(void **state)
{
    struct text answer = text_new(*state), reply = text_new(*state), merged = text_new(*state);

    for (int i = 0; i < 3 * TENON_MAX_VIOLATIONS; i++) {
        text_printf(&answer, "%s'k%d':0", i ? "," : "{'valid':1,", i);
        text_printf(&reply, "%s'k%d':2", i ? "," : "{'valid':9,", i);
        text_printf(&merged, "%s'k%d':2", i ? "," : "{'valid':1,", i);
    }
    expect_merges(
        SCORES, TENON_ROUTE_NONE,
        (struct sample[]){{arena_printf(*state, "%s}", answer.data), arena_printf(*state, "%s}", reply.data),
                           arena_printf(*state, "%s}", merged.data)},
                          {"{'a':'x','b':0}", "{'a':2,'b':'y'}", "{'a':2,'b':0}"},
                          {"{'a':'x','b':0,'c':1}", "{'a':2,'b':2,'c':2}", "{'a':2,'b':2,'c':1}"},
                          {0}});
}

/* The reply turns the list round, paraphrases names and changes every count. Only the unit tells the items
 * apart. */
static void a_careless_reply_changes_nothing_valid(void **state)
{
    static const char line[] = "%s{'name':'%c%d','count':%d,'unit':'u%d'}";
    enum {
        ROUNDS = 200
    };
    struct sample *samples = NEW_ARRAY(*state, struct sample, ROUNDS + 1);
    uint64_t seed = 1;

    for (int round = 0; round < ROUNDS; round++) {
        struct text answer = text_new(*state), reply = text_new(*state), merged = text_new(*state);
        int count = 1 + (int)random_below(&seed, 80), turn = (int)random_below(&seed, (size_t)count);

        for (int i = 0; i < count; i++) {
            const char *comma = i ? "," : "";
            bool is_faulty = i == turn || random_below(&seed, 2);
            int moved = (i + turn) % count;

            text_printf(&answer, line, comma, 'n', i, is_faulty ? 0 : 1, i);
            text_printf(&merged, line, comma, 'n', i, is_faulty ? 2 + i : 1, i);
            text_printf(&reply, line, comma, random_below(&seed, 2) ? 'n' : 'N', moved, 2 + moved, moved);
        }
        samples[round] = (struct sample){arena_printf(*state, LINES("%s"), answer.data),
                                         arena_printf(*state, "{'lines':[%s],'total':9}", reply.data),
                                         arena_printf(*state, LINES("%s"), merged.data)};
    }
    expect_merges(ORDER, TENON_ROUTE_NONE, samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_blamed_members_change),
        cmocka_unit_test(an_item_is_mended_from_its_own_counterpart),
        cmocka_unit_test(a_list_loses_and_gains_only_what_it_must),
        cmocka_unit_test(a_resized_container_keeps_the_content_of_what_stays),
        cmocka_unit_test(maps_are_matched_by_key),
        cmocka_unit_test(a_path_that_was_cut_still_finds_its_place),
        cmocka_unit_test(a_dialect_keeps_its_shapes),
        ARENA_TEST(a_careless_reply_changes_nothing_valid),
        ARENA_TEST(faults_that_were_hidden_are_taken_from_the_same_reply),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
