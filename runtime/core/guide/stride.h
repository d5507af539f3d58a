/*
 * A stream's short cut. While a plain record or list has one reading, its commonest tokens are taken whole,
 * and scalars get no level. A stride never stops the guide: whatever is not plainly right is left for a step.
 */
#ifndef TENON_STRIDE_H
#define TENON_STRIDE_H

#include "guide/guide.h"

/* What is known of a string that a stride has left for later, because the text ended in it. */
struct tenon_lookahead {
    const char *plain_end; /* it is plain up to here */
    uint32_t free_end;     /* and may go on so up to this offset; 0 if there is no such string */
};

/*
 * Follows the text, which a NUL ends, with strides where it can and steps elsewhere. It may leave the start
 * of a last token, in which no step would stop or close a value. The guide has never been kept.
 */
bool tenon_stride(struct tenon_guide *guide, uint32_t end, struct tenon_lookahead *ahead);

#endif
