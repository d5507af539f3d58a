#include <string.h>

#include "cli/contract_option.h"
#include "cli/report_option.h"
#include "support/file.h"
#include "support/printable.h"
#include "tools/corpus/junit.h"
#include "tools/corpus/run.h"

static bool has_verdict(struct invocation *invocation, struct case_runner *runner,
                        struct tenon_string payload)
{
    if (run_payload(runner, payload) != TENON_MISUSE)
        return true;
    report_error(invocation->diagnostics, (struct span){0}, "misuse", "%s", runner->parser.misuse);
    return false;
}

static enum exit_status add_payload(struct invocation *invocation, struct case_runner *runner,
                                    const char *path)
{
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
    if (!store_case(invocation->diagnostics, corpus, &added))
        return EXIT_NO_ANSWER;
    printf("added to %s as %s%s%s\n", printable(invocation->arena, corpus),
           printable(invocation->arena, added.expect), failure ? ", and failing: " : "",
           failure ? printable(invocation->arena, failure) : "");
    return failure ? EXIT_NO : EXIT_YES;
}

static enum exit_status run_cases(struct invocation *invocation, struct case_runner *runner,
                                  const case_list *cases)
{
    struct arena *arena = invocation->arena;
    const char **failures = NEW_ARRAY(arena, const char *, cases->count),
               *junit = option_value(invocation, "--junit");
    enum tenon_route usual_route = runner->parser.route;
    size_t failed = 0;

    for (size_t i = 0; i < cases->count; i++) {
        const struct stored_case *stored = &cases->items[i];

        runner->parser.route = stored->route != TENON_ROUTE_NONE ? stored->route : usual_route;
        if (!has_verdict(invocation, runner, stored->payload))
            return EXIT_NO_ANSWER;
        failures[i] = case_failure(runner, stored);
        failed += failures[i] != NULL;
        if (failures[i])
            puts(printable(arena, arena_printf(arena, "%s: %s", case_place(arena, stored), failures[i])));
    }
    printf("%zu passed, %zu failed\n", cases->count - failed, failed);
    if (junit && !replace_files(invocation->diagnostics,
                                &(struct output_file){
                                    .path = junit,
                                    .text = junit_report(arena, runner->definition->name, cases, failures)},
                                1))
        return EXIT_NO_ANSWER;
    return failed ? EXIT_NO : EXIT_YES;
}

static case_list without_rule_cases(struct arena *arena, const struct entry *entry, const case_list *cases)
{
    case_list kept = {0};

    for (size_t i = 0; i < cases->count; i++)
        if (!expects_rule(entry, &cases->items[i]))
            LIST_PUSH(arena, kept, cases->items[i]);
    if (kept.count < cases->count)
        printf("--schema-only leaves out %zu cases that break a rule\n", cases->count - kept.count);
    return kept;
}

static enum exit_status run_with_judge(struct invocation *invocation, const struct judge *judge,
                                       const case_list *cases)
{
    struct case_runner runner = new_case_runner(invocation->arena, judge->definition);
    struct tenon_contract *contract = NULL;
    enum exit_status status = EXIT_NO_ANSWER;
    const char *added = option_value(invocation, "--add");

    if (option_route(invocation, &runner.parser.route) &&
        apply_contract_option(invocation, judge, &runner.parser, &contract))
        status = added ? add_payload(invocation, &runner, added) : run_cases(invocation, &runner, cases);
    tenon_contract_free(contract);
    return status;
}

/* Hooks bring the compiled parser with them; without any, it is asked for. */
static bool open_compiled_judge(struct invocation *invocation, struct judge *judge)
{
    return open_operand_judge(invocation, judge) &&
           (judge->library ||
            open_judge(invocation->diagnostics, judge->entry,
                       &(struct judge_options){.schema_only = judge->schema_only, .compiled = true}, judge));
}

static enum exit_status run_test(struct invocation *invocation)
{
    bool adds = has_option(invocation, "--add"), is_read = true;
    case_list cases = {0};
    struct judge judge;

    if (adds && (invocation->operands.count != 2 || strcmp(invocation->operands.items[1], "-") == 0))
        return usage_error(invocation, "--add takes one corpus to add to: a file or a folder");
    if (!adds && has_option(invocation, "--expect"))
        return usage_error(invocation, "--expect goes with --add");
    if (!check_report_option(invocation, "--junit"))
        return EXIT_NO_ANSWER;
    for (size_t i = 1; !adds && i < invocation->operands.count; i++)
        is_read &= read_cases(invocation->diagnostics, invocation->operands.items[i], &cases);
    if (!is_read || !open_compiled_judge(invocation, &judge))
        return EXIT_NO_ANSWER;

    if (judge.schema_only)
        cases = without_rule_cases(invocation->arena, judge.entry, &cases);

    enum exit_status status = run_with_judge(invocation, &judge, &cases);

    close_judge(&judge);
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
        "reject/. A case fails if its verdict, or the code, stage or path that it names, has changed.",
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
            {0}},
    .examples = "tenon corpus invoice.yaml | tenon test invoice.yaml - --schema-only\n"
                "tenon test invoice.yaml cases.jsonl --hooks invoice_hooks.c --junit report.xml\n"
                "tenon test invoice.yaml cases.jsonl --hooks invoice_hooks.c --add answer.json",
    .run = run_test,
};
