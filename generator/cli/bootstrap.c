/* tenon with gen alone. It needs nothing from generated/, so it can rewrite that for a new ABI. */
#include "cli/program.h"

extern const struct command gen_command;

int main(int count, char **arguments)
{
    static const struct command *const commands[] = {&gen_command, NULL};

    return run_program(commands, count, arguments);
}
