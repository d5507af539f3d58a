/* A deterministic automaton while it is being built, and the steps from an NFA to the runtime's tables. */
#ifndef GENERATOR_DFA_H
#define GENERATOR_DFA_H

#include "pattern/alphabet.h"
#include "pattern/nfa.h"

enum {
    MAX_CLASSES = (1 << TENON_PATTERN_CLASS_BITS) - 1
};

/* It starts with the runtime's two final states. */
struct dfa {
    struct alphabet alphabet;
    size_t class_count;
    LIST(uint32_t) next; /* next[state * class_count + class] */
    LIST(bool) accepts;  /* for each state */
    uint32_t start;
};

/* False if there are more states than that, or the budget runs out. */
bool determinize(struct arena *arena, const struct nfa *nfa, size_t max_states, struct budget *budget,
                 struct dfa *dfa);

/* Gives each state a number below the count of states, equal for those that no text can tell apart. */
const uint32_t *find_equal_states(struct arena *arena, const struct dfa *dfa);

/* Fills in the tables of the smallest equal automaton. They alone go in the first arena. */
void pack_automaton(struct arena *arena, struct arena *scratch, const struct dfa *dfa,
                    struct tenon_pattern *automaton);

/* Fills in the tables of classes. `classes` gives the alphabet's new numbers, or is NULL to keep them. */
void pack_classes(struct arena *arena, const struct alphabet *alphabet, const uint32_t *classes,
                  struct tenon_pattern *automaton);

#endif
