#include <string.h>

#include "cli/contract_option.h"
#include "cli/report_option.h"
#include "support/file.h"
#include "support/printable.h"
#include "tools/corpus/junit.h"
#include "tools/corpus/run.h"

/* A module's entries, each ready to run cases. */
struct panel {
    const struct model *model;
    const struct judge *judges;
    struct case_runner *runners;
    const struct entry *implied; /* for cases that name none, or NULL */
    const char *picked_key;      /* of DEF#KEY or a single --entry; else NULL */
};

static bool has_verdict(struct invocation *invocation, struct case_runner *runner,
                        struct tenon_string payload)
{
    if (run_payload(runner, payload) != TENON_MISUSE)
        return true;
    report_error(invocation->diagnostics, (struct span){0}, "misuse", "%s", runner->parser.misuse);
    return false;
}

static enum exit_status add_payload(struct invocation *invocation, const struct panel *panel,
                                    const char *path)
{
    struct case_runner *runner = &panel->runners[0];
    /* Raw, since a program's parser is given every byte of an answer. */
    const struct source *file =
        read_file(invocation->diagnostics, path, (struct read_options){.limit = UINT32_MAX / 4, .raw = true});
    const char *corpus = invocation->operands.items[1], *expect = option_value(invocation, "--expect");

    if (!file || !has_verdict(invocation, runner, file->text))
        return EXIT_NO_ANSWER;

    struct stored_case added = case_of_verdict(runner, file->text),
                       wanted = {.payload = file->text, .expect = expect};
    const char *failure = expect ? case_failure(runner, &wanted) : NULL;

    if (failure)
        added = wanted;
    added.route = runner->parser.route;
    added.entry = panel->picked_key;
    if (!store_case(invocation->diagnostics, corpus, &added))
        return EXIT_NO_ANSWER;
    printf("added to %s as %s%s%s\n", printable(invocation->arena, corpus),
           printable(invocation->arena, added.expect), failure ? ", and failing: " : "",
           failure ? printable(invocation->arena, failure) : "");
    return failure ? EXIT_NO : EXIT_YES;
}

/* SIZE_MAX if the module has no entry for it. A case that names none is the principal's, or the implied
 * one's. */
static size_t entry_of_case(const struct panel *panel, const struct stored_case *stored)
{
    const struct model *model = panel->model;

    if (!is_linked(model))
        return !stored->entry || !panel->picked_key || strcmp(stored->entry, panel->picked_key) == 0
                   ? 0
                   : SIZE_MAX;

    const struct entry *entry =
        stored->entry || !panel->implied ? find_entry(model, stored->entry) : panel->implied;

    for (size_t i = 0; i < model->entries.count; i++)
        if (model->entries.items[i] == entry)
            return i;
    return SIZE_MAX;
}

static enum exit_status run_cases(struct invocation *invocation, const struct panel *panel,
                                  const case_list *cases)
{
    struct arena *arena = invocation->arena;
    const char **failures = NEW_ARRAY(arena, const char *, cases->count),
               *junit = option_value(invocation, "--junit");
    enum tenon_route usual_route = panel->runners[0].parser.route;
    size_t failed = 0;

    for (size_t i = 0; i < cases->count; i++) {
        const struct stored_case *stored = &cases->items[i];
        struct case_runner *runner = &panel->runners[entry_of_case(panel, stored)];

        runner->parser.route = stored->route != TENON_ROUTE_NONE ? stored->route : usual_route;
        if (!has_verdict(invocation, runner, stored->payload))
            return EXIT_NO_ANSWER;
        failures[i] = case_failure(runner, stored);
        failed += failures[i] != NULL;
        if (failures[i])
            puts(printable(arena, arena_printf(arena, "%s: %s", case_place(arena, stored), failures[i])));
    }
    printf("%zu passed, %zu failed\n", cases->count - failed, failed);
    if (junit &&
        !replace_files(invocation->diagnostics,
                       &(struct output_file){
                           .path = junit, .text = junit_report(arena, panel->model->name, cases, failures)},
                       1))
        return EXIT_NO_ANSWER;
    return failed ? EXIT_NO : EXIT_YES;
}

/* A case that no entry would run must not pass in silence, unless the user has picked the entries. */
static bool choose_cases(struct invocation *invocation, const struct panel *panel, case_list *cases)
{
    bool are_picked = panel->picked_key || has_option(invocation, "--entry");
    size_t kept = 0, of_others = 0, of_rules = 0;

    for (size_t i = 0; i < cases->count; i++) {
        const struct stored_case *stored = &cases->items[i];
        size_t index = entry_of_case(panel, stored);

        if (index == SIZE_MAX && !(are_picked && stored->entry)) {
            report_error(invocation->diagnostics, (struct span){0}, "unknown-entry",
                         "%s %s; give it an \"entry\" that the module has, or test it against DEF#KEY",
                         case_place(invocation->arena, stored),
                         stored->entry
                             ? arena_printf(invocation->arena, "is for the unknown entry '%s'", stored->entry)
                             : "names no entry");
            return false;
        }
        if (index == SIZE_MAX)
            of_others++;
        else if (panel->judges->schema_only && expects_rule(panel->judges[index].entry, stored))
            of_rules++;
        else
            cases->items[kept++] = *stored;
    }
    if (of_others && of_others == cases->count) {
        report_error(invocation->diagnostics, (struct span){0}, "empty-corpus",
                     "every case is for another entry");
        return false;
    }
    if (of_others)
        printf("left out %zu cases of other entries\n", of_others);
    if (of_rules)
        printf("--schema-only leaves out %zu cases that break a rule\n", of_rules);
    cases->count = kept;
    return true;
}

