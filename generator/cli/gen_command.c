#include <string.h>

#include "cli/definition_operand.h"
#include "cli/route_options.h"
#include "driver/generate.h"
#include "model/names.h"

static void warn_of_new_name(struct invocation *invocation, const struct model *model)
{
    const char *wanted = name_as_identifier(invocation->arena, model->definition->name);

    if (!has_option(invocation, "--name") && strcmp(wanted, model->name) != 0)
        report_warning(
            invocation->diagnostics, (struct span){0}, "reserved-name",
            "C, libc or the runtime has taken the name '%s', so '%s' is used; --name chooses another", wanted,
            model->name);
}

static enum exit_status run_gen(struct invocation *invocation)
{
    struct generate_options options = {
        .folder = option_value(invocation, "--output"),
        .hooks = option_value(invocation, "--hooks"),
        .depfile = option_value(invocation, "--depfile"),
        .small = has_option(invocation, "--small"),
        .force = has_option(invocation, "--force"),
        .check = has_option(invocation, "--check"),
    };

    if (!options.folder[0])
        return usage_error(invocation, "-o needs a folder; '.' is the current one");

    const struct compilation *compilation =
        option_routes(invocation, &options.routes) ? compile_operand(invocation) : NULL;

    if (!compilation)
        return EXIT_NO_ANSWER;
    warn_of_new_name(invocation, compilation->model);

    enum generate_result result = generate(invocation->diagnostics, compilation, &options, stdout);

    return result == GENERATE_DONE ? EXIT_YES : result == GENERATE_STALE ? EXIT_NO : EXIT_NO_ANSWER;
}

static const struct option options[] = {
    {.name = "--output",
     .letter = 'o',
     .value = "DIR",
     .help = "the folder to write to",
     .required = true,
     .dash = DASH_REFUSED},
    NAME_OPTION,
    {.name = "--route",
     .value = "R",
     .help = "write this route's schema, in place of the definition's",
     .repeats = true},
    {.name = "--hooks",
     .value = "FILE",
     .help = "where the hooks live, in place of DIR/NAME_hooks.c",
     .dash = DASH_REFUSED},
    LOAD_OPTIONS,
    {.name = "--small", .help = "leave out the fast lane, for less code"},
    {.name = "--check", .help = "write nothing, and exit 1 if any file is stale"},
    {.name = "--force", .help = "also overwrite files that are yours, or another definition's"},
    {.name = "--depfile",
     .value = "FILE",
     .help = "list the files that were read, for Make or Ninja",
     .dash = DASH_REFUSED},
    {0},
};

const struct command gen_command = {
    .name = "gen",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "generate C types, a parser and each provider's schema",
    .details = "Writes NAME.h, NAME.c, NAME_routes.c, NAME.schema.json, NAME.ROUTE.json, NAME.gbnf and\n"
               "NAME.manifest.json. A file that would not change is not touched, and on failure none is.\n"
               "NAME_hooks.c is yours: it is written once. If no route is named, every route that can carry\n"
               "the schema is written. A file that gen did not write for this definition is never replaced.",
    .options = options,
    .examples = "tenon gen invoice.json -o generated\n"
                "tenon gen incident.yaml -o build --hooks src/incident_hooks.c --depfile build/incident.d\n"
                "tenon gen 'api.yaml#/components/schemas/Pet' -o generated --name pet --route openai-chat\n"
                "tenon gen invoice.json -o generated --check",
    .run = run_gen,
};
