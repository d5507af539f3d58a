/* Large inputs from short patterns, and the limits of time and memory under which they must be judged. */
#ifndef TESTS_STRAIN_H
#define TESTS_STRAIN_H

#include "support/sandbox.h"

/*
 * <N:TEXT> gives TEXT N times, in which % is the turn, counted from 0, and @ is the one after it.
 * A single quote gives a double one.
 */
struct tenon_string expand(struct arena *arena, const char *pattern);

/* From now on this process, and each that it starts, has 5 s of processor time and 1 GiB of addresses. */
void start_allowance(void);

/* Runs the command within the allowance. What it prints must start with, or soon hold, that text. */
void expect_in_time(struct sandbox *box, int status, const char *command, const char *text);

/* Whether to run the cases that take a second or more, as check-limits does. */
bool includes_slow_cases(void);

#endif
