/* A command of the tenon program, and its arguments. */
#ifndef GENERATOR_COMMAND_H
#define GENERATOR_COMMAND_H

#include "load/module.h"

enum exit_status {
    EXIT_YES,
    EXIT_NO,       /* rejected, refused, stale or breaking */
    EXIT_NO_ANSWER /* usage, a bad definition or I/O */
};

/* What "-" means as an option's value. */
enum dash_meaning {
    DASH_READS, /* standard input */
    DASH_PRINTS,
    DASH_REFUSED /* the value must be a real path */
};

struct option {
    const char *name;  /* "--route" */
    const char *value; /* what the help calls its value, such as "R"; NULL for a flag */
    const char *help;
    char letter; /* a short spelling, or 0 */
    bool repeats, required;
    enum dash_meaning dash;
};

struct given_option {
    const struct option *option;
    const char *value;
};

/* One run of a command. Its diagnostics are printed when it returns. */
struct invocation {
    const struct command *command;
    struct arena *arena;
    struct diagnostics *diagnostics;
    word_list operands;
    LIST(struct given_option) options;
    enum tenon_edition edition; /* how DEF is read; only a receipt asks for an earlier one */
    bool replays_without_hooks; /* the receipt says that none ran */
    bool needs_no_digests;      /* unless DEF names hooks */
};

struct command {
    const char *name;
    const char *operands; /* "DEF [FILE...]" */
    size_t min_operands, max_operands;
    const char *summary;          /* one line, without a full stop */
    const char *details;          /* lines of at most 100 columns, or NULL */
    const struct option *options; /* ends with one that has no name */
    const char *examples;         /* a command a line */
    enum exit_status (*run)(struct invocation *invocation);
};

/* Options that several commands take. */
#define LOAD_OPTIONS                                                                                         \
    {.name = "--open", .help = "follow JSON Schema: allow undeclared keys and misspelt keywords"},           \
    {                                                                                                        \
        .name = "--refs", .value = "PREFIX=DIR", .help = "read $ref URLs with this prefix from this folder", \
        .repeats = true                                                                                      \
    }
#define HOOKS_OPTION                                                                       \
    {                                                                                      \
        .name = "--hooks", .value = "FILE",                                                \
        .help = "compile these hooks with $CC and run them, in place of the definition's", \
        .dash = DASH_REFUSED                                                               \
    }
#define SCHEMA_ONLY_OPTION                                                     \
    {                                                                          \
        .name = "--schema-only", .help = "leave out rules, hooks and evidence" \
    }
#define ENTRY_OPTIONS                                                                                       \
    {.name = "--all", .help = "make each of a schema's $defs an entry too"},                                \
    {                                                                                                       \
        .name = "--entry", .value = "KEY", .help = "take only these entries of the module", .repeats = true \
    }
#define WITH_OPTION                                                                                    \
    {                                                                                                  \
        .name = "--with", .value = "DEF", .help = "a further file of the module, as gen was given it", \
        .repeats = true                                                                                \
    }
#define NAME_OPTION                                                                                      \
    {                                                                                                    \
        .name = "--name", .value = "NAME", .help = "the prefix of C names, in place of the definition's" \
    }

/* Such as "tenon gen DEF --output DIR [OPTIONS]". */
const char *command_synopsis(struct arena *arena, const struct command *command);

/* Whether the operand is "-", alone or before a #/pointer. */
bool names_standard_input(const char *word);

/* False after a usage error. */
bool parse_arguments(struct invocation *invocation, int count, char **arguments);

/* False after a usage error, if more than one argument is "-". parse_arguments asks this too. */
bool check_standard_input(struct invocation *invocation);

bool has_option(const struct invocation *invocation, const char *name);

/* NULL if it was not given. */
const char *option_value(const struct invocation *invocation, const char *name);
word_list option_values(const struct invocation *invocation, const char *name);

/* These leave the output alone if the option was not given, and return false after a usage error. */
bool option_number(struct invocation *invocation, const char *name, uint64_t min, uint64_t max,
                   uint64_t *number);
bool option_route(struct invocation *invocation, enum tenon_route *route);

/* False after a usage error that lists the routes. */
bool read_route(struct invocation *invocation, const char *name, enum tenon_route *route);

enum exit_status usage_error(struct invocation *invocation, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
