/* What a receipt costs, against a bare parse and one SHA-256 of the payload. */
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "incident.h"
#include "tenon/contract.h"
#include "tenon/gen/descriptor.h"

#define LARGE_MANIFEST 100000

static const struct tenon_protocol protocol = {.definition = &incident_definition};
static unsigned char memory[8 << 20];

static struct tenon_contract *bind_with(size_t count)
{
    struct tenon_evidence *entries = allocate_zeroed((count + 1) * sizeof *entries);
    char(*ids)[24] = allocate_zeroed((count + 1) * sizeof *ids);
    struct tenon_contract *contract;
    struct tenon_error error;

    for (size_t i = 0; i < count; i++) {
        snprintf(ids[i], sizeof ids[i], "e%zu", i);
        entries[i] = (struct tenon_evidence){.id = ids[i], .sha256 = INCIDENT_SCHEMA_SHA256};
    }
    contract = tenon_bind(&protocol, &(struct tenon_terms){.evidence = {.entries = entries, .count = count}},
                          &error);
    if (!contract)
        give_up("%s", error.message);
    free(entries);
    free(ids);
    return contract;
}

static const struct tenon_contract *contract_with(bool large_manifest)
{
    static struct tenon_contract *contracts[2];

    if (!contracts[large_manifest])
        contracts[large_manifest] = bind_with(large_manifest ? LARGE_MANIFEST : 0);
    return contracts[large_manifest];
}

static struct tenon_generation *record(const struct tenon_contract *contract, const struct document *document)
{
    struct tenon_envelope envelope = {.contract_sha256 = contract->record.sha256,
                                      .model_release = "example-model-2026-01-01",
                                      .provider_request_id = "request-0123456789abcdef",
                                      .decoding_mode = TENON_DECODING_STRICT_SCHEMA,
                                      .decoder_schema_sha256 = INCIDENT_SCHEMA_SHA256,
                                      .finish_reason = TENON_FINISH_STOP,
                                      .payload = {document->text, document->size}};

    return tenon_generation_new(&envelope, NULL);
}

static bool parse_and_hash(const void *context, const struct document *document, uint64_t *checksum)
{
    char digest[TENON_SHA256_TEXT_SIZE];
    struct tenon_parser parser;
    struct incident incident;

    (void)context;
    tenon_parser_init(&parser, memory, sizeof memory);
    if (incident_parse(&parser, document->text, document->size, &incident) != TENON_ACCEPTED ||
        !tenon_sha256(document->text, document->size, digest))
        return false;
    if (checksum)
        add_to_checksum(checksum, digest, sizeof digest);
    return true;
}

static bool accept_with_receipt(const struct tenon_contract *contract,
                                const struct tenon_generation *generation, uint64_t *checksum)
{
    struct tenon_parser parser;
    struct tenon_receipt receipt;
    struct incident incident;
    char *json;

    tenon_parser_init(&parser, memory, sizeof memory);
    if (tenon_accept(&protocol, &parser, contract, generation, &incident, &receipt) != TENON_ACCEPTED)
        return false;
    json = tenon_receipt_json(&receipt, NULL, NULL);
    if (!json)
        return false;
    free(json);
    if (checksum)
        add_to_checksum(checksum, generation->payload_sha256, sizeof generation->payload_sha256);
    return true;
}

static bool record_and_accept(const struct tenon_contract *contract, const struct document *document,
                              uint64_t *checksum)
{
    struct tenon_generation *generation = record(contract, document);
    bool accepted = accept_with_receipt(contract, generation, checksum);

    tenon_generation_free(generation);
    return accepted;
}

static void *prepare_generation(const void *context, const struct document *document)
{
    (void)context;
    return record(contract_with(false), document);
}

static void release_generation(void *generation)
{
    tenon_generation_free(generation);
}

static bool accept_recorded(const void *context, const struct document *document, uint64_t *checksum)
{
    (void)context;
    return accept_with_receipt(contract_with(false), document->prepared, checksum);
}

static bool do_it_all(const void *context, const struct document *document, uint64_t *checksum)
{
    (void)context;
    return record_and_accept(contract_with(false), document, checksum);
}

static bool do_it_all_with_a_large_manifest(const void *context, const struct document *document,
                                            uint64_t *checksum)
{
    (void)context;
    return record_and_accept(contract_with(true), document, checksum);
}

static const struct row rows[] = {
    {"incident-medium", NULL}, {"incident-indented", NULL}, {"incident-large", NULL}};

static const struct side sides[] = {
    {.name = "parse + SHA-256", .run = parse_and_hash},
    {.name = "accept + receipt",
     .run = accept_recorded,
     .prepare = prepare_generation,
     .release = release_generation},
    {.name = "record + accept + receipt", .run = do_it_all},
    {.name = "same, 100,000 entries", .run = do_it_all_with_a_large_manifest},
};

static const struct ratio ratios[] = {{"cost of accepting", 0, 1}, {"cost with recording", 0, 2}, {0}};

const struct suite receipts_suite = {"Receipts", rows, COUNT(rows), sides, COUNT(sides), ratios, false};
