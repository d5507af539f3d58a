/* Writes a receipt down, and compares a stored one with its replay. */
#include <string.h>

#include "bound.h"
#include "tenon/gen/readers.h"
#include "tenon/tenon_receipt_record.h"

struct receipt_draft {
    struct tenon_receipt_record record;
    struct tenon_receipt_record_violation violations[TENON_MAX_VIOLATIONS];
};

static int64_t edition_of(const struct tenon_definition *definition)
{
    return definition->edition == TENON_EDITION_LATEST ? TENON_RECEIPT_EDITION : definition->edition;
}

const char *tenon_receipt_outcome(const struct tenon_receipt *receipt)
{
    bool is_partial = receipt->outcome == TENON_ACCEPTED && receipt->schema_only &&
                      receipt->definition->edition != TENON_EDITION_1;

    return is_partial ? "well_formed" : tenon_status_name(receipt->outcome);
}

static void draft_violations(const struct tenon_receipt *receipt, struct receipt_draft *draft)
{
    for (size_t i = 0; i < receipt->violation_count; i++) {
        const struct tenon_violation *violation = &receipt->violations[i];

        draft->violations[i] = (struct tenon_receipt_record_violation){
            .stage = tenon_valid_text(tenon_stage_name(violation->stage)),
            .path = tenon_valid_text(violation->path),
            .code = tenon_valid_text(violation->code),
            .keyword = tenon_valid_text(violation->keyword),
            .message = tenon_valid_text(violation->message),
        };
    }
}

static bool check_verdict(const struct tenon_receipt *receipt, struct tenon_error *error)
{
    return (receipt->generation && receipt->outcome != TENON_OUT_OF_MEMORY &&
            receipt->outcome != TENON_MISUSE) ||
           tenon_fail(error, "there is no verdict to write down");
}

static void draft_receipt(const struct tenon_receipt *receipt, struct receipt_draft *draft)
{
    const struct tenon_generation *generation = receipt->generation;
    bool refused = receipt->outcome == TENON_REFUSED;
    bool merged = generation->envelope.merge.base_sha256 && generation->envelope.merge.reply;

    draft_violations(receipt, draft);
    draft->record = (struct tenon_receipt_record){
        .schema_version = TENON_RECORD_VERSION,
        .edition = edition_of(receipt->definition),
        .has_edition = true,
        .contract_sha256 = tenon_whole_text(receipt->contract->record.sha256),
        .evidence_manifest_sha256 = tenon_bound(receipt->contract)->record.evidence_manifest_sha256,
        .generation_sha256 = tenon_whole_text(generation->record.sha256),
        .payload_sha256 = tenon_whole_text(generation->payload_sha256),
        .has_payload_sha256 = generation->envelope.payload.data != NULL,
        .validator_release = tenon_valid_text(receipt->definition->validator_release),
        .hooks_ran = receipt->hooks_release != NULL,
        .hooks_release = tenon_valid_text(receipt->hooks_release),
        .has_hooks_release = receipt->hooks_release != NULL,
        .schema_only = receipt->schema_only,
        .fence_stripped = receipt->fence_stripped,
        .merged = merged,
        .has_merged = merged,
        .outcome = tenon_valid_text(tenon_receipt_outcome(receipt)),
        .refusal = tenon_valid_text(refused ? generation->envelope.refusal : NULL),
        .has_refusal = refused,
        .violations = {draft->violations, receipt->violation_count},
        .more_violations = receipt->more_violations,
    };
}

static bool write_receipt(struct tenon_block **blocks, const struct tenon_receipt_record *record,
                          struct tenon_string *json, struct tenon_error *error)
{
    return tenon_record_write(blocks, tenon_receipt_record_definition.root, record,
                              960 + 256 * record->violations.count, json, error);
}

