#include "cli/program.h"

#include <errno.h>
#include <string.h>

#include "support/spelling.h"

enum {
    OPTION_COLUMN = 26,
    ROUTES_IN_A_LINE = 6
};

static void print_overview(const struct command *const *commands, FILE *stream)
{
    fputs("tenon turns a schema into a strict C parser for a language model's answers.\n\n"
          "Usage: tenon COMMAND [ARGUMENTS]\n\nCommands:\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nRoutes, which are the ways to reach a model:", stream);
    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        fprintf(stream, "%s %s", (route - 1) % ROUTES_IN_A_LINE ? "" : "\n ",
                tenon_route_name((enum tenon_route)route));
    fputs("\n\nDEF is a definition: a JSON Schema, or a tenon file that adds rules and limits to one.\n"
          "Either may be JSON or YAML. A file named - is standard input.\n\n"
          "Exit status: 0 all is well; 1 something was rejected, refused, stale or breaking;\n"
          "2 an error, such as bad usage, a bad definition or a failed call.\n\n"
          "Examples:\n"
          "  tenon gen invoice.json -o generated\n"
          "  tenon validate invoice.json answer.json\n\n"
          "'tenon COMMAND --help' explains a command, and 'tenon --version' prints the release.\n",
          stream);
}

static void print_options(const struct option *options)
{
    puts("\nOptions:");
    for (const struct option *option = options; option->name; option++) {
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");

        width += printf("%s %s", option->name, option->value ? option->value : "");
        printf("%*s%s%s\n", width < OPTION_COLUMN ? OPTION_COLUMN - width : 1, "", option->help,
               option->repeats ? " (may be repeated)" : "");
    }
}

static void print_help(struct arena *arena, const struct command *command)
{
    printf("tenon %s: %s\n\nUsage: %s\n", command->name, command->summary, command_synopsis(arena, command));
    if (command->details)
        printf("\n%s\n", command->details);
    if (command->options)
        print_options(command->options);
    puts("\nExamples:");
    for (const char *line = command->examples; *line; line += *line == '\n') {
        int size = (int)strcspn(line, "\n");

        printf("  %.*s\n", size, line);
        line += size;
    }
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static enum exit_status run_command(struct invocation *invocation, int count, char **arguments)
{
    for (int i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (is_help(arguments[i])) {
            print_help(invocation->arena, invocation->command);
            return EXIT_YES;
        }
    }
    return parse_arguments(invocation, count, arguments) ? invocation->command->run(invocation)
                                                         : EXIT_NO_ANSWER;
}

/* NULL after an error. */
static const struct command *find_command(const struct command *const *commands,
                                          struct diagnostics *diagnostics, const char *word)
{
    struct suggestion suggestion = {.written = string_of(word)};

    for (; *commands; commands++) {
        const char *name = (*commands)->name;

        if (strcmp(name, word) == 0)
            return *commands;
        consider_spelling(&suggestion, name);
        if (strncmp(name, word, strlen(name)) == 0)
            suggestion.meant = name;
    }
    report_error(diagnostics, (struct span){0}, "usage", "unknown command '%s'%s", word,
                 did_you_mean(diagnostics->arena, &suggestion));
    report_note(diagnostics, (struct span){0}, "the command comes first; 'tenon --help' lists them");
    return NULL;
}

static enum exit_status dispatch(const struct command *const *commands, struct invocation *invocation,
                                 int count, char **arguments)
{
    if (count == 0) {
        print_overview(commands, stderr);
        return EXIT_NO_ANSWER;
    }

    bool wants_help = is_help(arguments[0]) || strcmp(arguments[0], "help") == 0;

    if (wants_help && count == 1) {
        print_overview(commands, stdout);
        return EXIT_YES;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("tenon " TENON_VERSION);
        return EXIT_YES;
    }
    invocation->command = find_command(commands, invocation->diagnostics, arguments[wants_help ? 1 : 0]);
    if (!invocation->command)
        return EXIT_NO_ANSWER;
    if (!wants_help)
        return run_command(invocation, count - 1, arguments + 1);
    print_help(invocation->arena, invocation->command);
    return EXIT_YES;
}

int run_program(const struct command *const *commands, int count, char **arguments)
{
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct invocation invocation = {.arena = &arena, .diagnostics = &diagnostics};
    enum exit_status status = dispatch(commands, &invocation, count - 1, arguments + 1);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        report_error(&diagnostics, (struct span){0}, "cannot-write", "cannot write to standard output: %s",
                     strerror(errno));
        status = EXIT_NO_ANSWER;
    }
    print_diagnostics(&diagnostics, stderr);
    arena_free(&arena);
    return (int)status;
}
