/* The results of cases, as CI systems read them. */
#ifndef GENERATOR_JUNIT_H
#define GENERATOR_JUNIT_H

#include "tools/corpus/case_file.h"

/* There is a failure, or NULL, for each case. */
struct tenon_string junit_report(struct arena *arena, const char *name, const case_list *cases,
                                 const char *const *failures);

#endif
