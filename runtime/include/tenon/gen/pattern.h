/* A pattern as an automaton that was built when generating, so that matching is linear. */
#ifndef TENON_PATTERN_H
#define TENON_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The first two states are final: no further text can change them. */
enum {
    TENON_PATTERN_FAILED,
    TENON_PATTERN_MATCHED
};

/* An entry of wide_classes is a range's first code point, shifted by this, and the range's class. */
#define TENON_PATTERN_CLASS_BITS 11

/* Where the states would be too many, a match is followed as a set of places, of at most this many words. */
#define TENON_PATTERN_PLACE_WORDS 64

/* So many states fit the columns. */
#define TENON_PATTERN_FEW_STATES 16

/* The first sets of places. The takers of each class follow, and then each link's sources and targets. */
enum {
    TENON_PLACES_SUCCESSORS, /* those that follow the place before them */
    TENON_PLACES_LAST,       /* those at which the pattern has been found */
    TENON_PLACES_STARTS,     /* those that take the start of the text */
    TENON_PLACES_TAKERS
};

/* Code points that the pattern cannot tell apart share a class. The end of the text is the last class. */
struct tenon_pattern {
    const char *source;           /* for messages; cut if it is long */
    const uint8_t *ascii_classes; /* 128 of them */
    const uint32_t *wide_classes; /* ascending, from U+0080 */
    const uint16_t *next;         /* next[class * state_count + state]; the end leads to a final state */
    uint32_t wide_count, class_count, state_count;
    uint32_t start;
    uint32_t straight_count;          /* this many states, from start on, only fail or go to the next one */
    uint32_t min_length, max_length;  /* in code points, in place of states that count; 0 for no bound */
    const struct tenon_pattern *also; /* must match too: a lookahead that is smaller when kept apart */
    const uint32_t *places;           /* NULL, or sets of word_count words, in place of states */
    uint32_t word_count, link_count;
    const uint64_t *columns; /* NULL, or next again with a word for each class and four bits for each state */
};

/* The text is valid UTF-8. */
bool tenon_pattern_matches(const struct tenon_pattern *pattern, const char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
