#include "cli/program.h"

#define COMMAND(name) extern const struct command name##_command;
#include "commands.inc"
#undef COMMAND

int main(int count, char **arguments)
{
    static const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.inc"
        NULL};

    return run_program(commands, count, arguments);
}
