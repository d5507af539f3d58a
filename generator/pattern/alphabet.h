/* Splits the code points into the fewest classes such that each given set is a union of them. */
#ifndef GENERATOR_ALPHABET_H
#define GENERATOR_ALPHABET_H

#include "pattern/budget.h"
#include "pattern/charset.h"

/* It ends where the next one starts. */
struct interval {
    uint32_t first, class_index;
};

/* Classes are numbered by their lowest code points. The surrogates go with U+D7FF. */
struct alphabet {
    LIST(struct interval) intervals;
    LIST(uint32_t) lowest; /* for each class */
};

/* False if the budget runs out. */
bool build_alphabet(struct arena *arena, const charset *sets, size_t set_count, struct budget *budget,
                    struct alphabet *alphabet);

/* Sets holds[class] for the classes that make up one of the sets. */
void mark_classes(const struct alphabet *alphabet, const charset *set, bool *holds);

#endif
