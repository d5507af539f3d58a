/*
 * Slips: what an author plainly meant as a check, and JSON Schema would pass over in silence. They are
 * errors, and only warnings where JSON Schema's own reading is asked for.
 */
#ifndef GENERATOR_SLIPS_H
#define GENERATOR_SLIPS_H

#include "load/loader.h"

/* A name that starts with "x-" or "_" is deliberately no keyword. */
bool is_extension(struct tenon_string name);

/* Suggests nothing for a real keyword. */
struct suggestion suggest_keyword(struct tenon_string name);

void report_unknown_keyword(struct reading *reading, const struct node_child *entry);
void report_unknown_format(struct loader *loader, const struct schema *schema);

/* For a keyword that checks nothing unless another stands beside it. */
void report_lone_keyword(struct reading *reading, const struct node_child *entry, const char *missing);

/* Reports the keywords of a schema that are for a type which it does not have. */
void report_idle_keywords(struct reading *reading);

#endif
