/* A pattern as a tree. Anchors and word boundaries are written as the lookarounds that they stand for. */
#ifndef GENERATOR_EXPRESSION_H
#define GENERATOR_EXPRESSION_H

#include "pattern/charset.h"
#include "pattern/pattern.h"

#define REPEAT_FOREVER UINT32_MAX

enum expression_kind {
    EXPRESSION_SET,
    EXPRESSION_SEQUENCE,
    EXPRESSION_CHOICE,
    EXPRESSION_REPEAT,
    EXPRESSION_LOOKAHEAD,
    EXPRESSION_LOOKBEHIND
};

enum anchor {
    ANCHOR_NONE,
    ANCHOR_START,
    ANCHOR_END
};

typedef LIST(const struct expression *) expression_list;

struct expression {
    enum expression_kind kind;
    charset set;
    expression_list parts;         /* of a sequence or a choice */
    const struct expression *body; /* of a repeat or a lookaround */
    uint32_t min, max;             /* of a repeat */
    bool negated;                  /* a lookaround */
    enum anchor anchor;            /* which the lookaround stands for */
};

struct pattern_fault {
    const char *name; /* of the diagnostic */
    const char *problem, *remedy;
    size_t position; /* in code points, from 1 */
};

/* NULL after filling in the fault. It records the facts that the spelling shows. */
const struct expression *parse_expression(struct arena *arena, struct tenon_string source,
                                          struct pattern_facts *facts, struct pattern_fault *fault);

#endif
