/* The three forms of a finished summary. Each ends with a line end. */
#ifndef GENERATOR_STATS_REPORT_H
#define GENERATOR_STATS_REPORT_H

#include "tools/stats/summary.h"

/* No line is wider than that, unless a number and its heading are. */
struct tenon_string summary_as_table(const struct summary *summary, size_t width);
struct tenon_string summary_as_json(const struct summary *summary);

/* It needs no script and no other file. */
struct tenon_string summary_as_page(const struct summary *summary);

#endif
