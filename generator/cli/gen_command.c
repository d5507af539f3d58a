#include <string.h>

#include "cli/definition_operand.h"
#include "cli/route_options.h"
#include "driver/generate.h"
#include "names/names.h"
#include "support/path.h"

static void warn_of_new_name(struct invocation *invocation, const struct definition *head,
                             const struct model *model)
{
    const char *wanted = name_as_identifier(invocation->arena, head->name);

    if (!has_option(invocation, "--name") && strcmp(wanted, model->name) != 0)
        report_warning(
            invocation->diagnostics, (struct span){0}, "reserved-name",
            "C, libc or the runtime has taken the name '%s', so '%s' is used; --name chooses another", wanted,
            model->name);
}

/* Else the program would run other checks than the commands do. Under another name it needs other functions.
 */
static bool check_hooks_agree(struct invocation *invocation, const struct definition *head,
                              const struct model *model, const char *given)
{
    const char *own = head->hooks;

    /* Until the file exists, two spellings of its path cannot be told from two files. */
    if (!given || !own || is_same_file(given, own) || (!is_regular_file(given) && !is_regular_file(own)) ||
        strcmp(model->name, model_name_from(invocation->arena, head->name)) != 0)
        return true;
    report_error(invocation->diagnostics, (struct span){0}, "other-hooks",
                 "the definition keeps its hooks in '%s', not in '%s'; name the same file in both places",
                 own, given);
    return false;
}

/* For build systems, which must know the files before the schema need exist. */
static enum exit_status print_choice(struct invocation *invocation, const struct definition *head,
                                     const struct generate_options *options)
{
    const char *what = option_value(invocation, "--print"), *given = option_value(invocation, "--name");
    const char *name = model_name_from(invocation->arena, given ? given : head->name);

    if (strcmp(what, "name") != 0 && strcmp(what, "hooks") != 0)
        return usage_error(invocation, "--print takes name or hooks, not '%s'", what);
    puts(strcmp(what, "name") == 0 ? name : hooks_path(invocation->arena, head, name, options));
    return EXIT_YES;
}

/* NULL after an error. */
static const struct module *open_operands(struct invocation *invocation)
{
    struct module_options options;

    if (!read_module_options(invocation, &options))
        return NULL;
    if (invocation->operands.count > 1 && !options.name) {
        usage_error(invocation, "several files make one module, which needs --name NAME");
        return NULL;
    }
    options.load.names_only = has_option(invocation, "--print");
    arena_limit(invocation->arena);
    return open_module(invocation->diagnostics, invocation->operands, &options);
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

    const struct module *module =
        option_routes(invocation, &options.routes) ? open_operands(invocation) : NULL;

    if (module && has_option(invocation, "--print"))
        return print_choice(invocation, module->head, &options);

    const struct model *model =
        module ? compile_module(invocation->diagnostics, module, option_value(invocation, "--name")) : NULL;

    if (!model || !check_hooks_agree(invocation, module->head, model, options.hooks))
        return EXIT_NO_ANSWER;
    warn_of_new_name(invocation, module->head, model);

    enum generate_result result = generate(invocation->diagnostics, module->head, model, &options, stdout);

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
    ENTRY_OPTIONS,
    {.name = "--route",
     .value = "R",
     .help = "write this route's schema, in place of the definition's",
     .repeats = true},
    {.name = "--hooks",
     .value = "FILE",
     .help = "the hooks' file, if the definition names none (default DIR/NAME_hooks.c)",
     .dash = DASH_REFUSED},
    LOAD_OPTIONS,
    {.name = "--small", .help = "leave out the fast lane, for less code"},
    {.name = "--check", .help = "write nothing, and exit 1 if any file is stale"},
    {.name = "--force", .help = "also overwrite files that are yours, or another definition's"},
    {.name = "--print",
     .value = "WHAT",
     .help = "write nothing, and print the 'name' or the path of the 'hooks'"},
    {.name = "--depfile",
     .value = "FILE",
     .help = "list the files that were read, for Make or Ninja",
     .dash = DASH_REFUSED},
    {0},
};

const struct command gen_command = {
    .name = "gen",
    .operands = "DEF...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "generate C types, a parser and each provider's schema",
    .details =
        "Writes NAME.h, NAME.c, NAME_routes.c, NAME.schema.json, NAME.ROUTE.json, NAME.gbnf and\n"
        "NAME.manifest.json. A file that would not change is not touched, and on failure none is.\n"
        "NAME_hooks.c is yours: it is written once. If no route is named, every route that can carry\n"
        "the schema is written. A file that gen did not write for this definition is never replaced.\n\n"
        "Several files, a file of $defs, an OpenAPI document or a tools list give one module, with an\n"
        "entry for each. Its schemas are in NAME.schemas.json and NAME.dialects.json.",
    .options = options,
    .examples = "tenon gen invoice.json -o generated\n"
                "tenon gen incident.yaml -o build --hooks src/incident_hooks.c --depfile build/incident.d\n"
                "tenon gen 'api.yaml#/components/schemas/Pet' -o generated --name pet --route openai-chat\n"
                "tenon gen tools.json -o generated --name home\n"
                "tenon gen api.yaml -o generated --name shop --entry Pet --entry Order\n"
                "tenon gen invoice.json -o generated --check",
    .run = run_gen,
};
