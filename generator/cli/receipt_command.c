#include <stdlib.h>

#include "cli/records.h"
#include "support/print_json.h"

/* The receipt mostly goes to a file, which would leave nothing to see but the exit status. */
static void explain_outcome(struct diagnostics *diagnostics, const struct tenon_receipt *receipt)
{
    const struct tenon_envelope *envelope = &receipt->generation->envelope;
    const struct tenon_violation *first = receipt->violation_count ? receipt->violations : NULL;

    report_warning(diagnostics, (struct span){0}, "not-accepted", "the outcome is %s%s%s",
                   tenon_status_name(receipt->outcome), first ? ", with " : "", first ? first->code : "");
    if (!first || first->stage != TENON_STAGE_ENVELOPE)
        return;
    if (!envelope->contract_sha256)
        report_note(diagnostics, (struct span){0},
                    "the generation names no contract; give --contract to 'tenon decode'");
    if (envelope->decoding_mode == TENON_DECODING_UNCONSTRAINED &&
        !receipt->contract->terms.allow_loose_decoding)
        report_note(diagnostics, (struct span){0},
                    "the generation is unconstrained; give 'tenon decode' the --request that was sent");
}

static enum exit_status print_receipt(struct invocation *invocation, const struct tenon_receipt *receipt,
                                      const struct tenon_key *key)
{
    struct tenon_error error;
    char *json = tenon_receipt_json(receipt, key, &error);

    if (!json) {
        report_error(invocation->diagnostics, (struct span){0}, "no-receipt", "%s", error.message);
        return EXIT_NO_ANSWER;
    }
    print_json(stdout, json);
    free(json);
    if (receipt->outcome == TENON_ACCEPTED)
        return EXIT_YES;
    explain_outcome(invocation->diagnostics, receipt);
    return EXIT_NO;
}

static enum exit_status run_receipt(struct invocation *invocation)
{
    struct replay replay;

    if (!open_replay(invocation, &replay))
        return EXIT_NO_ANSWER;

    enum exit_status status = print_receipt(invocation, &replay.verdict->receipt, replay.key);

    close_replay(&replay);
    return status;
}

static const struct option options[] = {
    CONTRACT_FILE_OPTION,
    GENERATION_FILE_OPTION,
    {.name = "--key", .value = "PEM", .help = "sign the receipt with the Ed25519 private key in this file"},
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    OPEN_OPTION,
    NAME_OPTION,
    {0},
};

const struct command receipt_command = {
    .name = "receipt",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "judge a generation under a contract, and print the receipt",
    .details = "Exits 0 if the answer is accepted. Any other outcome gets a receipt too, and exits 1.",
    .options = options,
    .examples = "tenon receipt incident.yaml --contract contract.json --generation generation.json\n"
                "tenon receipt incident.yaml --contract c.json --generation g.json --key private.pem",
    .run = run_receipt,
};
