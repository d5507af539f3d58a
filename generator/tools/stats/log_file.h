/* Reads what tenon ask --log wrote, as it is found after crashes, editors and cat. */
#ifndef GENERATOR_LOG_FILE_H
#define GENERATOR_LOG_FILE_H

#include "support/diagnostics.h"
#include "tenon/tenon_log_line.h"

/* What they are handed lives until they return. */
struct log_visitor {
    void (*visit)(const struct tenon_log_line *line, struct tenon_string text, void *context);
    void (*skip)(const char *file, uint64_t line, const char *reason, void *context); /* may be NULL */
    void *context;
};

/* False after an error. */
bool read_log(struct diagnostics *diagnostics, const char *path, const struct log_visitor *visitor);

#endif
