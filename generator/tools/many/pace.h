/*
 * How many requests may be out. When the provider says that there are too many, all asks wait. Then one goes
 * alone, each answer lets one more go up to half of what was too many, and from there each round lets one
 * more.
 */
#ifndef GENERATOR_PACE_H
#define GENERATOR_PACE_H

#include <stddef.h>
#include <stdint.h>

struct pace {
    size_t most, allowed, safe, answers;
    uint64_t resume_ns;
    unsigned era; /* one more with each slowing down; a request belongs to the one in which it was sent */
};

struct pace full_pace(size_t most);
void note_answer(struct pace *pace, unsigned era);
void slow_down(struct pace *pace, unsigned era, uint64_t resume_ns);

#endif
