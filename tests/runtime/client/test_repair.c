#include <stdlib.h>
#include <string.h>

#include "finding.h"
#include "runtime/client/server.h"
#include "ticket.h"

#define NO_HOURS "{'title':'Leak','hours':0,'tags':['roof','rain'],'rate':2}"
#define MENDED "{'title':'Leak','hours':1,'tags':['roof','rain'],'rate':2}"
#define LONG_TAG "{'title':'Leak','hours':1,'tags':['much too long','rain'],'rate':2}"
#define BOTH_FAULTS "{'title':'Leak','hours':0,'tags':['much too long','rain'],'rate':2}"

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
    assert_null(trial->client.attempts[1].generation->envelope.merge.reply);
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
    struct trial *trial = start(*state, BOTH_FAULTS, LONG_TAG, MENDED);

    expect(trial, TENON_REPAIR_OUT_OF_CALLS, 2);
    (trial = start(*state, BOTH_FAULTS, LONG_TAG, MENDED))->client.max_repairs = 2;
    expect(trial, TENON_REPAIR_NOT_NEEDED, 3);
    (trial = start(*state, "{'title':'Leak','tags':[]}", NO_HOURS, MENDED))->client.max_repairs = 2;
    expect(trial, TENON_REPAIR_NOT_NEEDED, 3);
    (trial = start(*state, NO_HOURS, "{'hours':'one'}", MENDED))->client.max_repairs = 2;
    expect(trial, TENON_REPAIR_NEW_FAULT, 2);
    (trial = start(*state, NO_HOURS, "Sorry", MENDED))->client.max_repairs = 2;
    expect(trial, TENON_REPAIR_NEW_FAULT, 2);
    expect(start(*state, LONG_TAG, "{'title':'Leak','hours':1,'tags':['short']}", NULL), TENON_REPAIR_LOST,
           2);
    (trial = start(*state, NO_HOURS, MENDED, NULL))->client.max_repairs = 0;
    expect(trial, TENON_REPAIR_OUT_OF_CALLS, 1);
    (trial = start(*state, BOTH_FAULTS, LONG_TAG, BOTH_FAULTS))->client.max_repairs = 5;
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

static void a_merged_answer_says_so(void **state)
{
    const char *reply = "{'title':'Drip','hours':1,'tags':[]}";
    struct trial *trial = start(*state, NO_HOURS, reply, NULL);
    struct ticket ticket;
    enum tenon_status status = ticket_ask(&trial->client, trial->route, "m", "Hi", &ticket);
    const struct tenon_attempt *attempts = trial->client.attempts;
    struct tenon_record record = attempts[1].generation->record;
    struct tenon_generation *stored = tenon_generation_read(record.json.data, record.json.size, NULL);
    char *receipt = tenon_receipt_json(&attempts[1].receipt, NULL, NULL);

    assert_string_equal(ticket.title.data, "Leak");
    assert_string_equal(stored->record.sha256, record.sha256);
    assert_string_equal(stored->envelope.payload.data, spelled(*state, MENDED));
    assert_string_equal(stored->envelope.merge.reply, spelled(*state, reply));
    assert_string_equal(stored->envelope.merge.base_sha256, attempts[0].generation->record.sha256);
    expect_mention(receipt, "\"merged\":true");
    free(receipt);
    tenon_generation_free(stored);
    expect_end(trial, status, TENON_REPAIR_NOT_NEEDED, 2);
}

static void an_answer_that_is_not_json_is_replaced(void **state)
{
    expect(start(*state, "Sure! " MENDED, GOOD_TICKET, NULL), TENON_REPAIR_NOT_NEEDED, 2);
    expect(start(*state, "\xFF", GOOD_TICKET, NULL), TENON_REPAIR_NOT_NEEDED, 2);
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
        expect(trial, strips ? TENON_REPAIR_NOT_NEEDED : TENON_REPAIR_REPEATED, 2);
        tenon_contract_free(contract);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_repair_names_the_faults_and_keeps_both_attempts),
        ARENA_TEST(each_reason_stops_it),
        ARENA_TEST(a_merged_answer_says_so),
        ARENA_TEST(an_answer_that_is_not_json_is_replaced),
        ARENA_TEST(evidence_is_repaired_only_on_request),
        ARENA_TEST(a_fence_is_stripped_only_if_the_contract_says_so),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
