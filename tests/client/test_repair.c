#include <string.h>

#include "client/server.h"
#include "finding.h"
#include "ticket.h"

#define NO_HOURS "{'title':'Leak','hours':0,'tags':['roof','rain'],'rate':2}"
#define MENDED "{'title':'Leak','hours':1,'tags':['roof','rain'],'rate':2}"
#define LONG_TAG "{'title':'Leak','hours':1,'tags':['much too long','rain'],'rate':2}"

struct trial {
    struct server *server;
    struct tenon_client client;
    enum tenon_route route;
};

/* An answer that starts with @ is a whole response, and one that is only that is a stall. */
static struct trial *start(struct arena *arena, const char *first, const char *second, const char *third)
{
    const char *answers[] = {first, second, third};
    struct trial *trial = NEW(arena, struct trial);
    struct reply script[COUNT_OF(answers)] = {{0}};

    for (size_t i = 0; i < COUNT_OF(answers) && answers[i]; i++) {
        if (strcmp(answers[i], "@") == 0)
            script[i].ending = END_STALLED;
        else
            script[i].body =
                *answers[i] == '@' ? spelled(arena, answers[i] + 1) : completion(arena, answers[i]);
    }
    trial->server = start_server(arena, script, COUNT_OF(script));
    trial->route = TENON_ROUTE_LLAMA_CPP;
    aim_client(&trial->client, trial->server);
    return trial;
}

static void expect_end(struct trial *trial, enum tenon_status status, enum tenon_repair_stop stop,
                       size_t calls)
{
    stop_server(trial->server);
    assert_string_equal(tenon_repair_stop_name(trial->client.repair_stop), tenon_repair_stop_name(stop));
    assert_int_equal(status == TENON_ACCEPTED, stop == TENON_REPAIR_NOT_NEEDED);
    assert_int_equal(trial->server->request_count, calls);
    assert_int_equal(trial->client.attempt_count, calls);
    tenon_client_free(&trial->client);
}

static void expect(struct trial *trial, enum tenon_repair_stop stop, size_t calls)
{
    struct ticket ticket;
    enum tenon_status status = ticket_ask(&trial->client, trial->route, "m", "Hi", &ticket);

    assert_int_equal(ticket.hours != 0, status == TENON_ACCEPTED);
    expect_end(trial, status, stop, calls);
}

static void a_repair_names_the_faults_and_keeps_both_attempts(void **state)
{
    struct trial *trial = start(*state, NO_HOURS, MENDED, NULL);
    struct ticket ticket;
    enum tenon_status status = ticket_ask(&trial->client, trial->route, "m", "Hi", &ticket);
    const struct tenon_attempt *first = &trial->client.attempts[0];
    const char *request = trial->server->requests[1];

    assert_string_equal(first->generation->envelope.payload.data, spelled(*state, NO_HOURS));
    assert_string_equal(first->receipt.violations[0].path, "/hours");
    assert_int_equal(trial->client.attempts[1].receipt.outcome, TENON_ACCEPTED);
    expect_mention(
        request,
        spelled(*state, "'content':'Hi'},{'role':'assistant','content':'{~'title~':~'Leak~',~'hours~':0,"));
    expect_mention(request, spelled(*state, "~'path~':~'/hours~',~'code~':~'out_of_range~'"));
    expect_mention(request, spelled(*state, "~'budget_left~':{~'calls~':0,"));
    expect_mention(request, first->generation->payload_sha256);
    expect_mention(request, first->receipt.contract->record.sha256);
    expect_end(trial, status, TENON_REPAIR_NOT_NEEDED, 2);
}

static void each_reason_stops_it(void **state)
{
    struct trial *trial = start(*state, NO_HOURS, LONG_TAG, MENDED);

    expect(trial, TENON_REPAIR_OUT_OF_CALLS, 2);
    (trial = start(*state, NO_HOURS, LONG_TAG, MENDED))->client.max_repairs = 2;
    expect(trial, TENON_REPAIR_NOT_NEEDED, 3);
    (trial = start(*state, NO_HOURS, MENDED, NULL))->client.max_repairs = 0;
    expect(trial, TENON_REPAIR_OUT_OF_CALLS, 1);
    (trial = start(*state, NO_HOURS, LONG_TAG, NO_HOURS))->client.max_repairs = 5;
    expect(trial, TENON_REPAIR_REPEATED, 3);
    (trial = start(*state, NO_HOURS, MENDED, NULL))->client.max_repair_bytes = 100;
    expect(trial, TENON_REPAIR_OUT_OF_BYTES, 1);
    (trial = start(*state, NO_HOURS, "@", NULL))->client.timeout_ms = 1000;
    expect(trial, TENON_REPAIR_OUT_OF_TIME, 2);
    expect(
        start(*state, NO_HOURS, "@{'choices':[{'message':{'refusal':'No'},'finish_reason':'stop'}]}", MENDED),
        TENON_REPAIR_REFUSED, 2);
    expect(start(*state, "@{'choices':[{'message':{'content':'{'},'finish_reason':'length'}]}", MENDED, NULL),
           TENON_REPAIR_ENVELOPE, 1);
}

