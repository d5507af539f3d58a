#include "repair/repair.h"

#include "repair/mend.h"
#include "request/draft.h"

static const struct {
    const char *name, *meaning;
} stops[] = {
    [TENON_REPAIR_NOT_NEEDED] = {"not_needed", "the answer was accepted"},
    [TENON_REPAIR_ENVELOPE] = {"envelope", "only a whole answer is repaired"},
    [TENON_REPAIR_REFUSED] = {"refused", "the model refused"},
    [TENON_REPAIR_EVIDENCE] = {"evidence", "repair of evidence was not asked for"},
    [TENON_REPAIR_REPEATED] = {"repeated", "the repair mended no violation"},
    [TENON_REPAIR_LOST] = {"lost_content", "the repair dropped or moved something that was valid"},
    [TENON_REPAIR_OUT_OF_CALLS] = {"out_of_calls", "no call for repair is left"},
    [TENON_REPAIR_OUT_OF_BYTES] = {"out_of_bytes", "a repair would be larger than its budget"},
    [TENON_REPAIR_OUT_OF_TIME] = {"out_of_time", "the deadline has passed"},
    [TENON_REPAIR_CANCELLED] = {"cancelled", "the call was cancelled"},
    [TENON_REPAIR_NEW_FAULT] = {"new_fault", "the repair made a new violation"},
    [TENON_REPAIR_OUT_OF_TURNS] = {"out_of_turns",
                                   "the model went on calling tools past its budget of turns"},
    [TENON_REPAIR_INVALID_CALLS] = {"invalid_calls", "the model went on making calls that were rejected"},
    [TENON_REPAIR_OUT_OF_TOOL_BYTES] = {"out_of_tool_bytes",
                                        "the calls and their results are larger than their budget"},
};

const char *tenon_repair_stop_name(enum tenon_repair_stop stop)
{
    return (size_t)stop < sizeof stops / sizeof stops[0] ? stops[stop].name : NULL;
}

const char *tenon_repair_stop_meaning(enum tenon_repair_stop stop)
{
    return tenon_repair_stop_name(stop) ? stops[stop].meaning : NULL;
}

static json_t *describe_violation(struct tenon_draft *draft, const struct tenon_violation *violation)
{
    struct tenon_string path = tenon_valid_text(violation->path), code = tenon_valid_text(violation->code),
                        message = tenon_valid_text(violation->message);
    json_t *described =
        json_pack("{s:s,s:s%,s:s%,s:s%}", "stage", tenon_stage_name(violation->stage), "path", path.data,
                  path.size, "code", code.data, code.size, "message", message.data, message.size);

    if (violation->line) {
        tenon_draft_set(draft, described, "line", json_integer((json_int_t)violation->line));
        tenon_draft_set(draft, described, "column", json_integer((json_int_t)violation->column));
    }
    return described;
}

static void list_violations(struct tenon_draft *draft, const struct tenon_receipt *receipt)
{
    for (size_t i = 0; i < receipt->violation_count; i++)
        tenon_draft_append(draft, tenon_draft_list(draft, "violations"),
                           describe_violation(draft, &receipt->violations[i]));
}

void tenon_word_rejected_call(struct tenon_bytes *out, const struct tenon_receipt *receipt)
{
    struct tenon_draft draft = tenon_draft_start(NULL, NULL);

    tenon_bytes_add(out, "The tool was not run, since its arguments were rejected. Call it again, and mend "
                         "what these violations name.\n");
    list_violations(&draft, receipt);
    out->failed = !tenon_draft_finish(&draft, out);
}

static void set_count(struct tenon_draft *draft, const char *path, uint64_t count)
{
    tenon_draft_set(draft, draft->body, path,
                    json_integer(count < INT64_MAX ? (json_int_t)count : INT64_MAX));
}

static void word_correction(struct tenon_repair *repair, const struct tenon_client *client, uint64_t ms_left,
                            const struct tenon_receipt *receipt)
{
    const struct tenon_terms *terms = &receipt->contract->terms;
    struct tenon_bytes *out = &repair->correction;
    struct tenon_draft draft = tenon_draft_start(NULL, NULL);

    if (tenon_was_stopped_early(receipt))
        tenon_bytes_add(out,
                        "Your answer was stopped at its first violation. Give the whole answer, from its "
                        "start. Mend what the violation below names, and keep what came before it.");
    else
        tenon_bytes_add(out,
                        "Your answer was rejected. Give the whole answer again. Change only the fields that "
                        "the violations below name, and keep every other member and item as it is.");
    if (terms->evidence.count > 0)
        tenon_bytes_add(out,
                        " Cite only ids and locators that the evidence manifest lists, and drop a citation "
                        "that it cannot support.");
    tenon_bytes_add(out, "\n");
    tenon_draft_set(&draft, draft.body, "contract_sha256", json_string(receipt->contract->record.sha256));
    tenon_draft_set(&draft, draft.body, "candidate_sha256", json_string(receipt->generation->payload_sha256));
    list_violations(&draft, receipt);
    set_count(&draft, "budget_left.calls", client->max_repairs - repair->count - 1);
    set_count(&draft, "budget_left.bytes", client->max_repair_bytes - repair->bytes_spent);
    if (client->timeout_ms)
        set_count(&draft, "budget_left.seconds", ms_left / 1000);
    if (terms->evidence.count > 0)
        tenon_draft_set(&draft, draft.body, "evidence_manifest",
                        tenon_verbatim(terms->evidence_json.data, terms->evidence_json.size));
    out->failed = !tenon_draft_finish(&draft, out);
}

