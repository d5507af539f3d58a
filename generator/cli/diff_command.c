#include <string.h>

#include "cli/command.h"
#include "diff/diff.h"
#include "driver/compile.h"

static bool lacks_a_file(const struct diagnostics *diagnostics, size_t from)
{
    for (size_t i = from; i < diagnostics->list.count; i++) {
        const char *name = diagnostics->list.items[i].name;

        if (name && (strcmp(name, "unresolved-reference") == 0 || strcmp(name, "unreadable-file") == 0))
            return true;
    }
    return false;
}

/* NULL after an error. */
static const struct definition *load_operand(struct invocation *invocation, size_t index)
{
    struct diagnostics *diagnostics = invocation->diagnostics;
    const char *operand = invocation->operands.items[index];
    size_t reported_before = diagnostics->list.count;
    const struct definition *definition = load_definition(diagnostics, operand);

    /* `git show` brings one file. Were the change in another, both sides would read the new one. */
    if (names_standard_input(operand) &&
        (definition ? definition->sources.count > 1 : lacks_a_file(diagnostics, reported_before))) {
        report_warning(
            diagnostics, (struct span){0}, "working-copy",
            "files that standard input refers to are read from the working folder, as they are now, "
            "so a change in them goes unseen");
        report_note(diagnostics, (struct span){0},
                    "compare against a checkout: git worktree add ../old main");
    }
    return definition;
}

/* A name that only comes from a file's name says nothing, so the new one then stands for both. */
static bool compile_both(struct invocation *invocation, const struct compilation *compilations[2])
{
    const struct definition *older = load_operand(invocation, 0);
    const struct definition *newer = load_operand(invocation, 1);
    struct model_options options = {.open = has_option(invocation, "--open")};

    if (!older || !newer)
        return false;
    if (!older->has_own_name || !newer->has_own_name)
        options.name = older->has_own_name ? older->name : newer->name;
    compilations[0] = compile_definition(invocation->diagnostics, older, &options);
    compilations[1] = compile_definition(invocation->diagnostics, newer, &options);
    return compilations[0] && compilations[1];
}

static enum exit_status run_diff(struct invocation *invocation)
{
    const struct compilation *compilations[2];

    if (!compile_both(invocation, compilations))
        return EXIT_NO_ANSWER;

    change_list changes = compare_models(compilations[0]->model, compilations[1]->model);
    bool breaks = changes_acceptance(&changes);

    if (has_option(invocation, "--json"))
        print_changes_as_json(invocation->arena, &changes, stdout);
    else
        print_changes(invocation->arena, &changes, stdout);
    for (size_t i = 0; i < changes.count; i++)
        breaks |= changes.items[i].breaks &
                  (has_option(invocation, "--strict") ? BREAKS_ROUTES | BREAKS_CALLERS : BREAKS_ROUTES);
    return breaks ? EXIT_NO : EXIT_YES;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "say what a change of definition breaks, with a payload that shows it",
    .details =
        "Exits 1 on any change to what is accepted, since a strict reader breaks on a wider schema too,\n"
        "also where it cannot decide, and when a route can no longer carry the schema.",
    .options =
        (const struct option[]){
            {.name = "--json",
             .help = "print {\"changes\": [{\"path\", \"kind\", \"breaks\", \"witness\", \"message\"}]}"},
            {.name = "--strict", .help = "also exit 1 on a change to the C interface alone"},
            OPEN_OPTION,
            {0}},
    .examples = "tenon diff v1/invoice.yaml v2/invoice.yaml\n"
                "git show main:invoice.yaml | tenon diff - invoice.yaml",
    .run = run_diff,
};
