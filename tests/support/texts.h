/* Where the texts of tests come from. */
#ifndef TESTS_TEXTS_H
#define TESTS_TEXTS_H

#include "support/arena.h"

/* The file's bytes as they are. It fails the test if they cannot be read. */
const char *text_of_file(struct arena *arena, const char *path);

/* JSON that is written with ' for ". */
const char *json_of(struct arena *arena, const char *text);

#endif
