#include "cli/definition_operand.h"
#include "cli/route_options.h"
#include "driver/joint.h"
#include "tools/lint/lint.h"

struct linter {
    struct arena *arena;
    route_set routes;
    bool for_masks;
    struct table seen;
    lint_findings findings;
};

/* An entry's work is freed before the next begins. */
static void lint_entry(struct linter *linter, const struct entry *compiled,
                       const struct diagnostics *warnings, struct diagnostics *found)
{
    struct arena scratch = arena_beside(linter->arena);
    struct entry entry = *compiled;
    lint_findings own = {0};

    entry.arena = &scratch;
    lint_warnings(warnings, &entry, &own);
    lint_types(&entry, &own);
    if (linter->for_masks)
        lint_masks(&entry, &own);
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        if ((linter->routes | routes_of_definition(entry.definition)) & ROUTE_BIT(route))
            lint_route(&entry, route, !(linter->routes & ROUTE_BIT(route)), &own);
    if (apply_acceptances(found, &entry, &own))
        merge_findings(linter->arena, &entry, &own, &linter->seen, &linter->findings);
    arena_free(&scratch);
}

/* False after an error. */
static bool lint_module(struct linter *linter, struct diagnostics *diagnostics, const struct module *module)
{
    struct casualties casualties = {.diagnostics = diagnostics};
    struct joint_work joint = compile_jointly(linter->arena, &module->definitions);

    for (size_t i = 0; i < module->definitions.count; i++) {
        struct diagnostics built = {.arena = linter->arena}, found = {.arena = linter->arena};
        const struct entry *entry =
            joint.entries[i] ? joint.entries[i] : compile_alone(&built, module->definitions.items[i], NULL);

        if (entry)
            lint_entry(linter, entry, joint.entries[i] ? &joint.found : &built, &found);
        note_outcome(&casualties, module->definitions.items[i], entry ? &found : &built);
    }
    return report_casualties(&casualties);
}

static enum exit_status run_lint(struct invocation *invocation)
{
    struct linter linter = {.arena = invocation->arena, .for_masks = has_option(invocation, "--masks")};
    const struct module *module =
        option_routes(invocation, &linter.routes) ? open_operand_module(invocation, false) : NULL;

    if (!module || !lint_module(&linter, invocation->diagnostics, module))
        return EXIT_NO_ANSWER;

    lint_findings findings = linter.findings;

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
    WITH_OPTION,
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
