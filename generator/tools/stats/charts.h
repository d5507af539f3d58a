/* Inline SVG, coloured by the page's style. Widths are percentages, so that text keeps its size. */
#ifndef GENERATOR_CHARTS_H
#define GENERATOR_CHARTS_H

#include "tools/stats/sheets.h"

extern const char *const tone_classes[TONE_COUNT];

void add_bar(struct text *page, const double shares[TONE_COUNT]);

/* On a logarithmic scale. The times are sorted, and there is at least one. */
void add_histogram(struct text *page, const char *title, const struct counter *times);

/* Nothing if all asks ended within one hour. */
void add_timeline(struct text *page, const struct counter hours[ENDING_COUNT]);

#endif
