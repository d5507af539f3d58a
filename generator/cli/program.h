/* Runs one of a list of commands, and explains them. */
#ifndef GENERATOR_PROGRAM_H
#define GENERATOR_PROGRAM_H

#include "cli/command.h"

/* The list ends with NULL. Returns the exit status. */
int run_program(const struct command *const *commands, int count, char **arguments);

#endif
