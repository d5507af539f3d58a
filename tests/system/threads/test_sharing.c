/* Many threads judge under one descriptor, contract and set of generations. check-threads adds TSan. */
#include "support/test.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "incident/incident.h"
#include "tenon/contract.h"

#define ANSWER(summary, claim_id, evidence_id)                                                         \
    "{\"schema_version\":1,\"summary\":" summary ",\"severity\":\"low\",\"claims\":[{\"id\":\"c1\","   \
    "\"kind\":\"inference\",\"statement\":\"s\",\"confidence_bps\":1,\"citations\":[{\"evidence_id\":" \
    "\"" evidence_id                                                                                   \
    "\",\"locator\":\"p1\"}]}],\"root_cause\":{\"statement\":\"s\",\"claim_ids\":[\"" claim_id         \
    "\"]},\"unknowns\":[]}"

enum {
    THREADS = 8,
    ROUNDS = 40,
    ANSWERS = 5
};

/* One for each stage. */
static const struct {
    const char *payload, *code;
} answers[ANSWERS] = {
    {ANSWER("\"Caf\xc3\xa9\\n\"", "c1", "log"), NULL},
    {ANSWER("'single'", "c1", "log"), "invalid_json"},
    {ANSWER("1", "c1", "log"), "schema_mismatch"},
    {ANSWER("\"s\"", "c2", "log"), "unknown_claim_id"},
    {ANSWER("\"s\"", "c1", "rumour"), "unknown_evidence_id"},
};

struct shared {
    struct tenon_contract *contract;
    struct tenon_generation *generations[ANSWERS];
    pthread_barrier_t start;
};

struct worker {
    pthread_t thread;
    struct shared *shared;
    char *receipts[ANSWERS]; /* of the first round */
    unsigned surprises;
};

static bool is_written_back(const struct incident *incident, const char *payload)
{
    char text[512];
    size_t size;

    return incident_write(incident, text, sizeof text, &size) == TENON_WRITTEN && strcmp(text, payload) == 0;
}

static bool judge(struct worker *worker, size_t index)
{
    unsigned char memory[32 * 1024];
    struct tenon_parser parser;
    struct tenon_receipt receipt;
    struct tenon_error error;
    struct incident incident;

    tenon_parser_init(&parser, memory, sizeof memory);

    enum tenon_status status = incident_accept(&parser, worker->shared->contract,
                                               worker->shared->generations[index], &incident, &receipt);
    bool is_right = answers[index].code
                        ? status == TENON_REJECTED && !strcmp(receipt.violations[0].code, answers[index].code)
                        : status == TENON_ACCEPTED && is_written_back(&incident, answers[index].payload);
    char *json = tenon_receipt_json(&receipt, NULL, &error);

    if (!json || !worker->receipts[index]) {
        worker->receipts[index] = json;
        return is_right && json;
    }
    is_right &= strcmp(json, worker->receipts[index]) == 0;
    free(json);
    return is_right;
}

static void *work(void *argument)
{
    struct worker *worker = argument;

    pthread_barrier_wait(&worker->shared->start);
    for (size_t i = 0; i < (size_t)ROUNDS * ANSWERS; i++)
        worker->surprises += !judge(worker, i % ANSWERS);
    return NULL;
}

static void record_answers(struct shared *shared)
{
    static const char *const locators[] = {"p1"};
    static const struct tenon_evidence evidence = {
        "log", "5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef", locators, 1};
    struct tenon_error error;

    shared->contract = tenon_bind(&incident_protocol,
                                  &(struct tenon_terms){.evidence = tenon_manifest_of(&evidence, 1)}, &error);
    assert_non_null(shared->contract);
    for (size_t i = 0; i < ANSWERS; i++) {
        struct tenon_envelope envelope = {
            .contract_sha256 = shared->contract->record.sha256,
            .route = incident_protocol.dialects[0].route,
            .model_release = "model",
            .provider_request_id = "request",
            .decoding_mode = TENON_DECODING_STRICT_SCHEMA,
            .decoder_schema_sha256 = incident_protocol.dialects[0].schema_sha256,
            .finish_reason = TENON_FINISH_STOP,
            .payload = {answers[i].payload, strlen(answers[i].payload)},
        };

        shared->generations[i] = tenon_generation_new(&envelope, &error);
        assert_non_null(shared->generations[i]);
    }
}

static void every_thread_gets_the_same_receipts(void **state)
{
    struct shared shared;
    struct worker workers[THREADS] = {0};

    (void)state;
    record_answers(&shared);
    pthread_barrier_init(&shared.start, NULL, THREADS);
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].shared = &shared;
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    for (size_t i = THREADS; i-- > 0;) {
        assert_int_equal(workers[i].surprises, 0);
        for (size_t j = 0; j < ANSWERS; j++) {
            assert_string_equal(workers[i].receipts[j], workers[0].receipts[j]);
            free(workers[i].receipts[j]);
        }
    }
    for (size_t i = 0; i < ANSWERS; i++)
        tenon_generation_free(shared.generations[i]);
    tenon_contract_free(shared.contract);
    pthread_barrier_destroy(&shared.start);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_thread_gets_the_same_receipts)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
