/* Paths of outputs. */
#ifndef GENERATOR_PATH_H
#define GENERATOR_PATH_H

#include <string.h>

#include "support/arena.h"

/* The folder is not empty. */
static inline const char *path_in(struct arena *arena, const char *folder, const char *name)
{
    return arena_printf(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

#endif
