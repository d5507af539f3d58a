#include "upgrade.h"

/* Version 1 did not ask why, and a conversion must not make a reason up. */
#define NO_REASON "Version 1 of the assessment recorded no reason."

/* With no default case, the compiler warns if either version gains a value. */
static enum incident_v2_severity upgrade_severity(enum incident_v1_severity severity)
{
    switch (severity) {
    case INCIDENT_V1_SEVERITY_LOW:
        return INCIDENT_V2_SEVERITY_LOW;
    case INCIDENT_V1_SEVERITY_MEDIUM:
        return INCIDENT_V2_SEVERITY_MEDIUM;
    case INCIDENT_V1_SEVERITY_HIGH:
        return INCIDENT_V2_SEVERITY_HIGH;
    case INCIDENT_V1_SEVERITY_CRITICAL:
        break;
    }
    return INCIDENT_V2_SEVERITY_CRITICAL;
}

static struct incident_v2_claim upgrade_claim(const struct incident_v1_claim *old,
                                              struct incident_v2_citation *citations)
{
    for (size_t i = 0; i < old->citations.count; i++)
        citations[i] = (struct incident_v2_citation){.evidence_id = old->citations.items[i].evidence_id,
                                                     .locator = old->citations.items[i].locator};
    return (struct incident_v2_claim){
        .id = old->id,
        .kind = old->kind == INCIDENT_V1_CLAIM_KIND_OBSERVATION ? INCIDENT_V2_CLAIM_KIND_OBSERVATION
                                                                : INCIDENT_V2_CLAIM_KIND_INFERENCE,
        .statement = old->statement,
        .confidence_bps = old->confidence_bps,
        .citations = {citations, old->citations.count},
    };
}

static struct incident_v2_unknown upgrade_unknown(const struct incident_v1_unknown *old)
{
    return (struct incident_v2_unknown){
        .question = old->question,
        .attempted_evidence_ids = {old->attempted_evidence_ids.items, old->attempted_evidence_ids.count},
    };
}

static struct incident_v2_root_cause upgrade_root_cause(const struct incident_v1 *old)
{
    if (!old->has_root_cause)
        return (struct incident_v2_root_cause){
            .tag = INCIDENT_V2_ROOT_CAUSE_INSUFFICIENT_EVIDENCE,
            .as.insufficient_evidence = {.status =
                                             INCIDENT_V2_INSUFFICIENT_EVIDENCE_STATUS_INSUFFICIENT_EVIDENCE,
                                         .reason = {NO_REASON, sizeof NO_REASON - 1}},
        };
    return (struct incident_v2_root_cause){
        .tag = INCIDENT_V2_ROOT_CAUSE_ESTABLISHED,
        .as.established = {.status = INCIDENT_V2_ESTABLISHED_STATUS_ESTABLISHED,
                           .statement = old->root_cause.statement,
                           .claim_ids = {old->root_cause.claim_ids.items, old->root_cause.claim_ids.count}},
    };
}

struct incident_v2 upgrade_incident(const struct incident_v1 *old, struct upgrade_room *room)
{
    for (size_t i = 0; i < old->claims.count; i++)
        room->claims[i] = upgrade_claim(&old->claims.items[i], room->citations[i]);
    for (size_t i = 0; i < old->unknowns.count; i++)
        room->unknowns[i] = upgrade_unknown(&old->unknowns.items[i]);
    return (struct incident_v2){
        .schema_version = 2,
        .summary = old->summary,
        .severity = upgrade_severity(old->severity),
        .claims = {room->claims, old->claims.count},
        .root_cause = upgrade_root_cause(old),
        .unknowns = {room->unknowns, old->unknowns.count},
    };
}
