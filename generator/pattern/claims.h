/* One automaton for several patterns together. */
#ifndef GENERATOR_CLAIMS_H
#define GENERATOR_CLAIMS_H

#include "pattern/pattern.h"

/* That a pattern is found in a string, or that it is not. */
struct claim {
    const struct expression *expression; /* NULL makes compile_claims fail */
    bool negated;
};

typedef LIST(struct claim) claim_list;

/* For a pattern that the generator writes itself. */
struct claim claim_of(struct arena *arena, const char *source, bool negated);

/* That a string has so many characters. UINT64_MAX is no maximum. */
struct claim claim_of_length(struct arena *arena, uint64_t min, uint64_t max);

/* The automaton has no length bounds and no `also`. False, quickly, if it would not be small. */
bool compile_claims(struct arena *arena, const claim_list *claims, struct tenon_pattern *automaton);

#endif
