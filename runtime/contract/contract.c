/* Reads a contract into the plain terms that the core takes, once, so that no answer pays for it. */
#include <stdlib.h>
#include <string.h>

#include "bound.h"
#include "tenon/gen/number.h"
#include "tenon/gen/rules.h"

const struct tenon_type *tenon_evidence_type(void)
{
    const struct tenon_member *member = tenon_contract_record_definition.root->object->members;

    while (member->offset != offsetof(struct tenon_contract_record, evidence))
        member++;
    return member->type;
}

/* Enough unless a text needs escapes. */
static size_t evidence_size(const struct tenon_contract_record *record)
{
    size_t size = sizeof "[]";

    for (size_t i = 0; i < record->evidence.count; i++) {
        const struct tenon_contract_record_source *source = &record->evidence.items[i];

        size += sizeof "{'id':'','locators':[],'sha256':''}" + source->id.size + source->sha256.size;
        for (size_t j = 0; j < source->locators.count; j++)
            size += sizeof "''" + source->locators.items[j].size;
    }
    return size;
}

bool tenon_digest_evidence(struct tenon_block **blocks, const struct tenon_contract_record *record,
                           struct tenon_string *json, char digest[TENON_SHA256_TEXT_SIZE],
                           struct tenon_error *error)
{
    return tenon_record_write(blocks, tenon_evidence_type(), &record->evidence, evidence_size(record), json,
                              error) &&
           (tenon_sha256(json->data, json->size, digest) || tenon_fail_to_digest(error));
}

/* Orders anything that starts with a const char *. */
static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool index_evidence(struct tenon_bound_contract *bound, struct tenon_error *error)
{
    const struct tenon_contract_record_source *sources = bound->record.evidence.items;
    size_t count = bound->record.evidence.count, locator_count = 0;
    struct tenon_evidence *entries = tenon_allocate(&bound->blocks, count, sizeof *entries, error);
    const char **locators;

    for (size_t i = 0; i < count; i++)
        locator_count += sources[i].locators.count;
    locators = tenon_allocate(&bound->blocks, locator_count, sizeof *locators, error);
    if (!entries || !locators)
        return false;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (struct tenon_evidence){sources[i].id.data, sources[i].sha256.data, locators,
                                             sources[i].locators.count};
        for (size_t j = 0; j < entries[i].locator_count; j++)
            locators[j] = sources[i].locators.items[j].data;
        qsort(locators, entries[i].locator_count, sizeof *locators, compare_names);
        locators += entries[i].locator_count;
    }
    qsort(entries, count, sizeof *entries, compare_names);
    bound->contract.terms.evidence = (struct tenon_manifest){entries, count, true};
    return true;
}

static const char *spell_scalar(const struct tenon_contract_record_scalar *scalar,
                                char digits[TENON_NUMBER_TEXT_MAX])
{
    if (scalar->tag == TENON_CONTRACT_RECORD_SCALAR_STRING)
        return scalar->as.string.data;
    if (scalar->tag == TENON_CONTRACT_RECORD_SCALAR_BOOLEAN)
        return scalar->as.boolean ? "true" : "false";
    snprintf(digits, TENON_NUMBER_TEXT_MAX, "%" PRId64, scalar->as.integer);
    return digits;
}

static bool read_setting(struct tenon_block **blocks, const struct tenon_contract_record_setting *stored,
                         struct tenon_setting *setting, struct tenon_error *error)
{
    char(*digits)[TENON_NUMBER_TEXT_MAX];
    const char **values;

    if (stored->tag == TENON_CONTRACT_RECORD_SETTING_INTEGER) {
        setting->count = (size_t)stored->as.integer;
        return true;
    }
    setting->count = stored->as.array.count;
    setting->values = values = tenon_allocate(blocks, setting->count, sizeof *values, error);
    digits = tenon_allocate(blocks, setting->count, sizeof *digits, error);
    if (!values || !digits)
        return false;
    for (size_t i = 0; i < setting->count; i++)
        values[i] = spell_scalar(&stored->as.array.items[i], digits[i]);
    return true;
}

static bool read_settings(struct tenon_bound_contract *bound, struct tenon_error *error)
{
    size_t count = bound->record.settings.count;
    struct tenon_setting *settings = tenon_allocate(&bound->blocks, count, sizeof *settings, error);

    for (size_t i = 0; settings && i < count; i++) {
        settings[i] = (struct tenon_setting){.name = bound->record.settings.items[i].key.data};
        if (!read_setting(&bound->blocks, &bound->record.settings.items[i].value, &settings[i], error))
            return false;
    }
    bound->contract.terms.settings = (struct tenon_settings){settings, count};
    return settings != NULL;
}

