/* An expression as a nondeterministic automaton (Thompson's), with counted repeats written out. */
#ifndef GENERATOR_NFA_H
#define GENERATOR_NFA_H

#include "pattern/budget.h"
#include "pattern/expression.h"

enum nfa_kind {
    NFA_FOUND,   /* the pattern or a lookahead has matched, whatever follows */
    NFA_ARRIVED, /* a lookbehind's match ends just here */
    NFA_CONSUME, /* operand is a set */
    NFA_FORK,    /* operand is the other way on */
    NFA_AHEAD,   /* operand is a lookahead */
    NFA_BEHIND   /* operand is a lookbehind */
};

struct nfa_node {
    enum nfa_kind kind;
    bool negated;
    uint32_t operand, next;
    /*
     * Nodes of one family are the same place in the copies of a repeat, and one of a higher rank matches all
     * that a lower one does. Without this, ^.{1,64}@.{1,255}$ has 2^64 states.
     */
    uint32_t family, family_size;
    int32_t rank;
};

/* Node 0 is NFA_FOUND and node 1 is NFA_ARRIVED. */
struct nfa {
    LIST(struct nfa_node) nodes;
    LIST(charset) sets;
    LIST(uint32_t) lookaheads;  /* where each starts */
    LIST(uint32_t) lookbehinds; /* where the search for each starts; inner ones come first */
    uint32_t start;             /* of the search for the expression */
};

/* False if it is too large. */
bool build_nfa(struct arena *arena, const struct expression *expression, struct budget *budget,
               struct nfa *nfa);

#endif
