/* A summary as sheets. */
#ifndef GENERATOR_SHEETS_H
#define GENERATOR_SHEETS_H

#include "tools/stats/sheet.h"

/* Any may have no rows. */
struct sheets {
    struct sheet asks, attempts, stages, stops, times, costs, violations, skips;
    struct sheet accuracy, citations, calls;
    struct {
        struct sheet acceptance, failures, costs, violations, accuracy, citations;
    } by[DIMENSION_COUNT];
};

const struct sheets *make_sheets(const struct summary *summary);

/* Such as "12 asks in 14 attempts, from ... to ...". */
const char *make_headline(const struct summary *summary);

#endif
