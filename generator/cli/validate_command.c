#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/contract_option.h"
#include "tools/validate/validate.h"

enum {
    MAX_JOBS = 256
};

static bool read_options(struct invocation *invocation, struct validation *validation)
{
    uint64_t jobs = 1;

    *validation = (struct validation){.output = stdout,
                                      .json = has_option(invocation, "--json"),
                                      .with_value = has_option(invocation, "--value"),
                                      .on_terminal = isatty(STDOUT_FILENO),
                                      .progress = isatty(STDERR_FILENO) ? stderr : NULL};
    tenon_parser_init(&validation->parser, NULL, 0);
    if (validation->with_value && !validation->json) {
        usage_error(invocation, "--value adds to the output of --json; give both");
        return false;
    }
    if (has_option(invocation, "--follow") && has_option(invocation, "--lines")) {
        usage_error(invocation,
                    "--follow takes a file as one payload, and --lines as many; give one of them");
        return false;
    }
    if (!option_number(invocation, "--jobs", 1, MAX_JOBS, &jobs))
        return false;
    validation->jobs = (size_t)jobs;
    return option_route(invocation, &validation->parser.route) && check_standard_input(invocation);
}

static void suggest_lines(struct invocation *invocation)
{
    for (size_t i = 1; i < invocation->operands.count; i++) {
        const char *path = invocation->operands.items[i], *extension = strrchr(path, '.');

        if (extension && (strcasecmp(extension, ".jsonl") == 0 || strcasecmp(extension, ".ndjson") == 0))
            report_warning(invocation->diagnostics, (struct span){0}, "one-payload",
                           "'%s' was judged as one payload; give --lines if each line is one", path);
    }
}

static enum exit_status validate_operands(struct invocation *invocation, struct validation *validation)
{
    bool by_line = has_option(invocation, "--lines"), is_whole = true;
    bool (*validate)(struct diagnostics *, struct validation *, const char *) =
        by_line                              ? validate_lines
        : has_option(invocation, "--follow") ? validate_arriving
                                             : validate_file;

    /* A program matches verdicts to payloads by their order, so for it the first gap is the end. */
    for (size_t i = 1; i < invocation->operands.count && (is_whole || !validation->json); i++)
        is_whole &= validate(invocation->diagnostics, validation, invocation->operands.items[i]);
    if (!is_whole)
        return EXIT_NO_ANSWER;
    if (!by_line && validation->rejected_count)
        suggest_lines(invocation);
    if (by_line && !validation->json)
        printf("%" PRIu64 " accepted, %" PRIu64 " rejected\n", validation->accepted_count,
               validation->rejected_count);
    return validation->rejected_count ? EXIT_NO : EXIT_YES;
}

static void add_entries(struct arena *arena, const struct model *model, const struct judge *judges,
                        bool tools, struct validation *validation)
{
    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];

        if ((entry->c_tag != NULL) == tools)
            LIST_PUSH(arena, validation->entries,
                      (struct tenon_callee){entry->key ? entry->key : "", judges[i].definition});
    }
}

/* False after a usage error. */
static bool choose_definitions(struct invocation *invocation, const struct model *model,
                               const struct judge *judges, struct validation *validation)
{
    if (implied_entry(invocation, model)) {
        validation->definition = judges[0].definition;
        return true;
    }
    if (has_option(invocation, "--follow")) {
        usage_error(invocation, "--follow needs to know the payload's entry; name it, as in DEF#KEY");
        return false;
    }
    add_entries(invocation->arena, model, judges, true, validation);
    add_entries(invocation->arena, model, judges, false, validation);
    validation->tool_count = model->tools.count;
    return check_contract_has_entry(invocation, model);
}

static enum exit_status run_validate(struct invocation *invocation)
{
    enum exit_status status = EXIT_NO_ANSWER;
    struct tenon_contract *contract = NULL;
    struct validation validation;

    if (invocation->operands.count == 1)
        LIST_PUSH(invocation->arena, invocation->operands, "-");
    /* Starting libcrypto takes as long as judging a megabyte. */
    invocation->needs_no_digests = !has_option(invocation, "--contract") &&
                                   !has_option(invocation, "--hooks") && !has_option(invocation, "--with");

    const struct model *model =
        read_options(invocation, &validation) ? compile_operand_module(invocation, true) : NULL;
    struct judge *judges = model ? open_model_judges(invocation, model, false) : NULL;

    if (!judges)
        return EXIT_NO_ANSWER;
    if (choose_definitions(invocation, model, judges, &validation) &&
        apply_contract_option(invocation, judges, &validation.parser, &contract))
        status = validate_operands(invocation, &validation);
    tenon_contract_free(contract);
    close_judge(judges);
    return status;
}

static const struct option options[] = {
    {.name = "--lines", .help = "each line is a payload (JSON Lines)"},
    {.name = "--follow", .help = "judge a payload as it arrives, and stop at its first certain violation"},
    {.name = "--json", .help = "print a line of JSON for each payload"},
    {.name = "--value", .help = "with --json, add the value as written back from its struct"},
    {.name = "--route", .value = "R", .help = "the payloads answer this route's dialect of the schema"},
    {.name = "--contract", .value = "FILE", .help = "take evidence, settings and limits from this contract"},
    {.name = "--jobs",
     .letter = 'j',
     .value = "N",
     .help = "with --lines, judge on N threads; the order stays"},
    LOAD_OPTIONS,
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    NAME_OPTION,
    ENTRY_OPTIONS,
    WITH_OPTION,
    {0},
};

const struct command validate_command = {
    .name = "validate",
    .operands = "DEF [FILE...]",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "judge payloads as the generated parser would",
    .details = "With no FILE it reads standard input. It exits 0 if every payload is accepted, and 1 if any "
               "is\nrejected.\n"
               "If DEF is a whole module, a payload is {\"entry\": KEY, \"value\": ...}, or a "
               "tool's\n{\"name\": KEY, \"arguments\": ...}.",
    .options = options,
    .examples = "tenon validate invoice.json answer.json\n"
                "tenon validate 'api.yaml#Pet' pet.json\n"
                "tenon validate invoice.json answers.jsonl --lines --json --jobs 4\n"
                "tenon validate incident.yaml answer.json --contract contract.json --route openai-chat",
    .run = run_validate,
};
