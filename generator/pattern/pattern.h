/* ECMA-262 patterns, compiled to automata. */
#ifndef GENERATOR_PATTERN_H
#define GENERATOR_PATTERN_H

#include "support/diagnostics.h"
#include "tenon/gen/pattern.h"

#define PATTERN_MAX_STEPS 24000000

/* What a provider's dialect needs to know before it passes a pattern on. */
struct pattern_facts {
    bool has_lookaround;
    bool has_word_boundary;  /* \b or \B */
    bool has_unicode_class;  /* \p or \P */
    bool has_unusual_syntax; /* named groups, flags, \A, \z, \u{...}, \cX, [^], or a lone brace or bracket */
    bool admits_escapes;     /* a matching string can hold a quote, a backslash or a control character */
    uint32_t largest_repeat; /* the largest count in braces; 0 if there is none */
};

struct pattern {
    struct tenon_string source;
    struct span at;
    struct tenon_pattern automaton; /* accepts the whole strings in which the pattern is found */
    struct pattern_facts facts;
    const struct expression *expression;
    size_t steps; /* that it took to compile */
};

/* NULL, after an error with a remedy, if the pattern is malformed, unsupported or too large. */
const struct pattern *compile_pattern(struct diagnostics *diagnostics, struct tenon_string source,
                                      struct span at);

/*
 * A pattern that matches the same strings (of those without NUL), spelt ^...$ with literals, plain classes
 * and plain groups alone. NULL if it has lookaround, \b or an inner anchor, or would be very long.
 */
const char *plain_pattern(struct arena *arena, const struct pattern *pattern);

#endif
