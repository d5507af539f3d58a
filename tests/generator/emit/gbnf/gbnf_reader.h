/* Reads GBNF, failing the test on what llama.cpp would refuse, and then matches or samples texts. */
#ifndef TESTS_GBNF_READER_H
#define TESTS_GBNF_READER_H

#include "support/text.h"

struct gbnf_node;

/* Returns the root. */
const struct gbnf_node *read_gbnf(struct arena *arena, const char *text);

bool gbnf_admits(const struct gbnf_node *root, const char *text);

/* NULL if the sample grew too long. */
const char *sample_gbnf(struct arena *arena, const struct gbnf_node *root, uint64_t *random);

#endif
