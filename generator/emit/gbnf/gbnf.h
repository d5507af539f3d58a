/* A grammar for llama.cpp that steers a model to the canonical shape. */
#ifndef GENERATOR_GBNF_H
#define GENERATOR_GBNF_H

#include "model/model.h"

/* Any model has one: what a grammar cannot say is left to the parser. The text is UTF-8, in the model's
 * arena. */
struct tenon_string emit_gbnf(const struct entry *entry);

#endif
