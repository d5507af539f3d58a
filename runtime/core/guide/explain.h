/* Turns a guide's stop into violations. */
#ifndef TENON_EXPLAIN_H
#define TENON_EXPLAIN_H

#include "guide/guide.h"
#include "report/report.h"

/* For any stop but those for memory and for the text, which a parse of the text explains. */
void tenon_explain_stop(const struct tenon_guide *guide, struct tenon_judgement *judgement);

#endif
