#include "cli/definition_operand.h"
#include "cli/route_options.h"
#include "tools/lint/lint.h"

/* NULL after an error. */
static const struct entry *lint_entry(struct diagnostics *found, struct definition *definition,
                                      route_set routes, bool for_masks, lint_findings *findings)
{
    const struct entry *entry = compile_alone(found, definition, NULL);

    if (!entry)
        return NULL;
    lint_warnings(found, entry, findings);
    lint_types(entry, findings);
    if (for_masks)
        lint_masks(entry, findings);
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        if ((routes | routes_of_definition(definition)) & ROUTE_BIT(route))
            lint_route(entry, route, !(routes & ROUTE_BIT(route)), findings);
    return apply_acceptances(found, entry, findings) ? entry : NULL;
}

/* False after an error. */
static bool lint_module(struct diagnostics *diagnostics, const struct module *module, route_set routes,
                        bool for_masks, lint_findings *findings)
{
    struct casualties casualties = {.diagnostics = diagnostics};
    struct table seen = {0};

    for (size_t i = 0; i < module->definitions.count; i++) {
        struct diagnostics found = {.arena = diagnostics->arena};
        lint_findings own = {0};
        const struct entry *entry = lint_entry(&found, module->definitions.items[i], routes, for_masks, &own);

        if (note_outcome(&casualties, module->definitions.items[i], &found))
            merge_findings(entry, &own, &seen, findings);
    }
    return report_casualties(&casualties);
}

static enum exit_status run_lint(struct invocation *invocation)
{
    route_set routes = 0;
    const struct module *module =
        option_routes(invocation, &routes) ? open_operand_module(invocation, 0, false) : NULL;
    lint_findings findings = {0};

    if (!module ||
        !lint_module(invocation->diagnostics, module, routes, has_option(invocation, "--masks"), &findings))
        return EXIT_NO_ANSWER;
    (has_option(invocation, "--json") ? print_findings_as_json : print_findings)(invocation->arena, &findings,
                                                                                 stdout);
    for (size_t i = 0; i < findings.count; i++)
        if (findings.items[i].severity == SEVERITY_ERROR)
            return EXIT_NO;
    return findings.count > 0 && has_option(invocation, "--strict") ? EXIT_NO : EXIT_YES;
}

static const struct option options[] = {
    {.name = "--route",
     .value = "R",
     .help = "add what this route drops, reshapes or cannot carry",
     .repeats = true},
    {.name = "--masks", .help = "add the places where token masks can run into a dead end"},
    {.name = "--json", .help = "print the findings as one JSON object"},
    {.name = "--strict", .help = "exit 1 on any finding"},
    LOAD_OPTIONS,
    ENTRY_OPTIONS,
    {0},
};

const struct command lint_command = {
    .name = "lint",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "point out what is unbounded, vague or lost on a route",
    .details = "It exits 1 if a route, named here or in the definition, cannot carry the schema.\n"
               "Findings that a tenon file lists under accepted_findings, by name and path, are left out.",
    .options = options,
    .examples = "tenon lint invoice.json\n"
                "tenon lint invoice.json --route openai-chat --route anthropic --json\n"
                "tenon lint incident.yaml --strict",
    .run = run_lint,
};
