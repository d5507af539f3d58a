/* Rewrites an answer in a route's dialect as canonical text, for the engine to judge like any other. */
#ifndef TENON_RESHAPE_H
#define TENON_RESHAPE_H

#include "report/report.h"
#include "tenon/gen/shape.h"

/* The nesting that the dialect's text of a value of this depth can reach. */
#define TENON_DIALECT_DEPTH(depth) (2 * (uint64_t)(depth) + 1)

/*
 * The text has passed the syntax stage and needs no padding. As many bytes are written to canonical.
 *
 * False if the text is not in the dialect's shape, which is reported, or if the memory or the work ran out,
 * which is not. What disappears turns into spaces, so offsets into the canonical text hold for the original.
 */
bool tenon_reshape(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical);

/* The same for one value of that type, which has no wrapper. */
bool tenon_reshape_part(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical,
                        const struct tenon_type *type, const struct tenon_path *path);

#endif
