#include <string.h>

#include "cli/definition_operand.h"
#include "cli/route_options.h"
#include "driver/generate.h"
#include "names/names.h"
#include "support/path.h"

static void warn_of_new_name(struct invocation *invocation, const struct entry *entry)
{
    const char *wanted = name_as_identifier(invocation->arena, entry->definition->name);

    if (!has_option(invocation, "--name") && strcmp(wanted, entry->name) != 0)
        report_warning(
            invocation->diagnostics, (struct span){0}, "reserved-name",
            "C, libc or the runtime has taken the name '%s', so '%s' is used; --name chooses another", wanted,
            entry->name);
}

/* Else the program would run other checks than the commands do. Under another name it needs other functions.
 */
static bool check_hooks_agree(struct invocation *invocation, const struct entry *entry, const char *given)
{
    const char *own = entry->definition->hooks;

    /* Until the file exists, two spellings of its path cannot be told from two files. */
    if (!given || !own || is_same_file(given, own) || (!is_regular_file(given) && !is_regular_file(own)) ||
        strcmp(entry->name, model_name_from(invocation->arena, entry->definition->name)) != 0)
        return true;
    report_error(invocation->diagnostics, (struct span){0}, "other-hooks",
                 "the contract keeps its hooks in '%s', not in '%s'; name the same file in both places", own,
                 given);
    return false;
}

/* For build systems, which must know the files before the schema need exist. */
static enum exit_status print_choice(struct invocation *invocation, const char *what,
                                     const struct generate_options *options)
{
    bool wants_name = strcmp(what, "name") == 0;
    struct load_options load_options;

    if (!wants_name && strcmp(what, "hooks") != 0)
        return usage_error(invocation, "--print takes name or hooks, not '%s'", what);
    if (!read_load_options(invocation, &load_options))
        return EXIT_NO_ANSWER;
    load_options.names_only = true;

    const struct definition *definition =
        load_definition(invocation->diagnostics, invocation->operands.items[0], &load_options);

    if (!definition)
        return EXIT_NO_ANSWER;

    const char *given = option_value(invocation, "--name"),
               *name = model_name_from(invocation->arena, given ? given : definition->name);

    puts(wants_name ? name : hooks_path(invocation->arena, definition, name, options));
    return EXIT_YES;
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
    if (has_option(invocation, "--print"))
        return print_choice(invocation, option_value(invocation, "--print"), &options);

    const struct entry *entry =
        option_routes(invocation, &options.routes) ? compile_operand(invocation) : NULL;

    if (!entry || !check_hooks_agree(invocation, entry, options.hooks))
        return EXIT_NO_ANSWER;
    warn_of_new_name(invocation, entry);

    enum generate_result result = generate(invocation->diagnostics, entry, &options, stdout);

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
     .help = "where the hooks live if no contract says, in place of DIR/NAME_hooks.c",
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
