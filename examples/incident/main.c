/*
 * Binds one contract, and judges eight recorded answers under it, offline. Each but the first has one fault.
 * With --records it prints the baseline's records and the report, a line each, in place of the table.
 */
#include <stdlib.h>
#include <string.h>

#include <tenon/contract.h>

#include "incident.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define ANSWER(severity, evidence_id, more)                                                                  \
    "{\"schema_version\":1,\"summary\":\"Checkout slowed after the deploy.\",\"severity\":\"" severity "\"," \
    "\"claims\":[{\"id\":\"c1\",\"kind\":\"observation\",\"statement\":\"The deploy halved the pool.\","     \
    "\"confidence_bps\":9800,\"citations\":[{\"evidence_id\":\"" evidence_id "\","                           \
    "\"locator\":\"lines:10-14\"}]}],\"root_cause\":null,\"unknowns\":[]" more "}"
#define BASELINE ANSWER("high", "deploy-log", "")

static const struct scenario {
    const char *name;
    enum tenon_decoding_mode mode;
    enum tenon_finish_reason finish;
    const char *payload, *refusal;
} scenarios[] = {
    {"baseline", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_STOP, BASELINE, NULL},
    {"JSON mode", TENON_DECODING_JSON_MODE, TENON_FINISH_STOP, BASELINE, NULL},
    {"Markdown fence", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_STOP, "```json\n" BASELINE "\n```", NULL},
    {"unknown field", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_STOP,
     ANSWER("high", "deploy-log", ",\"page\":true"), NULL},
    {"severity too high", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_STOP,
     ANSWER("critical", "deploy-log", ""), NULL},
    {"invented evidence", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_STOP, ANSWER("high", "audit-log", ""),
     NULL},
    {"cut off, yet JSON", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_LENGTH, BASELINE, NULL},
    {"refusal", TENON_DECODING_STRICT_SCHEMA, TENON_FINISH_REFUSAL, NULL, "I cannot assess this incident."},
};

struct result {
    struct tenon_generation *generation;
    char *receipt;
    const char *verdict, *stage; /* constants, here: only a hook's code lives in the parser's memory */
    char receipt_sha256[TENON_SHA256_TEXT_SIZE], path[TENON_MAX_PATH_BYTES + 1];
};

static void require(bool holds, const struct tenon_error *error)
{
    if (!holds) {
        fprintf(stderr, "%s\n", error->message);
        exit(2);
    }
}

static void digest(const char *text, char sha256[TENON_SHA256_TEXT_SIZE])
{
    require(tenon_sha256(text, strlen(text), sha256), &(struct tenon_error){.message = "no SHA-256"});
}

static struct tenon_contract *bind_contract(void)
{
    static const char *const lines[] = {"lines:10-14", "lines:40-41"};
    static const char *const severities[] = {"low", "medium", "high"};
    static const struct tenon_evidence evidence[] = {
        {"deploy-log", "5f70bf18a086007016e948b04aed3b82103a36bea41755b6cddfaf10ace3c6ef", lines,
         COUNT_OF(lines)},
    };
    static const struct tenon_setting settings[] = {
        {"allowed_severities", severities, COUNT_OF(severities)},
        {"max_claims", NULL, 8},
    };
    struct tenon_terms terms = {.evidence = tenon_manifest_of(evidence, COUNT_OF(evidence)),
                                .settings = {settings, COUNT_OF(settings)}};
    struct tenon_error error;
    struct tenon_contract *contract = tenon_bind(&incident_protocol, &terms, &error);

    require(contract, &error);
    return contract;
}

/* In a real program the client library does this, from the provider's response. */
static struct tenon_generation *record(const struct tenon_contract *contract, const struct scenario *scenario)
{
    struct tenon_envelope envelope = {
        .contract_sha256 = contract->record.sha256,
        .route = incident_protocol.dialects[0].route,
        .model_release = "example-model-1",
        .provider_request_id = "request-1",
        .decoding_mode = scenario->mode,
        .decoder_schema_sha256 = incident_protocol.dialects[0].schema_sha256,
        .finish_reason = scenario->finish,
        .payload = {scenario->payload, scenario->payload ? strlen(scenario->payload) : 0},
        .refusal = scenario->refusal,
    };
    struct tenon_error error;
    struct tenon_generation *generation = tenon_generation_new(&envelope, &error);

    require(generation, &error);
    return generation;
}

static void judge(const struct tenon_contract *contract, const struct scenario *scenario,
                  struct result *result)
{
    static unsigned char memory[INCIDENT_MEMORY_MAX];
    struct tenon_parser parser;
    struct tenon_receipt receipt;
    struct tenon_error error;
    struct incident incident;

    tenon_parser_init(&parser, memory, sizeof memory);
    *result = (struct result){.generation = record(contract, scenario), .stage = ""};
    result->verdict =
        tenon_status_name(incident_accept(&parser, contract, result->generation, &incident, &receipt));
    if (receipt.violation_count > 0) {
        result->verdict = receipt.violations[0].code;
        result->stage = tenon_stage_name(receipt.violations[0].stage);
        snprintf(result->path, sizeof result->path, "%s", receipt.violations[0].path);
    }
    result->receipt = tenon_receipt_json(&receipt, NULL, &error);
    require(result->receipt, &error);
    digest(result->receipt, result->receipt_sha256);
}

/* Its keys are sorted and its texts need no escapes, so this is RFC 8785's form. */
static void write_report(const struct result *results, char *report, size_t capacity)
{
    size_t size = 0;

    for (size_t i = 0; i < COUNT_OF(scenarios) && size < capacity; i++)
        size += (size_t)snprintf(report + size, capacity - size,
                                 "%s{\"case\":\"%s\",\"receipt_sha256\":\"%s\",\"verdict\":\"%s\"}%s",
                                 i ? "" : "[", scenarios[i].name, results[i].receipt_sha256,
                                 results[i].verdict, i + 1 < COUNT_OF(scenarios) ? "," : "]");
}

static void print_table(const struct tenon_contract *contract, const struct result *results,
                        const char *report)
{
    char report_sha256[TENON_SHA256_TEXT_SIZE];

    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        printf("%-18s %-10s %s%s%s\n", scenarios[i].name, results[i].stage, results[i].verdict,
               *results[i].path ? " at " : "", results[i].path);
    digest(report, report_sha256);
    printf("\ncontract   %s\ngeneration %s\nreceipt    %s\nreport     %s\n", contract->record.sha256,
           results[0].generation->record.sha256, results[0].receipt_sha256, report_sha256);
}

int main(int count, char **arguments)
{
    struct tenon_contract *contract = bind_contract();
    struct result results[COUNT_OF(scenarios)];
    char report[COUNT_OF(scenarios) * 256];

    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        judge(contract, &scenarios[i], &results[i]);
    write_report(results, report, sizeof report);
    if (count > 1 && strcmp(arguments[1], "--records") == 0)
        printf("%s\n%s\n%s\n%s\n", contract->record.json.data, results[0].generation->record.json.data,
               results[0].receipt, report);
    else
        print_table(contract, results, report);

    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        tenon_generation_free(results[i].generation);
        free(results[i].receipt);
    }
    tenon_contract_free(contract);
    return 0;
}
