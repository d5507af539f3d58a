#include <stdlib.h>

#include "cli/contract_option.h"
#include "support/print_json.h"

/* A generation names its contract, so a new contract does not help one that is stored already. */
static void explain_outdated_contract(struct invocation *invocation, const struct tenon_receipt *receipt)
{
    enum tenon_drift drift = tenon_contract_drift(receipt->contract, receipt->definition);

    if (drift == TENON_DRIFT_NONE || drift == TENON_DRIFT_EVIDENCE)
        return;
    report_note(invocation->diagnostics, (struct span){0}, "the contract is outdated: %s",
                tenon_drift_meaning(drift));
    advise_binding_again(invocation);
    if (receipt->generation->envelope.finish_reason == TENON_FINISH_STOP)
        report_note(invocation->diagnostics, (struct span){0},
                    "the stored answer can still be judged: give the generation's payload and route, and the "
                    "new contract, to 'tenon validate'");
}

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
    explain_outdated_contract(invocation, receipt);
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
    LOAD_OPTIONS,
    NAME_OPTION,
    {0},
};

const struct command receipt_command = {
    .name = "receipt",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "judge a generation under a contract, and print the receipt",
    .details =
        "Exits 0 if the answer is accepted, or under --schema-only well_formed. Any other outcome gets a\n"
        "receipt too, and exits 1.",
    .options = options,
    .examples = "tenon receipt incident.yaml --contract contract.json --generation generation.json\n"
                "tenon receipt incident.yaml --contract c.json --generation g.json --key private.pem",
    .run = run_receipt,
};
