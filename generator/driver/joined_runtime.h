/* The core runtime as one header and one source, carried inside the program. */
#ifndef GENERATOR_JOINED_RUNTIME_H
#define GENERATOR_JOINED_RUNTIME_H

#include "support/file.h"

enum {
    RUNTIME_FILE_COUNT = 2
};

/* tenon.h and tenon.c in the folder. */
void list_runtime_files(struct arena *arena, const char *folder,
                        struct output_file files[RUNTIME_FILE_COUNT]);

/* Writes those two. False after an error, as when a file of either name is not one that tenon wrote. */
bool write_runtime(struct diagnostics *diagnostics, const char *folder);

#endif
