/* Writes down the terms as a record, and reads that back: a contract means the same bound as stored. */
#include <stdlib.h>
#include <string.h>

#include "bound.h"
#include "tenon/gen/rules.h"

#define USUAL_TERMS_SIZE 4096 /* of a contract without its evidence */

struct binder {
    const struct tenon_definition *definition;
    struct tenon_contract_record record;
    struct tenon_string evidence_json;
    char evidence_digest[TENON_SHA256_TEXT_SIZE];
    struct tenon_block *blocks;
    struct tenon_error *error;
};

static bool bind_limit(struct binder *binder, const char *name, size_t wanted, size_t most, int64_t *limit)
{
    *limit = (int64_t)(wanted ? wanted : most);
    return most == 0 || wanted <= most ||
           tenon_fail(binder->error, "%s can only narrow the definition, whose limit is %zu", name, most);
}

static bool bind_routes(struct binder *binder, const struct tenon_protocol *protocol)
{
    struct tenon_contract_record_string_entry *entries =
        tenon_allocate(&binder->blocks, protocol->dialect_count, sizeof *entries, binder->error);

    for (size_t i = 0; entries && i < protocol->dialect_count; i++) {
        entries[i].key = tenon_whole_text(tenon_route_name(protocol->dialects[i].route));
        entries[i].value = tenon_whole_text(protocol->dialects[i].schema_sha256);
    }
    binder->record.route_schema_sha256.items = entries;
    binder->record.route_schema_sha256.count = protocol->dialect_count;
    TENON_SET_TEXT(binder->record, grammar_sha256, protocol->grammar_sha256);
    return entries != NULL;
}

static bool copy_manifest(struct binder *binder, const struct tenon_manifest *manifest)
{
    struct tenon_contract_record_source *sources =
        tenon_allocate(&binder->blocks, manifest->count, sizeof *sources, binder->error);

    for (size_t i = 0; sources && i < manifest->count; i++) {
        const struct tenon_evidence *entry = &manifest->entries[i];
        struct tenon_string *locators =
            tenon_allocate(&binder->blocks, entry->locator_count, sizeof *locators, binder->error);

        if (!locators)
            return false;
        for (size_t j = 0; j < entry->locator_count; j++)
            locators[j] = tenon_whole_text(entry->locators[j]);
        sources[i] = (struct tenon_contract_record_source){.id = tenon_whole_text(entry->id),
                                                           .sha256 = tenon_whole_text(entry->sha256),
                                                           .locators = {locators, entry->locator_count},
                                                           .has_locators = true};
    }
    binder->record.evidence.items = sources;
    binder->record.evidence.count = manifest->count;
    return sources != NULL;
}

static bool parse_manifest(struct binder *binder, struct tenon_string json)
{
    struct tenon_definition list = tenon_part_of(&tenon_contract_record_definition, tenon_evidence_type());

    return tenon_record_parse(&binder->blocks, &list, "not a list of evidence", json,
                              &binder->record.evidence, binder->error);
}

static bool bind_evidence(struct binder *binder, const struct tenon_terms *terms)
{
    binder->record.evidence_manifest_sha256 =
        (struct tenon_string){binder->evidence_digest, TENON_SHA256_TEXT_SIZE - 1};
    return (terms->evidence_json.data ? parse_manifest(binder, terms->evidence_json)
                                      : copy_manifest(binder, &terms->evidence)) &&
           tenon_digest_evidence(&binder->blocks, &binder->record, &binder->evidence_json,
                                 binder->evidence_digest, binder->error);
}

static bool type_accepts(const struct tenon_definition *definition, const struct tenon_type *type,
                         const char *value, struct tenon_error *error)
{
    static const struct tenon_type string_type = {.storage = TENON_STORE_STRING};
    struct tenon_definition part = tenon_part_of(definition, type);
    struct tenon_string text = tenon_whole_text(value), json = text;
    struct tenon_block *blocks = NULL;
    max_align_t scalar[2];
    bool accepts = (!(type->json_types & TENON_JSON_STRING) ||
                    tenon_record_write(&blocks, &string_type, &text, 0, &json, error)) &&
                   tenon_record_parse(&blocks, &part, "not among its values", json, scalar, error);

    tenon_free_blocks(blocks);
    return accepts;
}

/* Whether any type that the setting narrows allows that value, or for NULL its count. */
static bool narrows(const struct binder *binder, const struct tenon_setting *setting, const char *value)
{
    const struct tenon_rule *rule = NULL;
    struct tenon_error reason;

    while ((rule = tenon_rule_narrowed_by(binder->definition->rules, setting->name, rule))) {
        for (size_t i = 0; i < rule->narrowed_count; i++) {
            const struct tenon_type *type = rule->narrowed[i];
            size_t most = type->array ? type->array->max_count : type->object ? type->object->max_count : 0;

            if (value ? type_accepts(binder->definition, type, value, &reason) : setting->count <= most)
                return true;
            if (!value)
                tenon_fail(&reason, "above its maximum of %zu", most);
        }
    }
    return tenon_fail(binder->error, "%s can only narrow the schema: %s%s%s is %s", setting->name,
                      value ? "'" : "", value ? value : "the count", value ? "'" : "", reason.message);
}

