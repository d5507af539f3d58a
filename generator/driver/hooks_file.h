/* What the user's file of hooks defines, as far as its text shows. */
#ifndef GENERATOR_DRIVER_HOOKS_FILE_H
#define GENERATOR_DRIVER_HOOKS_FILE_H

#include "model/model.h"

/* The set of the identifiers in C source. */
struct table index_identifiers(struct arena *arena, const char *source);

/* Warns of each hook that the file lacks, and prints its stub. */
void print_missing_hooks(struct diagnostics *diagnostics, const struct model *model,
                         const struct source *file, FILE *stream);

/*
 * Finds checks that a program runs, but that neither the definition nor the command line has named: a
 * NAME_hooks.c, beside the definition or in the current folder, whose NAME_check does something. Or NULL.
 */
const char *find_unnamed_hooks(const struct entry *entry);

#endif
