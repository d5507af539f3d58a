#include <string.h>

#include "cli/records.h"
#include "cli/terms.h"
#include "support/print_json.h"

static enum exit_status print_contract(struct invocation *invocation, const struct tenon_protocol *protocol,
                                       const struct tenon_terms *terms)
{
    struct tenon_error error;
    struct tenon_contract *contract = tenon_bind(protocol, terms, &error);

    if (!contract) {
        report_error(invocation->diagnostics, (struct span){0}, "bad-terms", "%s", error.message);
        if (terms->evidence_json.data && strstr(error.message, "evidence"))
            report_note(invocation->diagnostics, (struct span){0},
                        "--evidence takes [{\"id\": TEXT, \"sha256\": HEX, \"locators\": [TEXT, ...]}, ...]");
        return EXIT_NO_ANSWER;
    }
    print_json(stdout, contract->record.json.data);
    tenon_contract_free(contract);
    return EXIT_YES;
}

static enum exit_status bind_again(struct invocation *invocation, const struct tenon_protocol *protocol)
{
    struct tenon_contract *earlier;

    if (has_option(invocation, "--evidence") || has_option(invocation, "--behavior") ||
        has_option(invocation, "--set")) {
        usage_error(invocation, "--from gives all the terms; leave out --evidence, --behavior and --set");
        return EXIT_NO_ANSWER;
    }
    if (!read_contract_file(invocation, "--from", &earlier))
        return EXIT_NO_ANSWER;

    enum exit_status status = print_contract(invocation, protocol, &earlier->terms);

    tenon_contract_free(earlier);
    return status;
}

static enum exit_status run_bind(struct invocation *invocation)
{
    enum tenon_route route = TENON_ROUTE_NONE;
    const struct entry *entry = option_route(invocation, &route) ? compile_operand(invocation) : NULL;
    const struct tenon_protocol *protocol =
        entry ? compile_protocol(invocation->diagnostics, entry, route) : NULL;
    struct tenon_terms terms;

    if (protocol && has_option(invocation, "--from"))
        return bind_again(invocation, protocol);
    if (!protocol || !read_terms(invocation, protocol->definition->rules, &terms))
        return EXIT_NO_ANSWER;
    if (entry->rules && entry->rules->cites_evidence && !terms.evidence_json.data)
        report_warning(invocation->diagnostics, (struct span){0}, "no-evidence",
                       "the definition cites evidence; without --evidence, every citation will be rejected");
    return print_contract(invocation, protocol, &terms);
}

static const struct option options[] = {
    {.name = "--evidence",
     .value = "FILE",
     .help = "what may be cited: a JSON array of {id, sha256, locators}"},
    {.name = "--behavior",
     .value = "SHA256",
     .help = "the digest of the prompt and all else that steers the model"},
    {.name = "--set",
     .value = "NAME=JSON",
     .help = "a rule's setting, or a field of the contract",
     .repeats = true},
    {.name = "--from", .value = "FILE", .help = "bind the terms of this earlier contract again"},
    {.name = "--route",
     .value = "R",
     .help = "also allow this route, beside those that the definition names"},
    LOAD_OPTIONS,
    NAME_OPTION,
    {0},
};

const struct command bind_command = {
    .name = "bind",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print the contract for a request",
    .details =
        "--set takes the settings that the definition's rules name, and require_strict_decoding,\n"
        "strip_markdown_fence, max_output_bytes and max_text_bytes. A setting or limit can only narrow.",
    .options = options,
    .examples =
        "tenon bind incident.yaml --evidence evidence.json > contract.json\n"
        "tenon bind incident.yaml --evidence evidence.json --set 'allowed_severities=[\"low\",\"medium\"]'\n"
        "tenon bind invoice.json --set require_strict_decoding=false\n"
        "tenon bind incident.yaml --from outdated.json > contract.json",
    .run = run_bind,
};
