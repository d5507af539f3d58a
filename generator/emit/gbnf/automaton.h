/* The JSON strings whose decoded text an automaton accepts, in GBNF. */
#ifndef GENERATOR_GBNF_AUTOMATON_H
#define GENERATOR_GBNF_AUTOMATON_H

#include "emit/gbnf/rules.h"

/* A term for one of the characters, escaped only where JSON requires it. */
const char *gbnf_characters(struct grammar *grammar, const charset *set);

/* A term, or NULL if no string is accepted. The remark may be NULL. */
const char *gbnf_automaton(struct grammar *grammar, const struct tenon_pattern *automaton, const char *hint,
                           const char *remark);

#endif
