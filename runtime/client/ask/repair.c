#include "ask/repair.h"

#include "ask/loss.h"
#include "view.h"

static const struct {
    const char *name, *meaning;
} stops[] = {
    [TENON_REPAIR_NOT_NEEDED] = {"not_needed", "the answer was accepted"},
    [TENON_REPAIR_ENVELOPE] = {"envelope", "only a whole answer is repaired"},
    [TENON_REPAIR_REFUSED] = {"refused", "the model refused"},
    [TENON_REPAIR_EVIDENCE] = {"evidence", "repair of evidence was not asked for"},
    [TENON_REPAIR_REPEATED] = {"repeated", "the repair repeated a fault"},
    [TENON_REPAIR_LOST] = {"lost_content", "the repair left out a member or item that was valid"},
    [TENON_REPAIR_OUT_OF_CALLS] = {"out_of_calls", "no call for repair is left"},
    [TENON_REPAIR_OUT_OF_BYTES] = {"out_of_bytes", "a repair would be larger than its budget"},
    [TENON_REPAIR_OUT_OF_TIME] = {"out_of_time", "the deadline has passed"},
    [TENON_REPAIR_CANCELLED] = {"cancelled", "the call was cancelled"},
};

const char *tenon_repair_stop_name(enum tenon_repair_stop stop)
{
    return (size_t)stop < sizeof stops / sizeof stops[0] ? stops[stop].name : NULL;
}

const char *tenon_repair_stop_meaning(enum tenon_repair_stop stop)
{
    return tenon_repair_stop_name(stop) ? stops[stop].meaning : NULL;
}

static bool has_violation(const struct tenon_receipt *receipt, const struct tenon_violation *violation)
{
    for (size_t i = 0; i < receipt->violation_count; i++)
        if (receipt->violations[i].stage == violation->stage &&
            strcmp(receipt->violations[i].path, violation->path) == 0 &&
            strcmp(receipt->violations[i].code, violation->code) == 0)
            return true;
    return false;
}

static bool repeats_a_fault(const struct tenon_client *client, const struct tenon_receipt *last)
{
    for (size_t earlier = 0; earlier + 1 < client->attempt_count; earlier++)
        for (size_t i = 0; i < last->violation_count; i++)
            if (has_violation(&client->attempts[earlier].receipt, &last->violations[i]))
                return true;
    return false;
}

/* Against the latest earlier answer that was JSON. */
static enum tenon_loss find_loss(const struct tenon_client *client, const struct tenon_receipt *last)
{
    for (size_t earlier = client->attempt_count - 1; earlier-- > 0;) {
        const struct tenon_receipt *receipt = &client->attempts[earlier].receipt;

        if (receipt->violations[0].stage > TENON_STAGE_SYNTAX)
            return tenon_find_loss(receipt, last);
    }
    return TENON_LOSS_NONE;
}

static void add_quoted(struct tenon_bytes *out, const char *before, const char *text)
{
    tenon_bytes_add(out, before);
    if (!tenon_bytes_add_quoted(out, text, strlen(text)))
        tenon_bytes_add(out, "null");
}

static void add_violations(struct tenon_bytes *out, const struct tenon_receipt *receipt)
{
    for (size_t i = 0; i < receipt->violation_count; i++) {
        const struct tenon_violation *violation = &receipt->violations[i];

        add_quoted(out, i > 0 ? ",{\"stage\":" : "{\"stage\":", tenon_stage_name(violation->stage));
        add_quoted(out, ",\"path\":", violation->path);
        add_quoted(out, ",\"code\":", violation->code);
        add_quoted(out, ",\"message\":", violation->message);
        if (violation->line)
            tenon_bytes_printf(out, ",\"line\":%zu,\"column\":%zu", violation->line, violation->column);
        tenon_bytes_add(out, "}");
    }
}

