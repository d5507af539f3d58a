/* A rejection as text: each violation with its line and column in the file. */
#ifndef GENERATOR_VIOLATIONS_H
#define GENERATOR_VIOLATIONS_H

#include "tools/validate/checker.h"

/* Appends the violations of the checker's parser to its verdicts. */
void add_rejection(struct checker *checker, const struct payload *payload);

#endif