static void a_repair_may_drop_only_what_was_at_fault(void **state)
{
    static const struct {
        const char *first, *second;
        bool lost;
    } cases[] = {
        {NO_HOURS, "{'title':'Leak','hours':1,'tags':['roof','rain']}", true},
        {NO_HOURS, "{'title':'Leak','hours':1,'tags':['roof'],'rate':2}", true},
        {"{'title':'Leak','tags':['roof']}", "{'title':'Leak','hours':1,'tags':[]}", true},
        {LONG_TAG, "{'title':'Leak','hours':1,'tags':[],'rate':2}", true},
        {LONG_TAG, "{'title':'Leak','hours':1,'tags':['short'],'rate':2}", true},
        {LONG_TAG, "{'title':'Drip','hours':1,'tags':['short','rain','new'],'rate':2}", false},
        {LONG_TAG, "{'rate':2,'tags':['rain'],'hours':1,'t~u0069tle':'Leak'}", false},
        {"{'title':'Leak','hours':1,'tags':['a','b','c','d'],'rate':0}", GOOD_TICKET, false},
        {"{'title':'Leak','hours':1,'tags':[],'a/b':{'c':1},'d':2}", GOOD_TICKET, false},
        {"{'title':'Leak','hours':1,'tags':[],'"
         "0123456789012345678901234567890123456789012345678901234567890123456789':1}",
         GOOD_TICKET, false},
        {"[" MENDED "]", GOOD_TICKET, false},
        {"Sure! " MENDED, GOOD_TICKET, false},
        {"\xFF", GOOD_TICKET, false},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect(start(*state, cases[i].first, cases[i].second, NULL),
               cases[i].lost ? TENON_REPAIR_LOST : TENON_REPAIR_NOT_NEEDED, 2);
}

static void a_null_that_stands_for_absence_is_a_loss(void **state)
{
    struct trial *trial =
        start(*state, NO_HOURS, "{'title':'Leak','hours':1,'tags':['roof','rain'],'rate':null}", NULL);

    trial->route = TENON_ROUTE_OPENAI_CHAT;
    expect(trial, TENON_REPAIR_LOST, 2);
}

static void evidence_is_repaired_only_on_request(void **state)
{
    const struct tenon_evidence log = {"log-1", arena_printf(*state, "%064d", 0), (const char *[]){"line:1"},
                                       1};
    struct tenon_error error;
    struct tenon_contract *contract =
        tenon_bind(&finding_protocol, &(struct tenon_terms){.evidence = tenon_manifest_of(&log, 1)}, &error);
    struct finding finding;

    for (int wanted = 0; wanted < 2; wanted++) {
        struct trial *trial =
            start(*state, "{'citations':[{'id':'made-up','locator':'x'},{'id':'log-1','locator':'line:1'}]}",
                  "{'citations':[{'id':'log-1','locator':'line:1'}]}", NULL);

        trial->client.contract = contract;
        trial->client.repair_evidence = wanted;
        expect_end(trial, finding_ask(&trial->client, trial->route, "m", "Hi", &finding),
                   wanted ? TENON_REPAIR_NOT_NEEDED : TENON_REPAIR_EVIDENCE, wanted ? 2 : 1);
        if (wanted) {
            expect_mention(trial->server->requests[1], log.sha256);
            assert_null(strstr(strstr(trial->server->requests[1], "was rejected"), "made-up"));
        }
    }
    tenon_contract_free(contract);
}

static void a_fence_is_stripped_only_if_the_contract_says_so(void **state)
{
    for (int strips = 0; strips < 2; strips++) {
        struct tenon_error error;
        struct tenon_terms terms = {.allow_loose_decoding = true, .strip_markdown_fence = strips};
        struct tenon_contract *contract = tenon_bind(&ticket_protocol, &terms, &error);
        struct trial *trial =
            start(*state, "```json\n" NO_HOURS "\n```", "```\n" GOOD_TICKET "\n```\n", NULL);

        trial->client.contract = contract;
        trial->client.request.method = TENON_METHOD_PROMPT;
        expect(trial, strips ? TENON_REPAIR_LOST : TENON_REPAIR_REPEATED, 2);
        tenon_contract_free(contract);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_repair_names_the_faults_and_keeps_both_attempts),
        ARENA_TEST(each_reason_stops_it),
        ARENA_TEST(a_repair_may_drop_only_what_was_at_fault),
        ARENA_TEST(a_null_that_stands_for_absence_is_a_loss),
        ARENA_TEST(evidence_is_repaired_only_on_request),
        ARENA_TEST(a_fence_is_stripped_only_if_the_contract_says_so),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