static void word_correction(struct tenon_repair *repair, const struct tenon_call *call,
                            const struct tenon_receipt *receipt)
{
    const struct tenon_client *client = call->client;
    const struct tenon_terms *terms = &receipt->contract->terms;
    struct tenon_bytes *out = &repair->correction;

    tenon_bytes_add(out, "Your answer was rejected. Give the whole answer again. Change only the fields that "
                         "the violations below name, and keep every other member and item as it is.");
    if (terms->evidence.count > 0)
        tenon_bytes_add(out,
                        " Cite only ids and locators that the evidence manifest lists, and drop a citation "
                        "that it cannot support.");
    tenon_bytes_printf(out, "\n{\"contract_sha256\":\"%s\",\"candidate_sha256\":\"%s\",\"violations\":[",
                       receipt->contract->record.sha256, receipt->generation->payload_sha256);
    add_violations(out, receipt);
    tenon_bytes_printf(out, "],\"budget_left\":{\"calls\":%zu,\"bytes\":%zu",
                       client->max_repairs - client->attempt_count,
                       client->max_repair_bytes - repair->bytes_spent);
    if (client->timeout_ms)
        tenon_bytes_printf(out, ",\"seconds\":%" PRIu64, tenon_call_ms_left(call) / 1000);
    tenon_bytes_add(out, "}");
    if (terms->evidence.count > 0) {
        tenon_bytes_add(out, ",\"evidence_manifest\":");
        tenon_bytes_append(out, terms->evidence_json.data, terms->evidence_json.size);
    }
    tenon_bytes_add(out, "}");
}

static enum tenon_next_step word_repair(struct tenon_repair *repair, const struct tenon_call *call,
                                        const struct tenon_receipt *receipt, enum tenon_repair_stop *stop)
{
    struct tenon_string payload = receipt->generation->envelope.payload;

    repair->candidate.size = repair->correction.size = 0;
    tenon_bytes_add_readable(&repair->candidate, payload.data, payload.size);
    /* Providers refuse a turn that is blank. */
    if (strspn(tenon_bytes_text(&repair->candidate), " \t\r\n") == repair->candidate.size)
        tenon_bytes_add(&repair->candidate, "(blank)");
    word_correction(repair, call, receipt);
    if (repair->candidate.failed || repair->correction.failed)
        return TENON_STEP_NO_MEMORY;
    repair->bytes_spent += repair->candidate.size + repair->correction.size;
    if (repair->bytes_spent <= call->client->max_repair_bytes)
        return TENON_STEP_REPAIR;
    *stop = TENON_REPAIR_OUT_OF_BYTES;
    return TENON_STEP_STOP;
}

/* Why an answer that reached the parser is not sent back; TENON_REPAIR_NOT_NEEDED if nothing stands in the
 * way. */
static enum tenon_repair_stop obstacle(struct tenon_call *call, const struct tenon_receipt *last)
{
    const struct tenon_client *client = call->client;

    if (repeats_a_fault(client, last))
        return TENON_REPAIR_REPEATED;
    if (last->violations[0].stage == TENON_STAGE_EVIDENCE && !client->repair_evidence)
        return TENON_REPAIR_EVIDENCE;
    if (client->attempt_count > client->max_repairs)
        return TENON_REPAIR_OUT_OF_CALLS;
    if (!tenon_call_goes_on(call))
        return call->cancelled ? TENON_REPAIR_CANCELLED : TENON_REPAIR_OUT_OF_TIME;
    return TENON_REPAIR_NOT_NEEDED;
}

static enum tenon_repair_stop why_unparsed(const struct tenon_call *call, enum tenon_status outcome)
{
    if (outcome == TENON_REFUSED)
        return TENON_REPAIR_REFUSED;
    if (outcome == TENON_PROVIDER_ERROR && (call->cancelled || call->timed_out))
        return call->cancelled ? TENON_REPAIR_CANCELLED : TENON_REPAIR_OUT_OF_TIME;
    return TENON_REPAIR_ENVELOPE;
}

enum tenon_next_step tenon_plan_repair(struct tenon_repair *repair, struct tenon_call *call,
                                       enum tenon_repair_stop *stop)
{
    const struct tenon_receipt *last = &call->client->attempts[call->client->attempt_count - 1].receipt;

    if (last->outcome != TENON_ACCEPTED &&
        (last->outcome != TENON_REJECTED || last->violations[0].stage == TENON_STAGE_ENVELOPE)) {
        *stop = why_unparsed(call, last->outcome);
        return TENON_STEP_STOP;
    }

    enum tenon_loss loss = find_loss(call->client, last);

    if (loss == TENON_LOSS_UNKNOWN)
        return TENON_STEP_NO_MEMORY;
    if (loss == TENON_LOSS_FOUND || last->outcome == TENON_ACCEPTED) {
        *stop = loss == TENON_LOSS_FOUND ? TENON_REPAIR_LOST : TENON_REPAIR_NOT_NEEDED;
        return TENON_STEP_STOP;
    }
    *stop = obstacle(call, last);
    return *stop ? TENON_STEP_STOP : word_repair(repair, call, last, stop);
}

void tenon_repair_free(struct tenon_repair *repair)
{
    tenon_bytes_free(&repair->candidate);
    tenon_bytes_free(&repair->correction);
}
