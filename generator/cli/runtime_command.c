#include "cli/command.h"
#include "driver/joined_runtime.h"

static enum exit_status run_runtime(struct invocation *invocation)
{
    const char *folder = option_value(invocation, "--output");

    if (!folder[0])
        return usage_error(invocation, "-o needs a folder; '.' is the current one");
    return write_runtime(invocation->diagnostics, folder) ? EXIT_YES : EXIT_NO_ANSWER;
}

static const struct option options[] = {
    {.name = "--output",
     .letter = 'o',
     .value = "DIR",
     .help = "the folder to write to",
     .required = true,
     .dash = DASH_REFUSED},
    {0},
};

const struct command runtime_command = {
    .name = "runtime",
    .operands = "",
    .summary = "write the core runtime as one .c and one .h, to vendor it",
    .details =
        "tenon.c and tenon.h are all that NAME.c and NAME_hooks.c need. They are C99, and use libc alone.",
    .options = options,
    .examples = "tenon runtime -o vendor\n"
                "cc -Ivendor main.c invoice.c invoice_hooks.c vendor/tenon.c",
    .run = run_runtime,
};
