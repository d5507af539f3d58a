/* Rewrites an answer in a route's dialect as canonical text, for the engine to judge like any other. */
#ifndef TENON_RESHAPE_H
#define TENON_RESHAPE_H

#include "report.h"
#include "tenon/shape.h"

/* The nesting that the dialect's text of a value of this depth can reach. */
#define TENON_DIALECT_DEPTH(depth) (2 * (uint64_t)(depth) + 1)

struct tenon_reshape {
    struct tenon_judgement *judgement;
    const char *text; /* has passed the syntax stage; needs no padding */
    size_t size;
    char *canonical; /* size bytes, which are written */

    /* Whether bytes of canonical, one whole value, fit the type. It reports nothing and changes no byte. */
    bool (*fits)(void *context, const struct tenon_type *type, size_t offset, size_t size);
    void *context;
    uint64_t *work_left; /* for trials, in bytes; zero once it has run out */
};

/*
 * False if the text is not in the dialect's shape, which is reported, or if the memory or the work ran out,
 * which is not. What disappears turns into spaces, so offsets into the canonical text hold for the original.
 */
bool tenon_reshape(const struct tenon_reshape *job);

#endif