static enum tenon_repair_plan word_repair(struct tenon_repair *repair, const struct tenon_client *client,
                                          const struct tenon_receipt *receipt, uint64_t ms_left,
                                          enum tenon_repair_stop *stop)
{
    struct tenon_string payload = receipt->generation->envelope.payload;

    repair->candidate.size = repair->correction.size = 0;
    tenon_bytes_add_readable(&repair->candidate, payload.data, payload.size);
    /* Providers refuse a turn that is blank. */
    if (strspn(tenon_bytes_text(&repair->candidate), " \t\r\n") == repair->candidate.size)
        tenon_bytes_add(&repair->candidate, "(blank)");
    word_correction(repair, client, ms_left, receipt);
    if (repair->candidate.failed || repair->correction.failed)
        return TENON_PLAN_NO_MEMORY;
    repair->rejected = receipt;
    repair->count++;
    repair->bytes_spent += repair->candidate.size + repair->correction.size;
    if (repair->bytes_spent <= client->max_repair_bytes)
        return TENON_PLAN_REPAIR;
    *stop = TENON_REPAIR_OUT_OF_BYTES;
    return TENON_PLAN_STOP;
}

static enum tenon_repair_stop why_out_of_patience(struct tenon_patience patience,
                                                  enum tenon_repair_stop otherwise)
{
    return patience.cancelled   ? TENON_REPAIR_CANCELLED
           : patience.timed_out ? TENON_REPAIR_OUT_OF_TIME
                                : otherwise;
}

/* Why a rejected payload is not sent back; TENON_REPAIR_NOT_NEEDED if nothing stands in the way. */
static enum tenon_repair_stop obstacle(const struct tenon_repair *repair, const struct tenon_client *client,
                                       const struct tenon_receipt *last, struct tenon_patience patience)
{
    enum tenon_change change =
        repair->rejected ? tenon_change_between(repair->rejected, last) : TENON_CHANGE_BETTER;

    if (change == TENON_CHANGE_WORSE)
        return TENON_REPAIR_NEW_FAULT;
    if (change == TENON_CHANGE_NONE)
        return repair->lost_content ? TENON_REPAIR_LOST : TENON_REPAIR_REPEATED;
    if (last->violations[0].stage == TENON_STAGE_EVIDENCE && !client->repair_evidence)
        return TENON_REPAIR_EVIDENCE;
    if (repair->count >= client->max_repairs)
        return TENON_REPAIR_OUT_OF_CALLS;
    return why_out_of_patience(patience, TENON_REPAIR_NOT_NEEDED);
}

static enum tenon_repair_stop why_beyond_repair(enum tenon_status outcome, struct tenon_patience patience)
{
    switch (outcome) {
    case TENON_ACCEPTED:
        return TENON_REPAIR_NOT_NEEDED;
    case TENON_REFUSED:
        return TENON_REPAIR_REFUSED;
    case TENON_PROVIDER_ERROR:
        return why_out_of_patience(patience, TENON_REPAIR_ENVELOPE);
    default:
        return TENON_REPAIR_ENVELOPE;
    }
}

enum tenon_repair_plan tenon_plan_repair(struct tenon_repair *repair, const struct tenon_client *client,
                                         const struct tenon_receipt *last, struct tenon_patience patience,
                                         enum tenon_repair_stop *stop)
{
    if (last->outcome != TENON_REJECTED || last->violations[0].stage == TENON_STAGE_ENVELOPE) {
        *stop = why_beyond_repair(last->outcome, patience);
        return TENON_PLAN_STOP;
    }
    *stop = obstacle(repair, client, last, patience);
    return *stop ? TENON_PLAN_STOP : word_repair(repair, client, last, patience.ms_left, stop);
}

void tenon_repair_free(struct tenon_repair *repair)
{
    tenon_bytes_free(&repair->candidate);
    tenon_bytes_free(&repair->correction);
}
