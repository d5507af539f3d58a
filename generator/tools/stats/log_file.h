/* Reads what tenon ask --log wrote, as it is found after crashes, editors and cat. */
#ifndef GENERATOR_LOG_FILE_H
#define GENERATOR_LOG_FILE_H

#include "support/diagnostics.h"
#include "tools/stats/summary.h"

#define LOG_LINE_MAX_MIB 256

/* What cannot be counted goes to the summary's skips. False after an error. */
bool read_log(struct diagnostics *diagnostics, const char *path, struct summary *summary);

#endif