static void read_plain_terms(struct tenon_bound_contract *bound)
{
    const struct tenon_contract_record *record = &bound->record;
    struct tenon_terms *terms = &bound->contract.terms;

    bound->contract.contract_id = record->contract_id.data;
    terms->behavior_sha256 = TENON_TEXT_OF(*record, behavior_sha256);
    terms->max_output_bytes = (size_t)record->max_output_bytes;
    terms->max_text_bytes = TENON_HOLDS(*record, max_text_bytes) ? (size_t)record->max_text_bytes : 0;
    terms->allow_loose_decoding = !record->require_strict_decoding;
    terms->strip_markdown_fence = record->strip_markdown_fence;

    for (size_t i = 0; i < record->route_schema_sha256.count; i++)
        bound->route_digests[tenon_route_named(record->route_schema_sha256.items[i].key.data)] =
            record->route_schema_sha256.items[i].value.data;
    /* This also forgets any route that only a later release knows. */
    bound->route_digests[TENON_ROUTE_NONE] = record->json_schema_sha256.data;
}

static bool digest_contract(struct tenon_bound_contract *bound, size_t expected_size,
                            struct tenon_error *error)
{
    const struct tenon_contract_record *record = &bound->record;
    struct tenon_record *whole = &bound->contract.record;
    char evidence_digest[TENON_SHA256_TEXT_SIZE];

    tenon_sort_entries(record->route_schema_sha256.items, record->route_schema_sha256.count,
                       sizeof *record->route_schema_sha256.items);
    tenon_sort_entries(record->settings.items, record->settings.count, sizeof *record->settings.items);
    if (!tenon_digest_evidence(&bound->blocks, record, &bound->contract.terms.evidence_json, evidence_digest,
                               error) ||
        !tenon_record_write(&bound->blocks, tenon_contract_record_definition.root, record, expected_size,
                            &whole->json, error))
        return false;
    bound->evidence_is_intact = strcmp(evidence_digest, record->evidence_manifest_sha256.data) == 0;
    return tenon_sha256(whole->json.data, whole->json.size, whole->sha256) || tenon_fail_to_digest(error);
}

struct tenon_contract *tenon_open_contract(struct tenon_string json, const char *lead,
                                           struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct tenon_bound_contract *bound = tenon_allocate(&blocks, 1, sizeof *bound, error);

    if (!bound)
        return NULL;
    *bound = (struct tenon_bound_contract){.blocks = blocks};
    if (!tenon_record_parse(&bound->blocks, &tenon_contract_record_definition, lead, json, &bound->record,
                            error) ||
        !digest_contract(bound, json.size, error) || !index_evidence(bound, error) ||
        !read_settings(bound, error)) {
        tenon_free_blocks(bound->blocks);
        return NULL;
    }
    read_plain_terms(bound);
    return &bound->contract;
}

struct tenon_contract *tenon_contract_read(const char *json, size_t size, struct tenon_error *error)
{
    return tenon_open_contract((struct tenon_string){json, size}, "not a contract", error);
}

void tenon_contract_free(struct tenon_contract *contract)
{
    if (contract)
        tenon_free_blocks(tenon_bound(contract)->blocks);
}

enum tenon_drift tenon_contract_drift(const struct tenon_contract *contract,
                                      const struct tenon_definition *definition)
{
    const struct tenon_contract_record *record = &tenon_bound(contract)->record;
    const struct tenon_settings *settings = &contract->terms.settings;

    if (strcmp(record->contract_id.data, definition->contract_id) != 0)
        return TENON_DRIFT_CONTRACT;
    if (strcmp(record->json_schema_sha256.data, definition->schema_sha256) != 0)
        return TENON_DRIFT_SCHEMA;
    if (strcmp(record->rules_sha256.data, definition->rules_sha256) != 0)
        return TENON_DRIFT_RULES;
    if (strcmp(record->validator_release.data, definition->validator_release) != 0)
        return TENON_DRIFT_CONTRACT;
    for (size_t i = 0; definition->rules && i < settings->count; i++)
        if (tenon_setting_misuse(definition->rules, settings, &settings->items[i]))
            return TENON_DRIFT_CONTRACT;
    return tenon_bound(contract)->evidence_is_intact ? TENON_DRIFT_NONE : TENON_DRIFT_EVIDENCE;
}

void tenon_contract_apply(const struct tenon_contract *contract, struct tenon_parser *parser)
{
    parser->evidence = &contract->terms.evidence;
    parser->settings = contract->terms.settings.count ? &contract->terms.settings : NULL;
    parser->max_output_bytes = contract->terms.max_output_bytes;
    parser->max_text_bytes = contract->terms.max_text_bytes;
}
