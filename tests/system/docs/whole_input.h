#ifndef TESTS_DOCS_WHOLE_INPUT_H
#define TESTS_DOCS_WHOLE_INPUT_H

#include "support/sandbox.h"

/* Gives the program a valid answer, and what may follow it. */
void expect_whole_input_is_judged(struct sandbox *box, const char *program, const char *answer);

#endif
