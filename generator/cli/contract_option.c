#include "cli/contract_option.h"

#include <string.h>

#include "support/file.h"

void advise_binding_again(struct invocation *invocation)
{
    const char *route = option_value(invocation, "--route");
    word_list mirrors = option_values(invocation, "--refs");
    struct text refs = text_new(invocation->arena);

    for (size_t i = 0; i < mirrors.count; i++)
        text_printf(&refs, " --refs %s", mirrors.items[i]);
    report_note(invocation->diagnostics, (struct span){0},
                "to bind its terms again, run: tenon bind %s --from %s%s%s%s%s",
                invocation->operands.items[0], option_value(invocation, "--contract"),
                has_option(invocation, "--open") ? " --open" : "", refs.data, route ? " --route " : "",
                route ? route : "");
}

static bool check_fit(struct invocation *invocation, const struct tenon_contract *contract,
                      const struct tenon_definition *definition)
{
    const char *path = option_value(invocation, "--contract");
    enum tenon_drift drift = tenon_contract_drift(contract, definition);

    if (drift == TENON_DRIFT_NONE)
        return true;
    report_error(invocation->diagnostics, (struct span){0}, "contract-mismatch",
                 "%s does not fit this definition: %s", file_label(path), tenon_drift_meaning(drift));
    if (strcmp(contract->contract_id, definition->contract_id) != 0)
        report_note(invocation->diagnostics, (struct span){0},
                    "it was bound for '%s', and this is '%s'; a bare schema is named after its file",
                    contract->contract_id, definition->contract_id);
    if (drift == TENON_DRIFT_SCHEMA)
        report_note(invocation->diagnostics, (struct span){0},
                    "an edit changes the schema, and so can --open or a new release of tenon");
    if (drift != TENON_DRIFT_EVIDENCE)
        advise_binding_again(invocation);
    return false;
}

bool read_fitting_contract(struct invocation *invocation, const struct tenon_definition *definition,
                           struct tenon_contract **contract)
{
    if (!read_contract_option(invocation, contract))
        return false;
    if (!*contract || check_fit(invocation, *contract, definition))
        return true;
    tenon_contract_free(*contract);
    *contract = NULL;
    return false;
}

bool apply_contract_option(struct invocation *invocation, const struct judge *judge,
                           struct tenon_parser *parser, struct tenon_contract **contract)
{
    const struct entry *entry = judge->entry;

    if (!has_option(invocation, "--contract") && !judge->schema_only && entry->rules &&
        entry->rules->cites_evidence) {
        report_error(invocation->diagnostics, (struct span){0}, "contract-needed",
                     "this definition cites evidence, and no verdict holds without a manifest");
        report_note(invocation->diagnostics, (struct span){0},
                    "give --contract FILE, from tenon bind --evidence, or judge by the schema alone with "
                    "--schema-only");
        return false;
    }
    if (!read_fitting_contract(invocation, entry->parser, contract))
        return false;
    if (*contract)
        tenon_contract_apply(*contract, parser);
    if (judge->schema_only)
        parser->settings = NULL;
    return true;
}
