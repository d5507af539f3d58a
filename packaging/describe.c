/* Prints the manual page or a shell's completion, from the same tables as `tenon --help`. */
#include <string.h>

#include "cli/commands.h"
#include "provider.h"

static bool takes_route(const struct option *option)
{
    return strcmp(option->name, "--route") == 0;
}

static void print_routes(const char *separator)
{
    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        printf("%s%s", route > TENON_ROUTE_NONE + 1 ? separator : "",
               tenon_route_name((enum tenon_route)route));
}

static void print_variables(void)
{
    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        const struct tenon_address *address = tenon_provider_of((enum tenon_route)route, NULL)->address;

        printf(".TP\nOn the route %s\nThe key is in", tenon_route_name((enum tenon_route)route));
        for (size_t i = 0; i < TENON_MAX_KEY_SOURCES && address->keys[i].variable; i++)
            printf("%s %s", i ? " or" : "", address->keys[i].variable);
        if (address->base_variable)
            printf(", and %s may give another URL", address->base_variable);
        puts(".");
    }
}

/* Text in which no line is a request, and whose hyphens and quotes can be pasted into a shell. */
static void print_roff(const char *text, const char *end)
{
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n'))
            fputs("\\&", stdout);
        if (strchr("\\-'", *at))
            fputs(*at == '\\' ? "\\e" : *at == '-' ? "\\-" : "\\(aq", stdout);
        else
            putchar(*at);
    }
    fputs(end, stdout);
}

static void print_manual_option(const struct option *option)
{
    fputs(".TP\n\\fB", stdout);
    if (option->letter)
        printf("\\-%c, ", option->letter);
    print_roff(option->name, "\\fR \\fI");
    print_roff(option->value ? option->value : "", "\\fR\n");
    print_roff(option->help, option->required  ? " (required)\n"
                             : option->repeats ? " (may be repeated)\n"
                                               : "\n");
}

static void print_manual_command(const struct command *command)
{
    printf(".SS tenon %s ", command->name);
    print_roff(command->operands, "\nTo ");
    print_roff(command->summary, ".\n");
    if (command->details)
        print_roff(command->details, "\n");
    for (const struct option *option = command->options; option && option->name; option++)
        print_manual_option(option);
    puts(".PP\n.EX");
    print_roff(command->examples, "\n.EE\n");
}

static void print_manual(void)
{
    puts(".TH TENON 1 \"\" \"tenon " TENON_VERSION "\"\n"
         ".nh\n.ad l\n" /* so that no option or variable is hyphenated */
         ".SH NAME\ntenon \\- turn a schema into a strict C parser for a language model's answers\n"
         ".SH SYNOPSIS\n.B tenon\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
         ".SH DESCRIPTION\n.I DEF\nis a definition: a JSON Schema, or a tenon file that adds rules and "
         "limits to one.\nEither may be JSON or YAML.\n"
         ".IB DEF #/pointer\npicks one schema out of a larger document.\n"
         "A file named \\- is standard input.\nData goes to standard output, and diagnostics to standard "
         "error.\n"
         ".SH COMMANDS");
    for (size_t i = 0; commands[i]; i++)
        print_manual_command(commands[i]);
    puts(".SH ROUTES");
    print_routes(",\n");
    puts("\n.SH ENVIRONMENT\n.TP\n.B CC\nCompiles hooks; cc by default.\nIt may include flags.\n"
         ".TP\n.B TMPDIR\nWhere hooks are compiled, and where the tasks of \\-\\-lines are kept.\n"
         ".TP\n.B SSL_CERT_FILE\nOther authorities for TLS.\n"
         ".TP\n.B GOOGLE_CLOUD_PROJECT, GOOGLE_CLOUD_LOCATION\nThe project and the location for vertex.\n"
         ".TP\n.B AWS_REGION, AWS_DEFAULT_REGION\nThe region for bedrock.");
    print_variables();
    puts(
        ".SH EXIT STATUS\n.TP\n0\nAll is well.\n.TP\n1\nSomething was rejected, refused, stale or breaking.\n"
        ".TP\n2\nAn error, such as bad usage, a bad definition or a failed call.");
}

static void print_bash(void)
{
    puts("_tenon()\n{\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n\n    if ((COMP_CWORD == 1)); then");
    fputs("        words='--help --version", stdout);
    for (size_t i = 0; commands[i]; i++)
        printf(" %s", commands[i]->name);
    fputs("'\n    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --route ]]; then\n        words='", stdout);
    print_routes(" ");
    puts("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (size_t i = 0; commands[i]; i++) {
        printf("        %s) words='--help", commands[i]->name);
        for (const struct option *option = commands[i]->options; option && option->name; option++)
            printf(" %s", option->name);
        puts("' ;;");
    }
    puts("        esac\n    fi\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n"
         "complete -o default -F _tenon tenon");
}

/* Within single quotes, and the brackets of a description. */
static void print_zsh_text(const char *text)
{
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\'", stdout);
        else if (strchr("[]:\\$`", *text))
            putchar('\\');
        putchar(*text);
    }
}

static void print_zsh_option(const struct option *option, const char *spelling)
{
    printf("        '%s%s[", option->repeats ? "*" : "", spelling);
    print_zsh_text(option->help);
    fputs("]", stdout);
    if (takes_route(option)) {
        fputs(":route:(", stdout);
        print_routes(" ");
        fputs(")", stdout);
    } else if (option->value) {
        fputs(":value:_files", stdout);
    }
    puts("' \\");
}

static void print_zsh(void)
{
    puts("#compdef tenon\n\nif ((CURRENT == 2)); then\n    _values command \\");
    for (size_t i = 0; commands[i]; i++) {
        printf("        '%s[", commands[i]->name);
        print_zsh_text(commands[i]->summary);
        puts(commands[i + 1] ? "]' \\" : "]'");
    }
    puts("    return\nfi\n\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (size_t i = 0; commands[i]; i++) {
        printf("%s)\n    _arguments \\\n", commands[i]->name);
        for (const struct option *option = commands[i]->options; option && option->name; option++) {
            print_zsh_option(option, option->name);
            if (option->letter)
                print_zsh_option(option, (const char[]){'-', option->letter, '\0'});
        }
        puts("        '--help[explain the command]' '*:file:_files'\n    ;;");
    }
    puts("esac");
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } forms[] = {{"man", print_manual}, {"bash", print_bash}, {"zsh", print_zsh}};

    for (size_t i = 0; count == 2 && i < COUNT_OF(forms); i++) {
        if (strcmp(arguments[1], forms[i].name) == 0) {
            forms[i].print();
            return fflush(stdout) == 0 ? EXIT_YES : EXIT_NO_ANSWER;
        }
    }
    fputs("Usage: describe man|bash|zsh\n", stderr);
    return EXIT_NO_ANSWER;
}