static bool bind_scalar(struct binder *binder, const char *value, bool is_string,
                        struct tenon_contract_record_scalar *scalar)
{
    char *end = NULL;

    if (is_string) {
        scalar->tag = TENON_CONTRACT_RECORD_SCALAR_STRING;
        scalar->as.string = tenon_whole_text(value);
    } else if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
        scalar->tag = TENON_CONTRACT_RECORD_SCALAR_BOOLEAN;
        scalar->as.boolean = *value == 't';
    } else {
        scalar->tag = TENON_CONTRACT_RECORD_SCALAR_INTEGER;
        scalar->as.integer = strtoll(value, &end, 10);
    }
    return !end || !*end || tenon_fail(binder->error, "write '%s' as a plain integer", value);
}

static bool bind_setting(struct binder *binder, const struct tenon_setting *setting,
                         struct tenon_contract_record_setting *stored)
{
    const struct tenon_rule *rule = tenon_rule_narrowed_by(binder->definition->rules, setting->name, NULL);
    struct tenon_contract_record_scalar *scalars;

    if (rule->kind == TENON_RULE_MAX_ITEMS) {
        stored->tag = TENON_CONTRACT_RECORD_SETTING_INTEGER;
        stored->as.integer = (int64_t)setting->count;
        return narrows(binder, setting, NULL);
    }
    scalars = tenon_allocate(&binder->blocks, setting->count, sizeof *scalars, binder->error);
    for (size_t i = 0; scalars && i < setting->count; i++)
        if (!narrows(binder, setting, setting->values[i]) ||
            !bind_scalar(binder, setting->values[i], tenon_rule_takes_strings(rule), &scalars[i]))
            return false;
    stored->tag = TENON_CONTRACT_RECORD_SETTING_ARRAY;
    stored->as.array.items = scalars;
    stored->as.array.count = setting->count;
    return scalars != NULL;
}

static bool bind_settings(struct binder *binder, const struct tenon_settings *settings)
{
    struct tenon_contract_record_setting_entry *entries =
        tenon_allocate(&binder->blocks, settings->count, sizeof *entries, binder->error);

    for (size_t i = 0; entries && i < settings->count; i++) {
        const struct tenon_setting *setting = &settings->items[i];
        const char *misuse = tenon_setting_misuse(binder->definition->rules, settings, setting);

        if (misuse)
            return tenon_fail(binder->error, "%s: %s", setting->name, misuse);
        entries[i].key = tenon_whole_text(setting->name);
        if (!bind_setting(binder, setting, &entries[i].value))
            return false;
    }
    binder->record.settings.items = entries;
    binder->record.settings.count = settings->count;
    binder->record.has_settings = true;
    return entries != NULL;
}

static bool bind_plain_terms(struct binder *binder, const struct tenon_terms *terms)
{
    const struct tenon_definition *definition = binder->definition;
    struct tenon_contract_record *record = &binder->record;

    record->schema_version = TENON_RECORD_VERSION;
    record->contract_id = tenon_whole_text(definition->contract_id);
    record->validator_release = tenon_whole_text(definition->validator_release);
    record->json_schema_sha256 = tenon_whole_text(definition->schema_sha256);
    record->rules_sha256 = tenon_whole_text(definition->rules_sha256);
    TENON_SET_TEXT(*record, behavior_sha256, terms->behavior_sha256);
    record->require_strict_decoding = !terms->allow_loose_decoding;
    record->strip_markdown_fence = terms->strip_markdown_fence;
    record->has_require_strict_decoding = record->has_strip_markdown_fence = record->has_max_text_bytes =
        true;
    record->max_text_bytes_is_null = !terms->max_text_bytes && !definition->max_text_bytes;
    return bind_limit(binder, "max_output_bytes", terms->max_output_bytes, definition->max_output_bytes,
                      &record->max_output_bytes) &&
           bind_limit(binder, "max_text_bytes", terms->max_text_bytes, definition->max_text_bytes,
                      &record->max_text_bytes);
}

struct tenon_contract *tenon_bind(const struct tenon_protocol *protocol, const struct tenon_terms *terms,
                                  struct tenon_error *error)
{
    static const struct tenon_terms defaults;
    struct binder binder = {.definition = protocol->definition, .error = error};
    struct tenon_contract *contract = NULL;
    struct tenon_string json;

    if (!terms)
        terms = &defaults;
    if (bind_plain_terms(&binder, terms) && bind_routes(&binder, protocol) &&
        bind_settings(&binder, &terms->settings) && bind_evidence(&binder, terms) &&
        tenon_record_write(&binder.blocks, tenon_contract_record_definition.root, &binder.record,
                           binder.evidence_json.size + USUAL_TERMS_SIZE, &json, error))
        contract = tenon_open_contract(json, "cannot bind these terms", error);
    tenon_free_blocks(binder.blocks);
    return contract;
}
