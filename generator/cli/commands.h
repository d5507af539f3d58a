/* Every command, in the order of the help. */
#ifndef GENERATOR_COMMANDS_H
#define GENERATOR_COMMANDS_H

#include "cli/command.h"

/* Ends with NULL. */
extern const struct command *const commands[];

#endif
