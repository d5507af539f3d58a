/* The sheets that say whether answers are right. */
#ifndef GENERATOR_ACCURACY_SHEETS_H
#define GENERATOR_ACCURACY_SHEETS_H

#include "tools/stats/sheet.h"

/* The dimension and the name are NULL for the total, which has no column for them. */
struct sheet accuracy_sheet(struct arena *arena, const char *dimension);
struct sheet citations_sheet(struct arena *arena, const char *dimension);
void add_accuracy(struct arena *arena, struct sheet *sheet, const char *name,
                  const struct accuracy *accuracy);
void add_citations(struct arena *arena, struct sheet *sheet, const char *name,
                   const struct accuracy *accuracy);

#endif
