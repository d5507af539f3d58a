#include "cli/commands.h"
#include "cli/program.h"

int main(int count, char **arguments)
{
    return run_program(commands, count, arguments);
}
