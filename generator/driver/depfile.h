/* A rule for Make or Ninja that says which files the generated code was made from. */
#ifndef GENERATOR_DEPFILE_H
#define GENERATOR_DEPFILE_H

#include "load/definition.h"

/* False, after an error, if Make's syntax cannot hold one of the paths. */
bool render_depfile(struct diagnostics *diagnostics, const struct definition *definition, const char *header,
                    const char *source, struct tenon_string *text);

/* Whether the text starts like such a rule for NAME.h and NAME.c, in any folder. */
bool is_depfile_of(struct arena *arena, const char *text, const char *name);

#endif
