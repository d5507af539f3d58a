#include "tools/many/pace.h"

struct pace full_pace(size_t most)
{
    return (struct pace){.most = most, .allowed = most};
}

void note_answer(struct pace *pace, unsigned era)
{
    if (era != pace->era || pace->allowed == pace->most)
        return;
    if (pace->allowed < pace->safe || ++pace->answers >= pace->allowed) {
        pace->allowed++;
        pace->answers = 0;
    }
}

void slow_down(struct pace *pace, unsigned era, uint64_t resume_ns)
{
    pace->resume_ns = resume_ns > pace->resume_ns ? resume_ns : pace->resume_ns;
    /* Requests that were out together are turned away together, which is one lesson. */
    if (era != pace->era)
        return;
    pace->era++;
    pace->safe = pace->allowed / 2;
    pace->allowed = 1;
    pace->answers = 0;
}
