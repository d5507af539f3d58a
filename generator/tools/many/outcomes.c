#include "tools/many/outcomes.h"

#include "support/print_json.h"
#include "tools/many/score.h"

enum {
    MAX_EXPLAINED = 10
};

static const char *reason_in(const struct tenon_receipt *receipt)
{
    const struct tenon_envelope *envelope = &receipt->generation->envelope;

    if (receipt->violation_count > 0)
        return receipt->violations->code;
    if (envelope->refusal)
        return envelope->refusal;
    return envelope->provider_status.message ? envelope->provider_status.message
                                             : "the response has no answer";
}

void print_outcome(struct outcomes *outcomes, struct tenon_string id_json,
                   const struct tenon_verdict *verdict, const char *reason)
{
    const struct tenon_receipt *receipt = &verdict->receipt;
    struct arena arena = {0};
    struct tenon_string value = accepted_json(&arena, verdict);
    struct text line = text_new(&arena);
    const char *parts[] = {"{\"id\":",
                           id_json.data,
                           ",\"outcome\":\"",
                           tenon_receipt_outcome(receipt),
                           "\",\"value\":",
                           value.size > 0 ? value.data : "null",
                           "}\n"};

    for (size_t i = 0; i < COUNT_OF(parts); i++)
        text_add(&line, parts[i]);
    if (outcomes->on_terminal && outcomes->make_way)
        outcomes->make_way(outcomes->context);
    if (outcomes->on_terminal)
        print_json(stdout, line.data);
    else
        fputs(line.data, stdout);
    arena_free(&arena);
    outcomes->accepted += receipt->outcome == TENON_ACCEPTED;
    if (receipt->outcome == TENON_ACCEPTED)
        return;
    if (receipt->outcome == TENON_REJECTED || receipt->outcome == TENON_REFUSED)
        outcomes->declined++;
    else
        outcomes->unanswered++;
    if (outcomes->declined + outcomes->unanswered <= MAX_EXPLAINED)
        report_warning(outcomes->diagnostics, (struct span){0}, tenon_status_name(receipt->outcome),
                       "%s: %.500s", id_json.data, reason ? reason : reason_in(receipt));
}

void sum_up_outcomes(const struct outcomes *outcomes)
{
    if (outcomes->accepted < count_outcomes(outcomes))
        report_warning(outcomes->diagnostics, (struct span){0}, "not-accepted",
                       "%" PRIu64 " accepted, %" PRIu64 " rejected or refused, %" PRIu64 " without an answer",
                       outcomes->accepted, outcomes->declined, outcomes->unanswered);
}
