/* For a reader that steers a guide through texts of its own, as token masks do. Streams need none of it. */
#ifndef TENON_GUIDE_STEERING_H
#define TENON_GUIDE_STEERING_H

#include "guide/guide.h"

/* Whether the answer has closed. One that is a number does so only at a byte that follows it. */
static inline bool tenon_guide_is_done(const struct tenon_guide *guide)
{
    return guide->mode == TENON_AT_COMMA && !guide->level->outer;
}

/* In a string: how many more plain characters all its readings take, whichever they are. 0 if one chooses. */
static inline uint32_t tenon_guide_room(const struct tenon_guide *guide)
{
    return guide->free_end > guide->size ? guide->free_end - guide->size : 0;
}

static inline void tenon_guide_keep(struct tenon_guide *guide)
{
    guide->frozen = tenon_guide_top(guide);
}

#endif
