/* Seeded strings that match patterns. */
#ifndef GENERATOR_DRAW_H
#define GENERATOR_DRAW_H

#include "pattern/pattern.h"

struct string_wish {
    const struct pattern *const *matching;
    size_t matching_count;
    const struct pattern *failing;   /* or NULL */
    uint64_t min_length, max_length; /* code points */
};

enum draw_result {
    DRAW_FOUND,
    DRAW_IMPOSSIBLE, /* no such string exists */
    DRAW_GAVE_UP     /* the search was too large to finish */
};

/* The string is among the shorter ones, has no NUL, and is printable ASCII as far as it can be. */
enum draw_result draw_string(struct arena *arena, const struct string_wish *wish, uint64_t *random,
                             struct tenon_string *string);

#endif
