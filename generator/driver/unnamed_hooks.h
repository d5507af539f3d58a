/* Finds checks that a program runs, but that neither the definition nor the command line has named. */
#ifndef GENERATOR_UNNAMED_HOOKS_H
#define GENERATOR_UNNAMED_HOOKS_H

#include "model/model.h"

/* A NAME_hooks.c, beside the definition or in the current folder, whose NAME_check does something. Or NULL.
 */
const char *find_unnamed_hooks(const struct entry *entry);

#endif
