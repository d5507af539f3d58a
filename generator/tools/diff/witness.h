/* Turns differences into changes, each with a payload on which the two real parsers disagree. */
#ifndef GENERATOR_WITNESS_H
#define GENERATOR_WITNESS_H

#include "tools/diff/comparison.h"

/* The types, one of which may be NULL, are alternatives of the place. */
void report_differences(struct comparison *comparison, const struct pair *place,
                        const struct type *const types[2], difference_list differences);

/* Whether that side accepts the payload and the other rejects it. The other's runner keeps the violations. */
bool is_witness(struct comparison *comparison, enum age accepting, struct tenon_string payload);

/* A change that makes this side accept more. Without a witness it is undecided, unless it is certain. */
void add_acceptance_change(struct comparison *comparison, enum age accepting, const char *path,
                           const char *message, struct tenon_string witness, bool is_certain);

#endif
