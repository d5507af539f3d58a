/* A pattern's automaton, a character at a time. */
#ifndef TENON_FORMAT_PATTERN_H
#define TENON_FORMAT_PATTERN_H

#include "tenon/gen/pattern.h"

/* The state after one character of UTF-8, for a pattern without places. */
uint32_t tenon_pattern_step(const struct tenon_pattern *pattern, uint32_t state, const char *character);

#endif
