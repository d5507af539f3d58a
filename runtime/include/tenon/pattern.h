/* A pattern as an automaton that was built when generating, so that matching is linear. */
#ifndef TENON_PATTERN_H
#define TENON_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_pattern {
    const char *source; /* for messages; cut if it is long */
};

/* The text is valid UTF-8. */
bool tenon_pattern_matches(const struct tenon_pattern *pattern, const char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
