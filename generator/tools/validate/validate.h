/* Judges files of payloads, and writes the verdicts for people or for programs. */
#ifndef GENERATOR_VALIDATE_H
#define GENERATOR_VALIDATE_H

#include "support/diagnostics.h"
#include "tenon/gen/call.h"

struct validation {
    const struct tenon_definition
        *definition;                   /* NULL for a whole module, whose payloads name their entries */
    LIST(struct tenon_callee) entries; /* of that module, by their keys */
    size_t tool_count;                 /* the first of those, which a call can name */
    struct tenon_parser parser;        /* a model without memory: its route, evidence, settings and limits */
    FILE *output;
    bool json, with_value;
    bool on_terminal; /* the output is one, so people are shown the place in the payload */
    FILE *progress;   /* a terminal, or NULL */
    size_t jobs;      /* threads that judge lines; at least 1 */

    uint64_t accepted_count, rejected_count;
};

/* The file is one payload, or has one on each line. False after an error, which is no verdict. */
bool validate_file(struct diagnostics *diagnostics, struct validation *validation, const char *path);
bool validate_lines(struct diagnostics *diagnostics, struct validation *validation, const char *path);

/* The file is one payload, which is read only as far as its first certain fault. */
bool validate_arriving(struct diagnostics *diagnostics, struct validation *validation, const char *path);

#endif
