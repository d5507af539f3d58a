#include <string.h>

#include "cli/command.h"
#include "cli/definition_operand.h"
#include "load/uri.h"
#include "support/path.h"
#include "tools/diff/diff.h"

#define CHECKOUT_REMEDY "compare against a checkout, as from git worktree add ../old main"

static bool lacks_a_file(const struct diagnostics *diagnostics, size_t from)
{
    for (size_t i = from; i < diagnostics->list.count; i++) {
        const char *name = diagnostics->list.items[i].name;

        if (name && (strcmp(name, "unresolved-reference") == 0 || strcmp(name, "unreadable-file") == 0))
            return true;
    }
    return false;
}

/* One side of the comparison. */
struct version {
    const struct module *module;
    const struct model *model;
};

static void explain_missing_file(struct invocation *invocation, size_t index, size_t reported_before)
{
    if (names_standard_input(invocation->operands.items[index]) &&
        lacks_a_file(invocation->diagnostics, reported_before))
        report_note(invocation->diagnostics, (struct span){0},
                    "standard input brings one file; " CHECKOUT_REMEDY);
}

/* A further file that only one version has brings entries that came or went. */
static word_list files_of_version(struct invocation *invocation, size_t index)
{
    const char **operands = invocation->operands.items;
    word_list further = option_values(invocation, "--with"), files = {0};

    LIST_PUSH(invocation->arena, files, operands[index]);
    for (size_t i = 0; i < further.count; i++) {
        const char *own = path_beside(invocation->arena, operands[index], further.items[i]);

        if (is_regular_file(own) ||
            !is_regular_file(path_beside(invocation->arena, operands[!index], further.items[i])))
            LIST_PUSH(invocation->arena, files, own);
    }
    return files;
}

static bool compile_both(struct invocation *invocation, struct version versions[2])
{
    struct diagnostics *diagnostics = invocation->diagnostics;

    for (size_t i = 0; i < 2; i++) {
        size_t reported_before = diagnostics->list.count;

        versions[i].module = open_module_of(invocation, files_of_version(invocation, i), false);
        explain_missing_file(invocation, i, reported_before);
    }
    if (!versions[0].module || !versions[1].module)
        return false;

    const struct definition *older = versions[0].module->head, *newer = versions[1].module->head;
    /* A name that only comes from a file's name says nothing, so the new one then stands for both. */
    const char *name = older->has_own_name && newer->has_own_name ? NULL
                       : older->has_own_name                      ? older->name
                                                                  : newer->name;

    for (size_t i = 0; i < 2; i++) {
        size_t reported_before = diagnostics->list.count;

        versions[i].model = compile_module(diagnostics, versions[i].module, name);
        explain_missing_file(invocation, i, reported_before);
    }
    return versions[0].model && versions[1].model;
}

/* `git show` brings one file. Were the change in another, both sides would have read the new one. */
static void doubt_working_copy(struct invocation *invocation, const struct version versions[2],
                               change_list *changes)
{
    for (size_t i = 0; i < 2; i++) {
        const struct definition *definition = versions[i].module->head;

        if (names_standard_input(invocation->operands.items[i]) && definition->sources.count > 1) {
            const char *message =
                arena_printf(invocation->arena,
                             "%s was read as it is now, so a change in it goes unseen; " CHECKOUT_REMEDY,
                             definition->sources.items[1]->path);

            LIST_PUSH(invocation->arena, *changes,
                      (struct change){.path = "",
                                      .kind = CHANGE_UNDECIDED,
                                      .breaks = BREAKS_ANSWERS | BREAKS_READERS,
                                      .message = message});
        }
    }
}

static enum exit_status run_diff(struct invocation *invocation)
{
    struct version versions[2];

    if (!compile_both(invocation, versions))
        return EXIT_NO_ANSWER;

    change_list changes = compare_modules(versions[0].model, versions[1].model);

    doubt_working_copy(invocation, versions, &changes);

    bool breaks = changes_acceptance(&changes);

    if (has_option(invocation, "--json"))
        print_changes_as_json(invocation->arena, &changes, stdout);
    else
        print_changes(invocation->arena, &changes, stdout);
    for (size_t i = 0; i < changes.count; i++)
        breaks |= (changes.items[i].breaks & BREAKS_ROUTES) ||
                  ((changes.items[i].kind == CHANGE_C_INTERFACE || changes.items[i].kind == CHANGE_ADDED) &&
                   has_option(invocation, "--strict"));
    return breaks ? EXIT_NO : EXIT_YES;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "say what a change of definition breaks, with a payload that shows it",
    .details =
        "It exits 1 if what is accepted has changed, since a wider schema breaks deployed parsers too.\n"
        "It also exits 1 if it cannot decide, or if a route can no longer carry the schema.\n"
        "Modules are compared entry by entry; one that is gone exits 1, and a new one only with --strict.",
    .options =
        (const struct option[]){
            {.name = "--json",
             .help = "print {\"changes\": [{\"path\", \"kind\", \"breaks\", \"witness\", \"message\"}]}"},
            {.name = "--strict", .help = "also exit 1 on a change to the C interface alone"},
            LOAD_OPTIONS,
            ENTRY_OPTIONS,
            {.name = "--with",
             .value = "DEF",
             .help = "a further file of both modules, which lies beside OLD and NEW",
             .repeats = true},
            {0}},
    .examples = "tenon diff v1/invoice.yaml v2/invoice.yaml\n"
                "git show main:invoice.yaml | tenon diff - invoice.yaml",
    .run = run_diff,
};
