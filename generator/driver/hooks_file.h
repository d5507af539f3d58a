/* What the user's file of hooks defines, as far as its text shows. */
#ifndef GENERATOR_DRIVER_HOOKS_FILE_H
#define GENERATOR_DRIVER_HOOKS_FILE_H

#include "load/module.h"
#include "model/model.h"

/* NULL if there is no such file, or if it cannot be read. */
const char *read_hooks_file(struct arena *arena, const char *path);

/* The NAME of the module whose entry of that key the source checks. NULL if it is no module's source. */
const char *find_module_name(struct arena *arena, const char *source, const char *key);

/* Keeps those of the module's definitions that the source has a check for, under that NAME. */
definition_list keep_checked(struct arena *arena, const struct module *module, const char *name,
                             const char *source);

/* Warns of each hook that the file lacks, and prints its stub. */
void print_missing_hooks(struct diagnostics *diagnostics, const struct model *model,
                         const struct source *file, FILE *stream);

/*
 * Finds checks that a program runs, but that neither the definition nor the command line has named: a
 * NAME_hooks.c, beside the definition or in the current folder, in which the entry's check does something. Or
 * NULL.
 */
const char *find_unnamed_hooks(const struct entry *entry);

#endif
