#include "emit/lane.h"

const char *emit_lane(struct writer *w, const struct model *model)
{
    (void)w;
    (void)model;
    return NULL;
}
