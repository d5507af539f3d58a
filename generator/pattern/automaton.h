/* Reads one compiled automaton, leaving its length bounds and its `also` to the caller. */
#ifndef GENERATOR_AUTOMATON_H
#define GENERATOR_AUTOMATON_H

#include "pattern/charset.h"
#include "tenon/gen/pattern.h"

struct transition {
    charset on; /* never empty */
    uint32_t to;
};

typedef LIST(struct transition) transition_list;

/* The code points of each class that are within a set, such as charset_of_text. */
charset *list_classes(struct arena *arena, const struct tenon_pattern *automaton, const charset *within);

/* One for each state that can follow, but for TENON_PATTERN_FAILED. */
transition_list list_transitions(struct arena *arena, const struct tenon_pattern *automaton,
                                 const charset *classes, uint32_t state);

static inline uint32_t next_state(const struct tenon_pattern *automaton, uint32_t state, size_t class_index)
{
    return automaton->next[class_index * automaton->state_count + state];
}

/* Whether the text may end in this state. */
static inline bool state_accepts(const struct tenon_pattern *automaton, uint32_t state)
{
    return next_state(automaton, state, automaton->class_count - 1) == TENON_PATTERN_MATCHED;
}

#endif
