#include "cli/records.h"
#include "load/document/document.h"

static void print_drift(unsigned drifts)
{
    for (unsigned drift = 1; drift <= drifts; drift <<= 1)
        if (drifts & drift & TENON_DRIFT_SIGNER)
            printf("signer unknown: %s; give it with --key\n", tenon_drift_meaning(drift));
        else if (drifts & drift)
            printf("%s drifted: %s\n", tenon_drift_name(drift), tenon_drift_meaning(drift));
}

static void print_success(const struct replay *replay)
{
    const struct tenon_receipt *receipt = &replay->verdict->receipt;

    printf("verified: %s%s%s", tenon_receipt_outcome(receipt),
           receipt->schema_only ? ", by the schema alone" : "", replay->key ? ", signed with this key" : "");
    if (replay->generation->envelope.merge.base_sha256)
        fputs(", merged from an answer and its repair", stdout);
    if (replay->judge.skips_hooks && receipt->outcome == TENON_ACCEPTED)
        fputs(", without the hooks", stdout);
    if (receipt->definition->edition != TENON_EDITION_LATEST)
        printf(", under the earlier reading of edition %d", (int)receipt->definition->edition);
    putchar('\n');
}

static enum exit_status compare_receipt(struct invocation *invocation, const struct replay *replay,
                                        struct tenon_string stored)
{
    struct tenon_verification verification;
    struct tenon_error error;

    if (!tenon_verify(&replay->verdict->receipt, stored.data, stored.size, replay->key, &verification,
                      &error)) {
        report_record_error(invocation, option_value(invocation, "--receipt"), &error, NULL);
        return EXIT_NO_ANSWER;
    }
    if (verification.drift) {
        print_drift(verification.drift);
        return EXIT_NO;
    }
    print_success(replay);
    return EXIT_YES;
}

static bool says_hooks_ran(struct arena *arena, const struct source *receipt)
{
    struct diagnostics ignored = {.arena = arena};
    const struct node *record = parse_json(&ignored, receipt);

    return !record || node_get(record, "hooks_ran")->truth;
}

/* The receipt comes first, since it says how the definition is to be read. NULL after an error. */
static const struct source *read_receipt(struct invocation *invocation)
{
    const char *path = option_value(invocation, "--receipt");
    const struct source *file = read_record_file(invocation, path);
    struct tenon_error error;
    unsigned edition = file ? tenon_receipt_edition(file->text.data, file->text.size, &error) : 0;

    if (file && !edition)
        report_record_error(invocation, path, &error, "--receipt takes what 'tenon receipt' printed");
    if (edition < TENON_RECEIPT_EDITION)
        invocation->edition = (enum tenon_edition)edition;
    invocation->replays_without_hooks = edition && !says_hooks_ran(invocation->arena, file);
    return edition ? file : NULL;
}

static enum exit_status run_verify(struct invocation *invocation)
{
    const struct source *receipt = read_receipt(invocation);
    struct replay replay;

    if (!receipt || !open_replay(invocation, &replay))
        return EXIT_NO_ANSWER;

    enum exit_status status = compare_receipt(invocation, &replay, receipt->text);

    close_replay(&replay);
    return status;
}

static const struct option options[] = {
    CONTRACT_FILE_OPTION,
    GENERATION_FILE_OPTION,
    {.name = "--receipt", .value = "FILE", .help = "the receipt, from tenon receipt", .required = true},
    {.name = "--key",
     .value = "PEM",
     .help = "the signer's Ed25519 key, public or private; a signed receipt needs it"},
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    LOAD_OPTIONS,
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
        "--schema-only and --open with which the receipt was made. A receipt of an earlier edition is\n"
        "replayed under that edition.",
    .options = options,
    .examples =
        "tenon verify incident.yaml --contract c.json --generation g.json --receipt r.json\n"
        "tenon verify incident.yaml --contract c.json --generation g.json --receipt r.json --key public.pem",
    .run = run_verify,
};