static struct panel seat_judges(struct invocation *invocation, const struct model *model,
                                const struct judge *judges, enum tenon_route route)
{
    const struct entry *implied = implied_entry(invocation, model);
    struct panel panel = {model, judges,
                          NEW_ARRAY(invocation->arena, struct case_runner, model->entries.count), implied,
                          implied && implied->definition->holder ? implied->definition->pointer : NULL};

    for (size_t i = 0; i < model->entries.count; i++) {
        panel.runners[i] = new_case_runner(invocation->arena, judges[i].definition);
        panel.runners[i].parser.route = route;
    }
    return panel;
}

static enum exit_status run_with_judges(struct invocation *invocation, const struct model *model,
                                        const struct judge *judges, case_list *cases)
{
    struct tenon_contract *contract = NULL;
    enum exit_status status = EXIT_NO_ANSWER;
    enum tenon_route route = TENON_ROUTE_NONE;
    const char *added = option_value(invocation, "--add");

    if (!option_route(invocation, &route))
        return EXIT_NO_ANSWER;

    struct panel panel = seat_judges(invocation, model, judges, route);

    if (added && !panel.implied)
        return usage_error(invocation, "--add needs to know the payload's entry; name it, as in DEF#KEY");
    if (choose_cases(invocation, &panel, cases) && check_contract_has_entry(invocation, model) &&
        apply_contract_option(invocation, judges, &panel.runners[0].parser, &contract))
        status = added ? add_payload(invocation, &panel, added) : run_cases(invocation, &panel, cases);
    tenon_contract_free(contract);
    return status;
}

static enum exit_status run_test(struct invocation *invocation)
{
    bool adds = has_option(invocation, "--add"), is_read = true;
    case_list cases = {0};

    if (adds && (invocation->operands.count != 2 || strcmp(invocation->operands.items[1], "-") == 0))
        return usage_error(invocation, "--add takes one corpus to add to: a file or a folder");
    if (!adds && has_option(invocation, "--expect"))
        return usage_error(invocation, "--expect goes with --add");
    if (!check_report_option(invocation, "--junit"))
        return EXIT_NO_ANSWER;
    for (size_t i = 1; !adds && i < invocation->operands.count; i++)
        is_read &= read_cases(invocation->diagnostics, invocation->operands.items[i], &cases);

    const struct model *model = is_read ? compile_operand_module(invocation, true) : NULL;
    struct judge *judges = model ? open_model_judges(invocation, model, true) : NULL;

    if (!judges)
        return EXIT_NO_ANSWER;

    enum exit_status status = run_with_judges(invocation, model, judges, &cases);

    close_judge(judges);
    return status;
}

const struct command test_command = {
    .name = "test",
    .operands = "DEF CORPUS...",
    .min_operands = 2,
    .max_operands = SIZE_MAX,
    .summary = "run corpora through the compiled parser and its hooks",
    .details =
        "A corpus is JSON Lines, as tenon corpus prints them, or a folder with payloads in accept/ and\n"
        "reject/. A case fails if its verdict, or the code, stage or path that it names, has changed.\n"
        "For a whole module, each case names its \"entry\".",
    .options =
        (const struct option[]){
            HOOKS_OPTION,
            {.name = "--contract", .value = "FILE", .help = "the contract whose evidence and settings apply"},
            {.name = "--route",
             .value = "R",
             .help = "payloads answer this route's dialect, unless a case names its own"},
            {.name = "--junit", .value = "FILE", .help = "also write a JUnit report", .dash = DASH_REFUSED},
            {.name = "--add",
             .value = "FILE",
             .help = "add these very bytes to the corpus, labelled with today's verdict"},
            {.name = "--expect",
             .value = "LABEL",
             .help = "with --add: accepted, rejected or a code, if you know better"},
            SCHEMA_ONLY_OPTION,
            LOAD_OPTIONS,
            NAME_OPTION,
            ENTRY_OPTIONS,
            WITH_OPTION,
            {0}},
    .examples = "tenon corpus invoice.yaml | tenon test invoice.yaml - --schema-only\n"
                "tenon test invoice.yaml cases.jsonl --hooks invoice_hooks.c --junit report.xml\n"
                "tenon test invoice.yaml cases.jsonl --hooks invoice_hooks.c --add answer.json",
    .run = run_test,
};
