#include "cli/program.h"

#include <errno.h>
#include <string.h>

enum {
    OPTION_COLUMN = 26
};

static void print_overview(const struct command *const *commands, FILE *stream)
{
    fputs("tenon turns a schema into a strict C parser for a language model's answers.\n\n"
          "Usage: tenon COMMAND [ARGUMENTS]\n\nCommands:\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-10s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nDEF is a JSON Schema or a contract, in JSON or YAML. A file named - is standard input.\n"
          "Exit status: 0 yes, 1 no (rejected, refused, stale, breaking), 2 no answer.\n\n"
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

static void print_help(const struct command *command)
{
    printf("tenon %s: %s\n\nUsage: tenon %s%s%s", command->name, command->summary, command->name,
           command->operands[0] ? " " : "", command->operands);
    for (const struct option *option = command->options; option && option->name; option++)
        if (option->required)
            printf(" %s %s", option->name, option->value);
    puts(command->options ? " [OPTIONS]" : "");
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
            print_help(invocation->command);
            return EXIT_YES;
        }
    }
    return parse_arguments(invocation, count, arguments) ? invocation->command->run(invocation)
                                                         : EXIT_NO_ANSWER;
}

static enum exit_status dispatch(const struct command *const *commands, struct invocation *invocation,
                                 int count, char **arguments)
{
    if (count == 0) {
        print_overview(commands, stderr);
        return EXIT_NO_ANSWER;
    }
    if (is_help(arguments[0]) || strcmp(arguments[0], "help") == 0) {
        print_overview(commands, stdout);
        return EXIT_YES;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        puts("tenon " TENON_VERSION);
        return EXIT_YES;
    }
    for (; *commands; commands++) {
        if (strcmp((*commands)->name, arguments[0]) == 0) {
            invocation->command = *commands;
            return run_command(invocation, count - 1, arguments + 1);
        }
    }
    report_error(invocation->diagnostics, (struct span){0}, "usage", "unknown command '%s'", arguments[0]);
    report_note(invocation->diagnostics, (struct span){0}, "'tenon --help' lists the commands");
    return EXIT_NO_ANSWER;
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
