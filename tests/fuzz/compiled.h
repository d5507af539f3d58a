/* Generated C, compiled and loaded into this process. */
#ifndef FUZZ_COMPILED_H
#define FUZZ_COMPILED_H

#include "driver/artifacts.h"

/*
 * Aborts unless the files, which it leaves in the folder, compile without a warning as C99 and as C++.
 * Returns NAME_definition, and a library for dlclose.
 */
const struct tenon_definition *load_compiled(const struct entry *entry, const artifact_list *artifacts,
                                             const char *folder, void **library);

#endif