static bool write_signed(struct tenon_block **blocks, struct tenon_receipt_record record,
                         const struct tenon_key *key, struct tenon_string *json, struct tenon_error *error)
{
    char signature[2 * TENON_SIGNATURE_BYTES + 1];

    if (!tenon_sign(key, *json, signature, error))
        return false;
    record.signature.algorithm = tenon_whole_text(TENON_SIGNATURE_ALGORITHM);
    record.signature.public_key = tenon_whole_text(tenon_public_key(key));
    record.signature.value = tenon_whole_text(signature);
    record.has_signature = true;
    return write_receipt(blocks, &record, json, error);
}

char *tenon_receipt_json(const struct tenon_receipt *receipt, const struct tenon_key *key,
                         struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct receipt_draft draft;
    struct tenon_string json;
    char *copy = NULL;

    if (!check_verdict(receipt, error))
        return NULL;
    draft_receipt(receipt, &draft);
    if (write_receipt(&blocks, &draft.record, &json, error) &&
        (!key || write_signed(&blocks, draft.record, key, &json, error))) {
        copy = strdup(json.data);
        if (!copy)
            tenon_fail_for_memory(error);
    }
    tenon_free_blocks(blocks);
    return copy;
}

static bool is_same(struct tenon_string a, struct tenon_string b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* A list that was cut for lack of memory is the start of the full one. */
static bool may_go_on_as(const struct tenon_receipt_record *cut, const struct tenon_receipt_record *full)
{
    return cut->more_violations && cut->violations.count > 0 &&
           cut->violations.count < full->violations.count;
}

/* Keywords and messages are left out: a later release may word them better. */
static bool same_violations(const struct tenon_receipt_record *a, const struct tenon_receipt_record *b)
{
    for (size_t i = 0; i < a->violations.count && i < b->violations.count; i++) {
        const struct tenon_receipt_record_violation *x = &a->violations.items[i],
                                                    *y = &b->violations.items[i];

        if (!is_same(x->stage, y->stage) || !is_same(x->path, y->path) || !is_same(x->code, y->code))
            return false;
    }
    return (a->violations.count == b->violations.count && a->more_violations == b->more_violations) ||
           may_go_on_as(a, b) || may_go_on_as(b, a);
}

static bool same_verdict(const struct tenon_receipt_record *a, const struct tenon_receipt_record *b)
{
    return is_same(a->outcome, b->outcome) && same_violations(a, b) &&
           a->fence_stripped == b->fence_stripped && a->merged == b->merged &&
           a->has_refusal == b->has_refusal && is_same(a->refusal, b->refusal) &&
           a->has_payload_sha256 == b->has_payload_sha256 && is_same(a->payload_sha256, b->payload_sha256) &&
           is_same(a->evidence_manifest_sha256, b->evidence_manifest_sha256) &&
           is_same(a->validator_release, b->validator_release) && a->hooks_ran == a->has_hooks_release;
}

static bool same_checks(const struct tenon_receipt_record *a, const struct tenon_receipt_record *b)
{
    return a->has_hooks_release == b->has_hooks_release && is_same(a->hooks_release, b->hooks_release) &&
           a->schema_only == b->schema_only;
}

/* A changed input explains a changed verdict. Only if there is none is the receipt itself blamed. */
static unsigned find_drift(const struct tenon_receipt_record *stored, const struct tenon_receipt *replayed)
{
    struct receipt_draft draft;
    const struct tenon_receipt_record *replay = &draft.record;
    unsigned drift = 0;

    draft_receipt(replayed, &draft);
    if (!is_same(stored->contract_sha256, replay->contract_sha256))
        drift |= TENON_DRIFT_CONTRACT;
    if (drift && !is_same(stored->evidence_manifest_sha256, replay->evidence_manifest_sha256))
        drift |= TENON_DRIFT_EVIDENCE;
    if (!is_same(stored->generation_sha256, replay->generation_sha256))
        drift |= TENON_DRIFT_GENERATION;
    if (!drift && same_verdict(stored, replay) && same_checks(stored, replay))
        return 0;
    drift |= tenon_contract_drift(replayed->contract, replayed->definition);
    if (drift)
        return drift;
    return same_checks(stored, replay) ? TENON_DRIFT_RECEIPT : TENON_DRIFT_HOOKS;
}

static bool is_signed_by(const struct tenon_receipt_record_signature *signature, const struct tenon_key *key,
                         struct tenon_string text)
{
    return strcmp(signature->algorithm.data, TENON_SIGNATURE_ALGORITHM) == 0 &&
           (!key || strcmp(signature->public_key.data, tenon_public_key(key)) == 0) &&
           tenon_signature_holds(signature->public_key.data, signature->value.data, text);
}

static bool check_signature(struct tenon_block **blocks, struct tenon_receipt_record stored,
                            const struct tenon_key *key, struct tenon_verification *verification,
                            struct tenon_error *error)
{
    struct tenon_string text;

    verification->is_signed = stored.has_signature;
    stored.has_signature = false;
    if (!write_receipt(blocks, &stored, &text, error))
        return false;
    if (verification->is_signed ? !is_signed_by(&stored.signature, key, text) : key != NULL)
        verification->drift |= TENON_DRIFT_SIGNATURE;
    else if (verification->is_signed && !key)
        verification->drift |= TENON_DRIFT_SIGNER;
    return true;
}

static bool read_receipt(struct tenon_block **blocks, struct tenon_string json,
                         struct tenon_receipt_record *stored, struct tenon_error *error)
{
    return tenon_record_parse(blocks, &tenon_receipt_record_definition, "not a receipt", json, stored,
                              error) &&
           (stored->edition <= TENON_RECEIPT_EDITION ||
            tenon_fail(error, "the receipt is of edition %" PRId64 ", and needs a later release of tenon",
                       stored->edition));
}

unsigned tenon_receipt_edition(const char *json, size_t size, struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct tenon_receipt_record stored;
    bool is_read = read_receipt(&blocks, (struct tenon_string){json, size}, &stored, error);

    tenon_free_blocks(blocks);
    return is_read ? (unsigned)stored.edition : 0;
}

/* The engine can judge as an earlier edition did, but only the generator can read a definition that way. */
static bool find_earlier_drift(const struct tenon_receipt_record *stored,
                               const struct tenon_receipt *replayed, unsigned *drift,
                               struct tenon_error *error)
{
    struct tenon_definition definition = *replayed->definition;
    struct tenon_protocol protocol = {.definition = &definition, .schema_only = replayed->schema_only};

    definition.edition = (enum tenon_edition)stored->edition;
    definition.lane = NULL;
    definition.reshaper = &tenon_full_reshaper;

    struct tenon_verdict *verdict =
        tenon_verdict_new(&protocol, replayed->contract, replayed->generation, replayed->context, error);

    if (!verdict)
        return false;
    *drift = find_drift(stored, &verdict->receipt);
    if (*drift & (TENON_DRIFT_SCHEMA | TENON_DRIFT_RULES | TENON_DRIFT_HOOKS | TENON_DRIFT_RECEIPT))
        *drift |= TENON_DRIFT_EDITION;
    tenon_verdict_free(verdict);
    return true;
}

bool tenon_verify(const struct tenon_receipt *replayed, const char *json, size_t size,
                  const struct tenon_key *key, struct tenon_verification *verification,
                  struct tenon_error *error)
{
    struct tenon_block *blocks = NULL;
    struct tenon_receipt_record stored;
    bool compared = check_verdict(replayed, error) &&
                    read_receipt(&blocks, (struct tenon_string){json, size}, &stored, error);

    *verification = (struct tenon_verification){.drift = TENON_DRIFT_RECEIPT};
    if (compared && stored.edition < edition_of(replayed->definition))
        compared = find_earlier_drift(&stored, replayed, &verification->drift, error);
    else if (compared)
        verification->drift = find_drift(&stored, replayed);
    compared = compared && check_signature(&blocks, stored, key, verification, error);
    tenon_free_blocks(blocks);
    return compared;
}
