/* The formats as automata, which tell whether the start of a string can be finished. */
#ifndef TENON_MASK_FORMATS_H
#define TENON_MASK_FORMATS_H

#include "tenon/gen/pattern.h"

struct format_automaton {
    const char *name;
    bool is_exact; /* all that it matches has the format */
    struct tenon_pattern pattern;
};

/* NULL if the format has none. */
const struct format_automaton *tenon_format_automaton(const char *name);

#endif
