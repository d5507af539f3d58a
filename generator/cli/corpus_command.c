#include <string.h>

#include "cli/contract_option.h"
#include "route/dialect.h"
#include "tools/corpus/run.h"

static bool hooks_overturn(struct case_runner *runner, const struct corpus_case *labelled)
{
    if (labelled->violation.stage && labelled->violation.stage <= TENON_STAGE_SEMANTICS)
        return false;
    run_payload(runner, labelled->payload);
    for (size_t i = 0; i < runner->parser.violation_count; i++)
        if (strcmp(runner->parser.violations[i].keyword, "hook") == 0)
            return true;
    return false;
}

/* Cases are made from the schema and the rules, so a hook may reject what they would let through. */
static void drop_overturned_cases(struct invocation *invocation, const struct judge *judge,
                                  const struct rule_context *context, struct corpus *corpus)
{
    static const struct tenon_manifest no_evidence;
    size_t kept = 0;
    struct case_runner runner = new_case_runner(invocation->arena, judge->definition);

    runner.parser.evidence = context->evidence ? context->evidence : &no_evidence;
    runner.parser.settings = context->settings;
    for (size_t i = 0; i < corpus->cases.count; i++)
        if (!hooks_overturn(&runner, &corpus->cases.items[i]))
            corpus->cases.items[kept++] = corpus->cases.items[i];
    if (kept < corpus->cases.count)
        report_note(invocation->diagnostics, (struct span){0},
                    "left out %zu cases that the hooks reject; --schema-only keeps them",
                    corpus->cases.count - kept);
    corpus->cases.count = kept;
}

struct corpus_request {
    const struct tenon_contract *contract; /* or NULL */
    uint64_t seed;
    bool as_suite;
};

/* The judge is NULL unless hooks run. An entry's work is freed before the next begins. */
static void print_cases(struct invocation *invocation, const struct entry *linked, const struct judge *judge,
                        const struct corpus_request *request)
{
    struct arena scratch = arena_beside(invocation->arena);
    struct entry entry = *linked->alone;
    struct rule_context context = {0};

    entry.arena = &scratch;
    if (entry.rules && !has_option(invocation, "--schema-only"))
        context.rules = &entry.rules->tables;
    if (request->contract) {
        context.evidence = &request->contract->terms.evidence;
        context.settings = &request->contract->terms.settings;
    }

    struct corpus corpus = make_corpus(&entry, &context, request->seed);

    if (judge)
        drop_overturned_cases(invocation, judge, &context, &corpus);
    if (request->as_suite)
        print_suite(&scratch, &corpus, linked->key ? linked->key : linked->name,
                    string_of(lower_to_route(&entry, TENON_ROUTE_NONE)->schema), stdout);
    else
        print_corpus(&scratch, &corpus, linked->key, stdout);
    if (context.rules && entry.rules->cites_evidence && !request->contract)
        report_warning(invocation->diagnostics, (struct span){0}, "unreached",
                       "no accepted case cites evidence; give --contract FILE to draw on its manifest");
    report_coverage(invocation->diagnostics, &corpus, &entry);
    arena_free(&scratch);
}

static enum exit_status print_module_cases(struct invocation *invocation, const struct model *model,
                                           const struct corpus_request *request)
{
    bool has_hooks = has_option(invocation, "--hooks") ||
                     (model->entries.items[0]->definition->hooks && !has_option(invocation, "--schema-only"));
    struct judge *judges = has_hooks ? open_model_judges(invocation, model, false) : NULL;

    if (has_hooks && !judges)
        return EXIT_NO_ANSWER;
    for (size_t i = 0; i < model->entries.count; i++) {
        fputs(!request->as_suite ? "" : i ? ",\n" : "[", stdout);
        print_cases(invocation, model->entries.items[i], judges ? &judges[i] : NULL, request);
    }
    fputs(request->as_suite ? "]\n" : "", stdout);
    if (judges)
        close_judge(judges);
    return EXIT_YES;
}

static enum exit_status run_corpus(struct invocation *invocation)
{
    const char *format = option_value(invocation, "--format");
    bool as_suite = format && strcmp(format, "suite") == 0;
    uint64_t seed = 1;

    if (format && !as_suite && strcmp(format, "lines") != 0)
        return usage_error(invocation, "--format takes lines or suite, not '%s'", format);
    if (!option_number(invocation, "--seed", 0, UINT64_MAX, &seed))
        return EXIT_NO_ANSWER;

    const struct model *model = compile_operand_module(invocation, true);
    struct tenon_contract *contract;

    if (!model || !check_contract_has_entry(invocation, model) ||
        !read_fitting_contract(invocation, model->entries.items[0]->parser, &contract))
        return EXIT_NO_ANSWER;

    enum exit_status status =
        print_module_cases(invocation, model, &(struct corpus_request){contract, seed, as_suite});

    tenon_contract_free(contract);
    return status;
}

const struct command corpus_command = {
    .name = "corpus",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print labelled payloads that reach each constraint and rule",
    .details =
        "Each line is a case: {\"payload\": TEXT, \"expect\": \"accepted\" or a code, \"stage\", \"path\", "
        "\"about\"}.\n"
        "Each rejected case breaks one constraint or rule. Those that no case reaches are listed on\n"
        "standard error. For a whole module, each case names its \"entry\".",
    .options =
        (const struct option[]){
            {.name = "--seed", .value = "N", .help = "equal seeds give equal bytes; 1 by default"},
            {.name = "--format",
             .value = "F",
             .help = "lines, or suite for the JSON Schema Test Suite's format"},
            {.name = "--contract",
             .value = "FILE",
             .help = "cite this contract's evidence, and heed its settings"},
            HOOKS_OPTION,
            SCHEMA_ONLY_OPTION,
            NAME_OPTION,
            ENTRY_OPTIONS,
            WITH_OPTION,
            LOAD_OPTIONS,
            {0}},
    .examples = "tenon corpus invoice.json > invoice.cases.jsonl\n"
                "tenon corpus invoice.json --seed 7 --format suite > invoice.suite.json",
    .run = run_corpus,
};
