/* Checks and times the sides of one row. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench.h"

struct options {
    const char *directory;
    double seconds;        /* for each row, shared among its sides */
    const char *workloads; /* only rows whose SUITE/WORKLOAD matches this shell pattern */
    const char *side;      /* only this side, unchecked, for a profiler; NULL for all */
};

/* In MB/s for each side; 0 for a side that is left out. */
void measure_row(const struct options *options, const struct suite *suite, const struct row *row,
                 double speeds[MOST_SIDES]);

#endif
