/*
 * The file that a manifest was generated from. No output may hold a path, so this is kept in an extended
 * attribute, relative to the manifest. Version control and some file systems do not keep it.
 */
#ifndef GENERATOR_SOURCE_MARK_H
#define GENERATOR_SOURCE_MARK_H

#include "support/arena.h"

void mark_source(struct arena *arena, const char *manifest, const char *source);

/* A path to the source, which may be gone. NULL if the manifest has no mark. */
const char *marked_source(struct arena *arena, const char *manifest);

#endif
