/* A pattern's automaton as constant C. */
#ifndef GENERATOR_C_PATTERN_H
#define GENERATOR_C_PATTERN_H

#include "emit/writer.h"
#include "pattern/pattern.h"

/* Defines `static const struct tenon_pattern c_name`, and tables whose names start with c_name and `_`. */
void emit_pattern(struct writer *w, const struct pattern *pattern, const char *c_name);

#endif
