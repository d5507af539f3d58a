#include "cli/command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/spelling.h"

enum exit_status usage_error(struct invocation *invocation, const char *format, ...)
{
    struct text message = text_new(invocation->arena);
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    report_error(invocation->diagnostics, (struct span){0}, "usage", "%s", message.data);
    report_note(invocation->diagnostics, (struct span){0}, "see 'tenon %s --help'",
                invocation->command->name);
    return EXIT_NO_ANSWER;
}

const char *command_synopsis(struct arena *arena, const struct command *command)
{
    struct text text = text_new(arena);

    text_printf(&text, "tenon %s%s%s", command->name, command->operands[0] ? " " : "", command->operands);
    for (const struct option *option = command->options; option && option->name; option++)
        if (option->required)
            text_printf(&text, " %s %s", option->name, option->value);
    text_add(&text, command->options ? " [OPTIONS]" : "");
    return text.data;
}

bool names_standard_input(const char *word)
{
    return word[0] == '-' && (word[1] == '\0' || word[1] == '#');
}

static struct suggestion suggest_option(const struct command *command, const char *word)
{
    struct suggestion suggestion = {.written = {word, strcspn(word, "=")}};

    for (const struct option *option = command->options; option && option->name; option++)
        consider_spelling(&suggestion, option->name);
    return suggestion;
}

/* Finds the option that the word spells, and any value that is attached to it. */
static const struct option *find_option(const struct command *command, const char *word, const char **value)
{
    struct suggestion suggestion = suggest_option(command, word);
    /* -open is a slip for --open, and never -o pen. */
    bool lacks_a_dash = suggestion.meant && suggestion.distance == 0;

    for (const struct option *option = command->options; option && option->name; option++) {
        size_t size = strlen(option->name);

        if (option->letter && word[0] == '-' && word[1] == option->letter && !lacks_a_dash) {
            *value = word[2] ? word + 2 : NULL;
            return option;
        }
        if (strncmp(word, option->name, size) == 0 && (word[size] == '\0' || word[size] == '=')) {
            *value = word[size] ? word + size + 1 : NULL;
            return option;
        }
    }
    return NULL;
}

static void refuse_option(struct invocation *invocation, const char *word)
{
    struct suggestion suggestion = suggest_option(invocation->command, word);

    usage_error(invocation, "unknown option '%.*s'%s", (int)suggestion.written.size, word,
                did_you_mean(invocation->arena, &suggestion));
}

/* A script's empty variable leaves "-o --check", and that must not write to a folder named --check. */
static bool is_long_option(const struct command *command, const char *word)
{
    const char *value = NULL;

    return strncmp(word, "--", 2) == 0 && find_option(command, word, &value);
}

/* Takes the option at arguments[*at], and moves past its value. */
static bool take_option(struct invocation *invocation, int count, char **arguments, int *at)
{
    const char *word = arguments[*at], *value = NULL;
    const struct option *option = find_option(invocation->command, word, &value);

    if (option && option->value && !value && *at + 1 < count &&
        !is_long_option(invocation->command, arguments[*at + 1]))
        value = arguments[++*at];
    if (!option)
        refuse_option(invocation, word);
    else if (option->value && !value)
        usage_error(invocation, "%s needs a value: %s %s", option->name, option->name, option->value);
    else if (!option->value && value)
        usage_error(invocation, "%s takes no value", option->name);
    else if (value && option->dash == DASH_REFUSED && strcmp(value, "-") == 0)
        usage_error(invocation, "%s takes a path, and '-' is none", option->name);
    else if (option->value && !option->repeats && has_option(invocation, option->name))
        usage_error(invocation, "%s is given twice", option->name);
    else
        LIST_PUSH(invocation->arena, invocation->options, (struct given_option){option, value ? value : ""});
    return invocation->diagnostics->error_count == 0;
}

static size_t count_readers_of_standard_input(const struct invocation *invocation)
{
    size_t readers = 0;

    for (size_t i = 0; i < invocation->operands.count; i++)
        readers += names_standard_input(invocation->operands.items[i]);
    for (size_t i = 0; i < invocation->options.count; i++) {
        const struct given_option *given = &invocation->options.items[i];

        readers += given->option->dash == DASH_READS && strcmp(given->value, "-") == 0;
    }
    return readers;
}

bool check_standard_input(struct invocation *invocation)
{
    if (count_readers_of_standard_input(invocation) <= 1)
        return true;
    usage_error(invocation, "standard input can be read only once; name a file for the rest");
    return false;
}

static bool check_complete(struct invocation *invocation)
{
    const struct command *command = invocation->command;
    const char *synopsis = command_synopsis(invocation->arena, command);

    if (invocation->operands.count < command->min_operands)
        usage_error(invocation, "too few arguments; the form is '%s'", synopsis);
    else if (invocation->operands.count > command->max_operands)
        usage_error(invocation, "unexpected argument '%s'; the form is '%s'",
                    invocation->operands.items[command->max_operands], synopsis);
    for (const struct option *option = command->options; option && option->name; option++)
        if (option->required && !has_option(invocation, option->name) &&
            !invocation->diagnostics->error_count)
            usage_error(invocation, "%s needs %s %s; the form is '%s'", command->name, option->name,
                        option->value, synopsis);
    return invocation->diagnostics->error_count == 0 && check_standard_input(invocation);
}

bool parse_arguments(struct invocation *invocation, int count, char **arguments)
{
    bool options_ended = false;

    for (int at = 0; at < count; at++) {
        const char *word = arguments[at];

        if (options_ended || word[0] != '-' || names_standard_input(word))
            LIST_PUSH(invocation->arena, invocation->operands, word);
        else if (strcmp(word, "--") == 0)
            options_ended = true;
        else if (!take_option(invocation, count, arguments, &at))
            return false;
    }
    return check_complete(invocation);
}

word_list option_values(const struct invocation *invocation, const char *name)
{
    word_list values = {0};

    for (size_t i = 0; i < invocation->options.count; i++)
        if (strcmp(invocation->options.items[i].option->name, name) == 0)
            LIST_PUSH(invocation->arena, values, invocation->options.items[i].value);
    return values;
}

const char *option_value(const struct invocation *invocation, const char *name)
{
    word_list values = option_values(invocation, name);

    return values.count ? values.items[0] : NULL;
}

bool has_option(const struct invocation *invocation, const char *name)
{
    return option_value(invocation, name) != NULL;
}

bool option_number(struct invocation *invocation, const char *name, uint64_t min, uint64_t max,
                   uint64_t *number)
{
    const char *text = option_value(invocation, name);

    if (!text)
        return true;
    errno = 0;

    uint64_t value = strtoull(text, NULL, 10);

    if (!text[0] || text[strspn(text, "0123456789")] || errno || value < min || value > max) {
        usage_error(invocation, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                    min, max, text);
        return false;
    }
    *number = value;
    return true;
}

bool read_route(struct invocation *invocation, const char *name, enum tenon_route *route)
{
    *route = tenon_route_named(name);
    if (*route != TENON_ROUTE_NONE)
        return true;

    struct text routes = text_new(invocation->arena);

    for (int i = TENON_ROUTE_NONE + 1; i < TENON_ROUTE_COUNT; i++)
        text_printf(&routes, "%s%s", routes.size ? ", " : "", tenon_route_name((enum tenon_route)i));
    usage_error(invocation, "unknown route '%s'; the routes are %s", name, routes.data);
    return false;
}

bool option_route(struct invocation *invocation, enum tenon_route *route)
{
    const char *name = option_value(invocation, "--route");

    return !name || read_route(invocation, name, route);
}
