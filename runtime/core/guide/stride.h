/*
 * A stream's short cut. While a record or list has one reading, its commonest tokens are taken whole and get
 * no level. A stride never stops the guide: whatever is not plainly right is left for a step.
 */
#ifndef TENON_STRIDE_H
#define TENON_STRIDE_H

#include "guide/guide.h"

/* What is known of a string that a stride has left for later, because the text ended in it. */
struct tenon_lookahead {
    uint32_t plain_end; /* it is plain up to here */
    uint32_t free_end;  /* and may go on so up to here; 0 if there is no such string */
};

/*
 * A NUL follows the text. True if nothing is left before the end but the start of a token, in which no step
 * would stop or close a value.
 */
bool tenon_stride(struct tenon_guide *guide, uint32_t end, struct tenon_lookahead *ahead);

#endif
