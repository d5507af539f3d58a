/* JSON strings in GBNF. Each function returns a term, or NULL if no string fits. */
#ifndef GENERATOR_GBNF_STRING_H
#define GENERATOR_GBNF_STRING_H

#include "emit/gbnf/rules.h"

const char *gbnf_string(struct grammar *grammar, const struct string_facet *facet);

/* The keys that are no member's, and whose values the class at that index stores. */
const char *gbnf_key(struct grammar *grammar, const struct object_facet *object, size_t class_index);

#endif
