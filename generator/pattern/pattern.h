/* ECMA-262 patterns, compiled to automata. */
#ifndef GENERATOR_PATTERN_H
#define GENERATOR_PATTERN_H

#include "support/diagnostics.h"
#include "tenon/pattern.h"

struct pattern {
    struct tenon_string source;
    struct span at;
    struct tenon_pattern automaton; /* accepts the whole strings in which the pattern is found */
};

/* NULL, after an error with a remedy, if the pattern is malformed, unsupported or too large. */
const struct pattern *compile_pattern(struct diagnostics *diagnostics, struct tenon_string source,
                                      struct span at);

#endif
