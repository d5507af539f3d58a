/* Paths, and what they name. Symbolic links are followed. */
#ifndef GENERATOR_PATH_H
#define GENERATOR_PATH_H

#include <stdbool.h>

#include "support/arena.h"

/* The folder is not empty. */
const char *path_in(struct arena *arena, const char *folder, const char *name);

bool is_folder(const char *path);
bool is_regular_file(const char *path);

/* Equal paths are the same file even if it does not exist. */
bool is_same_file(const char *a, const char *b);

#endif
