#include "cli/records.h"

static void print_drift(unsigned drifts)
{
    for (unsigned drift = 1; drift <= drifts; drift <<= 1)
        if (drifts & drift)
            printf("%s drifted: %s\n", tenon_drift_name(drift), tenon_drift_meaning(drift));
}

static enum exit_status compare_receipt(struct invocation *invocation, const struct tenon_receipt *replayed,
                                        const struct tenon_key *key)
{
    const char *path = option_value(invocation, "--receipt");
    const struct source *file = read_record_file(invocation, path);
    struct tenon_verification verification;
    struct tenon_error error;

    if (!file)
        return EXIT_NO_ANSWER;
    if (!tenon_verify(replayed, file->text.data, file->text.size, key, &verification, &error)) {
        report_record_error(invocation, path, &error, "--receipt takes what 'tenon receipt' printed");
        return EXIT_NO_ANSWER;
    }
    if (verification.drift) {
        print_drift(verification.drift);
        return EXIT_NO;
    }
    if (verification.is_signed && !key)
        report_warning(
            invocation->diagnostics, (struct span){0}, "signer-unchecked",
            "the receipt is signed, but who signed it was not checked; give the public key with --key");
    printf("verified: %s%s%s\n", tenon_status_name(replayed->outcome),
           replayed->schema_only ? ", by the schema alone" : "", key ? ", signed with this key" : "");
    return EXIT_YES;
}

static enum exit_status run_verify(struct invocation *invocation)
{
    return replay_generation(invocation, compare_receipt);
}

static const struct option options[] = {
    CONTRACT_FILE_OPTION,
    GENERATION_FILE_OPTION,
    {.name = "--receipt", .value = "FILE", .help = "the receipt, from tenon receipt", .required = true},
    {.name = "--key",
     .value = "PEM",
     .help = "require a signature by the Ed25519 key in this file, public or private"},
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    OPEN_OPTION,
    NAME_OPTION,
    {0},
};

const struct command verify_command = {
    .name = "verify",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "replay a receipt, and name what has drifted",
    .details =
        "Exits 0 for any faithful receipt, also one of a rejection. Otherwise it exits 1, and names the\n"
        "contract, schema, rules, evidence, generation, hooks, receipt or signature. Give the --hooks,\n"
        "--schema-only and --open with which the receipt was made.",
    .options = options,
    .examples =
        "tenon verify incident.yaml --contract c.json --generation g.json --receipt r.json\n"
        "tenon verify incident.yaml --contract c.json --generation g.json --receipt r.json --key public.pem",
    .run = run_verify,
};
